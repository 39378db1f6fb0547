"""`cardhall arena`."""

import re
from contextlib import closing, suppress
from typing import Annotated, NoReturn

import msgspec
import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from cardhall_bots.arena.checkpoint import Checkpoint
from cardhall_bots.arena.matchup import BotFailed, MatchResult, Matchup
from cardhall_bots.arena.pool import play_matches, usable_cores
from cardhall_bots.arena.report import summarize
from cardhall_bots.catalog import strategy_for
from cardhall_games.errors import BadSetup
from cardhall_games.notation import read_settings
from cardhall_games.registry import find_game

app = typer.Typer(add_completion=False)

_FAILED, _BAD_USAGE = 1, 2
_MOST_JOBS = 1024


@app.command(epilog="Example: cardhall arena big-two --bots hard,easy,easy,easy --matches 200")
def arena(
    game: Annotated[str, typer.Argument(help="The game to play.")],
    bots: Annotated[str, typer.Option(metavar="A,B,…", help="The bot for each seat.")],
    matches: Annotated[int, typer.Option(min=1, help="How many matches to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="A house rule.")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=_MOST_JOBS, help="Processes to use.", show_default="all cores"),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start again instead of carrying on a stopped run.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play bots against each other, offline.

    The bots take turns in every seat of the same deals.
    Ctrl-C stops, and the same command then carries on.
    """
    matchup = _read_matchup(game, bots, seed, settings or [])
    checkpoint = Checkpoint(matchup)
    if fresh:
        checkpoint.discard()
    results = {number: kept for number, kept in checkpoint.read().items() if number < matches}
    if results:
        typer.echo(f"Carrying on after {len(results)} of {matches} matches.", err=True)
    try:
        with suppress(KeyboardInterrupt):
            _play_the_rest(matchup, matches, jobs or usable_cores(), results, checkpoint)
    except BotFailed as failure:
        _stop(str(failure), _FAILED)
    if results:
        report = summarize(matchup, results.values())
        typer.echo(msgspec.json.encode(report).decode() if as_json else report.as_text())
    if len(results) < matches:
        advice = "run the same command to carry on" if checkpoint.is_kept else "they can't be saved"
        _stop(f"stopped after {len(results)} of {matches} matches: {advice}", _FAILED)
    checkpoint.discard()


def _read_matchup(name: str, bots: str, seed: int, settings: list[str]) -> Matchup:
    levels = tuple(re.findall(r"[^\s,;]+", bots.lower()))
    try:
        game = find_game(name)
        for level in levels:
            _load_bot(game.id, level)
        options = game.settle_options(len(levels), read_settings(settings))
    except BadSetup as error:
        advice = ": --bots names one for each seat" if error.reason == "BAD_PLAYER_COUNT" else ""
        _stop(f"{error}{advice}", _BAD_USAGE)
    return Matchup(game.id, dict(options), levels, seed)


def _load_bot(game_id: str, level: str) -> None:
    try:
        strategy_for(game_id, level)
    except BadSetup:
        raise
    except Exception as error:  # importing someone's bot can raise anything
        _stop(f"the bot {level} can't be loaded: {error!r}", _FAILED)


def _play_the_rest(
    matchup: Matchup,
    matches: int,
    jobs: int,
    results: dict[int, MatchResult],
    checkpoint: Checkpoint,
) -> None:
    unplayed = (number for number in range(matches) if number not in results)
    jobs = max(1, min(jobs, matches - len(results)))
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with bar, closing(play_matches(matchup, unplayed, jobs)) as played:
        task = bar.add_task(matchup.game, total=matches, completed=len(results))
        for result in played:
            checkpoint.add(result)
            results[result.number] = result
            bar.advance(task)


def _stop(message: str, status: int) -> NoReturn:
    typer.echo(f"cardhall: {message}", err=True)
    raise typer.Exit(status)
