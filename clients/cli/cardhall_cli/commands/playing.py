"""The commands that sit at a table."""

from typing import Annotated, NamedTuple

from typer import Argument, Option, Typer

from cardhall_cli import requests
from cardhall_cli.codes import TOURNAMENT_CODE_LENGTH, code_length, read_code
from cardhall_cli.commands.flags import (
    AsJson,
    GameWords,
    TableId,
    clock_time,
    whole_number,
    with_flag_groups,
)
from cardhall_cli.commands.lookups import list_unfinished
from cardhall_cli.failures import BAD_INPUT, Failure
from cardhall_cli.front_ends import has_full_screen, open_full_screen, open_plain
from cardhall_cli.requests import Destination

app = Typer()


Players = Annotated[int | None, Option(metavar="N", parser=whole_number(1), help="How many seats.")]
HouseRules = Annotated[
    list[str] | None, Option("--set", metavar="OPTION=VALUE", help="A house rule. May be repeated.")
]
Clock = Annotated[
    int | None,
    Option(
        metavar="TIME",
        parser=clock_time,
        help="The time for a move, such as 90, 5m, 12h or 3d; 0 for no clock.",
    ),
]
BotPause = Annotated[
    int | None,
    Option(metavar="MS", parser=whole_number(0), help="About how long bots wait before a move."),
]


class ScreenFlags(NamedTuple):
    plain: Annotated[bool, Option("--plain", help="Print lines, not a full screen.")] = False
    as_json: AsJson = False
    autoplay: Annotated[
        bool, Option("--autoplay", help="Answer every prompt with a legal move, without pauses.")
    ] = False


class RuleFlags(NamedTuple):
    players: Players = None
    options: HouseRules = None
    clock: Clock = None
    bot_pause: BotPause = None
    no_hints: Annotated[bool, Option("--no-hints", help="Turn hints off for everyone.")] = False

    def for_game(self, game: list[str], screen: ScreenFlags) -> requests.Rules:
        options = requests.read_options(self.options or ())
        pause = 0 if screen.autoplay and self.bot_pause is None else self.bot_pause
        name, players = " ".join(game), self.players or 0
        return requests.Rules(name, players, options, self.clock, pause, self.no_hints)


def open_request(request: requests.Request, screen: ScreenFlags, where: Destination) -> None:
    if has_full_screen() and not any(screen):
        open_full_screen(request, where)
    else:
        open_plain(request, where, as_json=screen.as_json, autoplay=screen.autoplay)


@app.command(epilog="Example: cardhall play big-two --players 3 --bots hard --set deals=5")
@with_flag_groups
def play(
    game: GameWords,
    rules: RuleFlags,
    screen: ScreenFlags,
    where: Destination,
    bots: Annotated[
        str,
        Option(
            metavar="LEVEL",
            autocompletion=lambda: ["random", "easy", "medium", "hard"],
            help="random, easy, medium (the default) or hard.",
        ),
    ] = "",
) -> None:
    """Play against bots.

    'cardhall rules' lists the games, and 'cardhall rules GAME' gives one's rules and options.
    """
    open_request(requests.PlayBots(rules.for_game(game, screen), bots), screen, where)


@app.command(epilog="Example: cardhall host khanhoo --players 3 --clock 90")
@with_flag_groups
def host(
    game: GameWords,
    rules: RuleFlags,
    screen: ScreenFlags,
    where: Destination,
    public: Annotated[bool, Option("--public", help="List it for anyone to join.")] = False,
    allow_watching: Annotated[
        bool, Option("--allow-watching", help="Let anyone who has the code watch.")
    ] = False,
) -> None:
    """Open a table, and get a code for your friends.

    With a clock of an hour or more, you and they may quit and come back while it fills.
    """
    chosen = rules.for_game(game, screen)._replace(watch_by_code=allow_watching)
    open_request(requests.Host(chosen, public), screen, where)


@app.command(epilog="Example: cardhall join CODE --server cards.example.org:50051")
@with_flag_groups
def join(
    code: Annotated[list[str], Argument(metavar="CODE", hidden=True)],
    screen: ScreenFlags,
    where: Destination,
    ask_for_seat: Annotated[
        bool, Option("--ask-for-seat", help="If it has begun, ask the host for a bot's seat.")
    ] = False,
) -> None:
    """Take a seat at a friend's table, or enter a tournament."""
    open_request(requests.joining(read_code(code), ask_for_seat), screen, where)


@app.command(epilog="Example: cardhall queue ramchi --bots-after 60")
@with_flag_groups
def queue(
    game: GameWords,
    screen: ScreenFlags,
    where: Destination,
    players: Players = None,
    bots_after: Annotated[
        int | None,
        Option(metavar="SECONDS", parser=whole_number(0), help="When bots fill the table (20)."),
    ] = None,
    no_bots: Annotated[bool, Option("--no-bots", help="Wait for people, however long.")] = False,
) -> None:
    """Play a rated match with whoever is waiting."""
    if no_bots and bots_after is not None:
        raise Failure("choose one of --bots-after and --no-bots", BAD_INPUT)
    open_request(requests.Queue(" ".join(game), players or 0, bots_after, no_bots), screen, where)


@app.command(epilog="Example: cardhall resume")
@with_flag_groups
def resume(
    screen: ScreenFlags,
    where: Destination,
    table: Annotated[str, Argument(metavar="TABLE", hidden=True)] = "",
    only_list: Annotated[bool, Option("--list", help="Only list your unfinished matches.")] = False,
) -> None:
    """Go back to an unfinished match.

    If you have several and name no table, they are listed, those that wait for you first.
    """
    if only_list:
        list_unfinished(where, screen.as_json)
    else:
        open_request(requests.Resume(table), screen, where)


@app.command(epilog="Example: cardhall rematch TABLE")
@with_flag_groups
def rematch(
    table: TableId,
    screen: ScreenFlags,
    where: Destination,
    with_changes: Annotated[
        bool, Option("--with-changes", help="First change the rules, or let new people in.")
    ] = False,
) -> None:
    """Play a finished match's players again."""
    open_request(requests.Rematch(table, with_changes), screen, where)


@app.command(epilog="Example: cardhall tables; cardhall watch TABLE")
@with_flag_groups
def watch(
    table: Annotated[list[str], Argument(metavar="TABLE", hidden=True)],
    screen: ScreenFlags,
    where: Destination,
) -> None:
    """Watch a table, with no hidden cards.

    An invite code does in place of the table's id, if the host allows watching. A tournament's
    code shows its standings.
    """
    typed = read_code(table)
    if code_length(typed) == TOURNAMENT_CODE_LENGTH:
        open_request(requests.Tournament(typed, enter=False), screen, where)
    else:
        open_request(requests.Watch(typed), screen, where)
