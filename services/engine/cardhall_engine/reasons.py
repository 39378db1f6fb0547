"""Why the engine refuses a call, apart from the rules' own reasons."""

from grpc import StatusCode

from cardhall_games.errors import IllegalMove, RulesError
from cardhall_runtime.errors import Reasons, Refusal


class Reason(Reasons):
    TABLE_NOT_FOUND = StatusCode.NOT_FOUND, "No table has this id, or its record has expired."
    NOT_SEATED = StatusCode.PERMISSION_DENIED, "The caller has no seat at this table."
    REMOVED_FROM_LOBBY = StatusCode.PERMISSION_DENIED, "The table's host removed the caller."
    WRONG_COMMITMENT = StatusCode.INVALID_ARGUMENT, "The commitment is not this table's."
    NOT_STARTED = StatusCode.FAILED_PRECONDITION, "The table is still waiting for its players."
    NOT_ENDED = StatusCode.FAILED_PRECONDITION, "There is no record until the table ends."
    TOO_LONG_TO_STEP = StatusCode.FAILED_PRECONDITION, "The match has over 20,000 changes."
    TOO_LONG_TO_REVIEW = StatusCode.FAILED_PRECONDITION, "The player made over 2,000 moves."
    STALE_PROMPT = StatusCode.FAILED_PRECONDITION, "That prompt was answered, or ran out of time."
    REQUEST_ID_REUSED = StatusCode.INVALID_ARGUMENT, "The request id was used for something else."
    UNKNOWN_BOT = StatusCode.INVALID_ARGUMENT, "This server has no bot of that level."
    BAD_CHAT = StatusCode.INVALID_ARGUMENT, "The message is empty, too long, or not plain text."
    TOO_MUCH_CHAT = StatusCode.FAILED_PRECONDITION, "The seat has used up its chat at this table."
    LEFT_TOO_OFTEN = StatusCode.FAILED_PRECONDITION, "The player has left this table 100 times."
    NO_HINTS_WHEN_RATED = StatusCode.FAILED_PRECONDITION, "A rated match has no hints."
    HINTS_OFF = StatusCode.FAILED_PRECONDITION, "The host has turned hints off."
    NO_HOST = StatusCode.FAILED_PRECONDITION, "The table is rated, or was made for strangers."
    NOT_TABLE_HOST = StatusCode.PERMISSION_DENIED, "Only the table's host may do this."
    TABLE_PAUSED = StatusCode.FAILED_PRECONDITION, "The table is paused."
    NOT_ABSENT = (
        StatusCode.FAILED_PRECONDITION,
        "The player is connected, and is not holding up play.",
    )
    CANNOT_HOST = StatusCode.FAILED_PRECONDITION, "A bot is playing that seat."
    NO_BOT_SEAT = StatusCode.FAILED_PRECONDITION, "Only a server's bot's seat can be taken over."
    NO_JOIN_REQUEST = StatusCode.FAILED_PRECONDITION, "That player is not waiting to join."
    ASKED_TOO_OFTEN = StatusCode.FAILED_PRECONDITION, "A player may ask to join a table 3 times."
    TOO_MANY_CHANGES = (
        StatusCode.FAILED_PRECONDITION,
        "The seat has used the table's controls 200 times.",
    )
    NOT_ALONE = StatusCode.FAILED_PRECONDITION, "A move can be taken back only against bots alone."
    NOTHING_TO_TAKE_BACK = (
        StatusCode.FAILED_PRECONDITION,
        "The player has made no choice in this deal.",
    )
    NO_HINT_CAME = StatusCode.FAILED_PRECONDITION, "No bot answered in time; ask again."
    SPENT_TOKEN = StatusCode.UNAUTHENTICATED, "A bot's token is for a prompt that has passed."
    TABLE_BUSY = StatusCode.UNAVAILABLE, "Other changes kept coming first; retry."


def refusal_from(error: RulesError) -> Refusal:
    """An illegal move might be legal at another time; bad text or settings never are."""
    illegal = isinstance(error, IllegalMove)
    code = StatusCode.FAILED_PRECONDITION if illegal else StatusCode.INVALID_ARGUMENT
    return Refusal(code, error.reason, error.message)
