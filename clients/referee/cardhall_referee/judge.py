"""`cardhall judge`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardhall_games.notation import read_settings
from cardhall_referee.batch import HandToJudge, answer_line
from cardhall_referee.json_input import STANDARD_INPUT, open_text
from cardhall_referee.json_lines import split_objects
from cardhall_referee.output import BAD_INPUT, exit_with, exiting_on_bad_input

app = typer.Typer(add_completion=False)


@app.command(epilog='Example: cardhall judge big-two "3C 3S" --against "3D 3H"')
def judge(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="GAME CARDS", help="The game and the cards; with --batch, a file."),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="CARDS", help="A combination to compare them with.")
    ] = None,
    round_number: Annotated[
        int | None, typer.Option("--round", help="The round, where it matters.", show_default="1")
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="A house rule.")
    ] = None,
    batch: Annotated[
        bool,
        typer.Option("--batch", help="Answer JSON Lines of hands and scenarios, a line each."),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")] = False,
) -> None:
    """Name and score a hand, offline."""
    words = words or []
    with exiting_on_bad_input():
        if batch:
            if len(words) > 1 or against or settings or round_number is not None:
                exit_with(
                    "--batch takes only a file: each line names its game and options", BAD_INPUT
                )
            _judge_batch(Path(words[0]) if words else STANDARD_INPUT)
            return
        if len(words) < 2:
            exit_with('name a game and cards, as in: cardhall judge big-two "3D 3H"', BAD_INPUT)
        verdict = HandToJudge(
            game=words[0],
            cards=" ".join(words[1:]),
            against=against,
            round=1 if round_number is None else round_number,
            options=read_settings(settings or []),
        ).judge()
    typer.echo(json.dumps(verdict.facts) if as_json else verdict.text)


def _judge_batch(path: Path) -> None:
    lines = unusable = 0
    with open_text(path) as source:
        for text in split_objects(source):
            answer = answer_line(text)
            typer.echo(json.dumps(answer))
            lines += 1
            if "error" in answer:
                unusable += 1
    if unusable:
        exit_with(f'{unusable} of {lines} lines could not be used: see their "error"', BAD_INPUT)
