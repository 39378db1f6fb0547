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
    STALE_PROMPT = StatusCode.FAILED_PRECONDITION, "That prompt was answered, or ran out of time."
    REQUEST_ID_REUSED = StatusCode.INVALID_ARGUMENT, "The request id was used for something else."
    UNKNOWN_BOT = StatusCode.INVALID_ARGUMENT, "This server has no bot of that level."
    BAD_CHAT = StatusCode.INVALID_ARGUMENT, "The message is empty, too long, or not plain text."
    TOO_MUCH_CHAT = StatusCode.FAILED_PRECONDITION, "The seat has used up its chat at this table."
    LEFT_TOO_OFTEN = StatusCode.FAILED_PRECONDITION, "The player has left this table 100 times."
    NO_HINTS_WHEN_RATED = StatusCode.FAILED_PRECONDITION, "A rated match has no hints."
    NO_HINT_CAME = StatusCode.FAILED_PRECONDITION, "No bot answered in time; ask again."
    SPENT_TOKEN = StatusCode.UNAUTHENTICATED, "A bot's token is for a prompt that has passed."
    TABLE_BUSY = StatusCode.UNAVAILABLE, "Other changes kept coming first; retry."


def refusal_from(error: RulesError) -> Refusal:
    """An illegal move might be legal at another time; bad text or settings never are."""
    illegal = isinstance(error, IllegalMove)
    code = StatusCode.FAILED_PRECONDITION if illegal else StatusCode.INVALID_ARGUMENT
    return Refusal(code, error.reason, error.message)
