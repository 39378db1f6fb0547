"""`python -m cardhall_bots.learning`."""

import time
from datetime import timedelta
from importlib import import_module
from pathlib import Path
from statistics import fmean
from typing import Annotated, NoReturn

import typer
from msgspec.structs import replace
from platformdirs import user_cache_path

from cardhall_bots.learning.recipe import Recipe
from cardhall_bots.learning.run import BadCheckpoint, Run
from cardhall_games.errors import BadSetup
from cardhall_games.registry import find_game

app = typer.Typer(add_completion=False)

_FAILED, _BAD_USAGE = 1, 2
_SECONDS_BETWEEN_CHECKPOINTS = 30


@app.command()
def train(
    game: Annotated[str, typer.Argument(help="The game to learn.")],
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same network.")] = 0,
    rounds: Annotated[
        int | None, typer.Option(min=1, help="How long to train.", show_default="as shipped")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Where the weights go.", show_default="the bot's own"),
    ] = None,
    checkpoint: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Where the run is kept.", show_default="in the cache"),
    ] = None,
) -> None:
    """Train a game's network from nothing, by self-play.

    Ctrl-C stops, and the same command then carries on from the last checkpoint.
    """
    game_id, recipe = _find_recipe(game)
    run = Run(replace(recipe, rounds=rounds or recipe.rounds), seed)
    name = f"{game_id}-{seed}-{run.recipe.rounds}.npz"
    checkpoint, out = checkpoint or user_cache_path("cardhall") / name, out or recipe.weights
    try:
        for path in (checkpoint, out):
            path.parent.mkdir(parents=True, exist_ok=True)
        if checkpoint.exists():
            run.resume(checkpoint)
            typer.echo(f"Carrying on after round {run.rounds_done}, from {checkpoint}.")
        _finish(run, checkpoint)
        run.network.save(out)
        checkpoint.unlink()
    except BadCheckpoint as error:
        _stop(f"{error}: remove it, or name another with --checkpoint", _BAD_USAGE)
    except OSError as error:
        _stop(str(error), _FAILED)
    except KeyboardInterrupt:
        _stop("stopped: run the same command to carry on", _FAILED)
    typer.echo(f"Wrote {out}.")


def _find_recipe(name: str) -> tuple[str, Recipe]:
    try:
        game_id = find_game(name).id
        module = f"cardhall_bots.{game_id.replace('-', '_')}.training"
        return game_id, import_module(module).RECIPE
    except BadSetup as error:
        _stop(str(error), _BAD_USAGE)
    except ModuleNotFoundError as error:
        if module.startswith(str(error.name)):
            _stop(f"{game_id}'s bots have no network to train", _BAD_USAGE)
        _stop(f"training needs {error.name}: install cardhall[train]", _FAILED)


def _finish(run: Run, checkpoint: Path) -> None:
    rounds = run.recipe.rounds
    while run.rounds_done < rounds:
        began, errors = time.monotonic(), [run.train_a_round()]
        while run.rounds_done < rounds and time.monotonic() < began + _SECONDS_BETWEEN_CHECKPOINTS:
            errors.append(run.train_a_round())
        run.save(checkpoint)
        left = (time.monotonic() - began) / len(errors) * (rounds - run.rounds_done)
        spent, to_go = (timedelta(seconds=round(each)) for each in (time.process_time(), left))
        typer.echo(
            f"Round {run.rounds_done} of {rounds}: error {fmean(errors):.5f}, "
            f"{spent} of CPU, about {to_go} to go"
        )


def _stop(message: str, status: int) -> NoReturn:
    typer.echo(f"cardhall: {message}", err=True)
    raise typer.Exit(status)
