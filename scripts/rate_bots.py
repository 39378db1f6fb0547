"""Measure the levels' ratings in the arena, and write them where the matchmaker reads them.

    python scripts/rate_bots.py --matches 400
    python scripts/rate_bots.py --matches 100 --game woodward --level hard

`medium` is rated as a newcomer is. Each other level plays at a table of `medium`s, and gets the
rating at which the matchmaker's model expects it to finish above as many of them as it did.
"""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer
from rich.progress import track

from cardhall_bots.arena.matchup import Matchup
from cardhall_bots.arena.pool import play_matches
from cardhall_bots.arena.report import summarize, wilson_interval
from cardhall_bots.catalog import LADDER
from cardhall_games.registry import find_game, game_ids
from cardhall_matchmaker.matches import ratings

ANCHOR = "medium"
RATINGS = Path(ratings.__file__).with_name("bot_ratings.json")


def share_beaten(places: Sequence[int]) -> float:
    """Of the first bot's rivals. A shared place counts half."""
    own, *rivals = places
    return fmean((own < rival) + (own == rival) / 2 for rival in rivals)


def rating_from(shares: Sequence[float]) -> dict[str, float]:
    """A match counts as one trial, though it has several rivals, so the interval errs wide."""
    trials = len(shares) + 1
    share = (math.fsum(shares) + 0.5) / trials  # one drawn match keeps a clean sweep finite
    low, high = wilson_interval(share, trials)
    found = {"mu": share, "low": low, "high": high}
    return {name: round(ratings.mu_that_beats_average(each), 1) for name, each in found.items()}


def main(
    matches: Annotated[int, typer.Option(min=1, help="For each level of each game.")] = 400,
    seed: int = 9_000_000,
    game: Annotated[list[str] | None, typer.Option(show_default="all")] = None,
    level: Annotated[list[str] | None, typer.Option(show_default="all")] = None,
    jobs: Annotated[int, typer.Option(min=1)] = 1,
) -> None:
    for rules in map(find_game, game or game_ids()):
        seats = rules.default_seats
        for rated in [each for each in level or LADDER if each != ANCHOR]:
            bots = (rated, *[ANCHOR] * (seats - 1))
            matchup = Matchup(rules.id, dict(rules.settle_options(seats, {})), bots, seed)
            played = play_matches(matchup, range(matches), jobs)
            results = list(track(played, f"{rules.id} {rated}", matches, transient=True))
            rating = rating_from([share_beaten(result.places) for result in results])
            typer.echo(f"{summarize(matchup, results).as_text()}\n{rated} is rated {rating}\n")
            table = json.loads(RATINGS.read_text(encoding="utf-8"))
            table.setdefault(rules.id, {})[rated] = rating | {"matches": matches, "seed": seed}
            RATINGS.write_text(json.dumps(table, indent=2, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
