"""Rewrites the table of settings in docs/operations.md: `python deploy/settings_table.py`."""

import re
from pathlib import Path

from pydantic.fields import FieldInfo

from cardhall_bots.worker.settings import WorkerSettings
from cardhall_engine.settings import EngineSettings
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_runtime.variables import PREFIX
from cardhall_web.settings import WebSettings

MANUAL = Path(__file__).parents[1] / "docs" / "operations.md"
SERVICES = {
    "engine": EngineSettings,
    "matchmaker": MatchmakerSettings,
    "bots": WorkerSettings,
    "web": WebSettings,
}

_HEADING = "| Variable | Read by | Default | Meaning |\n|---|---|---|---|\n"


def settings_table() -> str:
    readers: dict[tuple[str, str, str], list[str]] = {}
    for service, kind in SERVICES.items():
        for name, field in kind.model_fields.items():
            row = (f"`{PREFIX}{name.upper()}`", _default_of(field), field.description or "")
            readers.setdefault(row, []).append(service)
    return _HEADING + "".join(
        f"| {name} | {', '.join(services)} | {default} | {meaning} |\n"
        for (name, default, meaning), services in sorted(readers.items())
    )


def _default_of(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    return "" if field.default is None else f"`{str(field.default).lower()}`"


if __name__ == "__main__":
    old_table = re.escape(_HEADING) + r"(\|.*\n)*"
    manual = MANUAL.read_text(encoding="utf-8")
    MANUAL.write_text(re.sub(old_table, lambda _: settings_table(), manual), encoding="utf-8")
