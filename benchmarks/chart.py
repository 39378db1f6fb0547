"""Draw the performance page's chart from results.json: `python -m benchmarks.chart`."""

import json
from pathlib import Path

RESULTS = Path(__file__).with_name("results.json")
CHART = Path(__file__).parent.parent / "docs/images/cpu.svg"
BARS = {
    "cardhall": ("Cardhall, synced to disk", "#1a7f5a"),
    "boardgameio_memory": ("boardgame.io, in memory", "#8c959f"),
    "boardgameio_file": ("boardgame.io, file store", "#8c959f"),
    "grpc_alone": ("gRPC alone, with no game", "#d0d7de"),
}
_LEFT, _LONGEST_BAR, _ROW = 190, 360, 34


def main() -> None:
    figures = json.loads(RESULTS.read_text())["cpu_ms_per_move"]
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" width="630" height="184" '
        'font-family="sans-serif" font-size="14" fill="#1f2328">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="10" y="24" font-weight="bold">Server CPU for a move, at 50 tables</text>',
    ]
    for row, (key, (label, colour)) in enumerate(BARS.items()):
        top, width = 42 + row * _ROW, round(_LONGEST_BAR * figures[key] / max(figures.values()))
        parts += [
            f'<text x="10" y="{top + 17}">{label}</text>',
            f'<rect x="{_LEFT}" y="{top}" width="{width}" height="24" fill="{colour}"/>',
            f'<text x="{_LEFT + width + 8}" y="{top + 17}">{figures[key]:.2f} ms</text>',
        ]
    CHART.write_text("\n".join([*parts, "</svg>\n"]))


if __name__ == "__main__":
    main()
