"""Win shares and their intervals."""

import math
from collections.abc import Collection

from msgspec import Struct

from cardhall_bots.arena.matchup import MatchResult, Matchup
from cardhall_games.options import OptionValue

_Z_95 = 1.959964


class Report(Struct, frozen=True, kw_only=True):
    """What `--json` prints. Lists are in the order of `bots`."""

    game: str
    options: dict[str, OptionValue]
    seed: int
    bots: tuple[str, ...]
    matches: int
    win_share: list[float]
    ci95: list[tuple[float, float]]
    cpu_ms_per_move: list[float]  # over the moves where the bot had a choice
    longest_move_ms: list[float]
    steps_per_cpu_s: float

    def as_text(self) -> str:
        width = max(map(len, ("Bot", *self.bots)))
        times = zip(self.cpu_ms_per_move, self.longest_move_ms, strict=True)
        rows = zip(self.bots, self.win_share, self.ci95, times, strict=True)
        lines = [
            f"{self.game}, seed {self.seed}: {self.matches} "
            f"{'match' if self.matches == 1 else 'matches'}, "
            f"where a fair share is {1 / len(self.bots):.1%}",
            f"{'Bot':{width}}     Won    95% interval  CPU ms a move  Longest",
            *(
                f"{bot:{width}}  {share:6.1%}  {f'{low:.1%} - {high:.1%}':>14}"
                f"  {usual:13.2f}  {longest:7.1f}"
                for bot, share, (low, high), (usual, longest) in rows
            ),
            f"{self.steps_per_cpu_s:,.0f} steps a CPU-second",
        ]
        return "\n".join(lines)


def summarize(matchup: Matchup, results: Collection[MatchResult]) -> Report:
    bots = range(len(matchup.bots))
    shares = [
        math.fsum(_share_of_win(result, bot) for result in results) / len(results) for bot in bots
    ]
    thinking = [[result.thinking[bot] for result in results] for bot in bots]
    cpu_seconds = sum(result.cpu_seconds for result in results)
    return Report(
        game=matchup.game,
        options=matchup.options,
        seed=matchup.seed,
        bots=matchup.bots,
        matches=len(results),
        win_share=shares,
        ci95=[wilson_interval(share, len(results)) for share in shares],
        cpu_ms_per_move=[
            _ms(sum(each.seconds for each in times) / max(1, sum(each.moves for each in times)))
            for times in thinking
        ],
        longest_move_ms=[_ms(max(each.longest for each in times)) for times in thinking],
        steps_per_cpu_s=round(sum(result.steps for result in results) / max(cpu_seconds, 1e-6), 1),
    )


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    """Unlike the normal interval, it is accurate near 0 and 1 and over few matches."""
    weight = _Z_95**2 / trials
    middle = (share + weight / 2) / (1 + weight)
    half_width = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(0.0, min(share, middle - half_width)), min(1.0, max(share, middle + half_width))


def _share_of_win(result: MatchResult, bot: int) -> float:
    return 1 / result.places.count(1) if result.places[bot] == 1 else 0.0


def _ms(seconds: float) -> float:
    return round(seconds * 1000, 3)
