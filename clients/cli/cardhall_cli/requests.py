"""What a command asks for, whichever front end then does it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from typer import Option

from cardhall_cli.codes import TOURNAMENT_CODE_LENGTH, code_length
from cardhall_cli.failures import BAD_INPUT, Failure


class Destination(NamedTuple):
    """Which server to use, and as whom. The fields are also the flags of most commands."""

    server: Annotated[
        str,
        Option(
            metavar="HOST:PORT",
            envvar="CARDHALL_SERVER",
            help="The server. Without one, the local platform is used.",
        ),
    ] = ""
    tls: Annotated[bool, Option("--tls", envvar="CARDHALL_TLS", help="Speak TLS to it.")] = False
    ca: Annotated[
        str,
        Option(metavar="FILE", envvar="CARDHALL_CA", help="Speak TLS, trusting this authority."),
    ] = ""
    profile: Annotated[
        str,
        Option(metavar="NAME", envvar="CARDHALL_PROFILE", help="Use a separate saved login."),
    ] = ""
    trust_address: Annotated[
        bool, Option("--trust-address", help="Send your saved login to the server's new address.")
    ] = False
    language: Annotated[
        str,
        Option(
            metavar="TAG",
            envvar="CARDHALL_LANGUAGE",
            help="The language of the games' text, such as zh-Hant.",
        ),
    ] = ""


class Rules(NamedTuple):
    """The fields are the SDK's arguments for a table."""

    game: str
    players: int = 0
    options: Mapping[str, str] = {}
    turn_seconds: int | None = None
    bot_pause_ms: int | None = None
    no_hints: bool = False
    watch_by_code: bool = False


class PlayBots(NamedTuple):
    rules: Rules
    level: str


class Host(NamedTuple):
    rules: Rules
    listed: bool


class Join(NamedTuple):
    code: str
    ask_for_seat: bool = False  # for a bot's, if the match has begun


class Queue(NamedTuple):
    game: str
    players: int
    bots_after_seconds: int | None
    no_bots: bool


class Resume(NamedTuple):
    table_id: str  # empty to choose among the unfinished matches


class Rematch(NamedTuple):
    table_id: str
    with_changes: bool = False


class Watch(NamedTuple):
    table_id: str  # or an invite code


class Tournament(NamedTuple):
    code: str
    enter: bool = True  # or only follow the standings


Seating = PlayBots | Host | Join | Queue | Resume | Rematch
Request = Seating | Watch | Tournament


def joining(code: str, ask_for_seat: bool = False) -> Join | Tournament:
    """The request for a code, which may be a table's or a tournament's."""
    if code_length(code) == TOURNAMENT_CODE_LENGTH:
        return Tournament(code)
    return Join(code, ask_for_seat)


def read_options(texts: Iterable[str]) -> dict[str, str]:
    """Names and values from texts such as "deals=3". The server checks them."""
    options = {}
    for text in texts:
        name, equals, value = text.replace("＝", "=").partition("=")
        if not equals:
            raise Failure(f"write {text!r} as OPTION=VALUE", BAD_INPUT)
        options[name.strip()] = value.strip()
    return options
