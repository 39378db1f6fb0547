"""Why the matchmaker refuses a call."""

from grpc import StatusCode

from cardhall_runtime.errors import Reasons


class Reason(Reasons):
    WRONG_JOIN_PASSWORD = StatusCode.PERMISSION_DENIED, "The join password is missing or wrong."
    TOO_MANY_GUESTS = StatusCode.RESOURCE_EXHAUSTED, "This address has made too many guests."
    BAD_NAME = (StatusCode.INVALID_ARGUMENT, "The name is empty, too long, not plain, or reserved.")
    NAME_TAKEN = (StatusCode.ALREADY_EXISTS, "Another player has that name, or a look-alike.")
    BAD_PASSWORD = StatusCode.INVALID_ARGUMENT, "The new password is too short or too long."
    WRONG_PASSWORD = StatusCode.PERMISSION_DENIED, "That is not the player's password."
    TOO_MANY_TRIES = StatusCode.RESOURCE_EXHAUSTED, "Too many passwords or codes were tried."
    NO_SUCH_PLAYER = StatusCode.NOT_FOUND, "No player has that name or id."
    BANNED = StatusCode.PERMISSION_DENIED, "The operator has banned the player."

    NO_SUCH_LOBBY = StatusCode.NOT_FOUND, "The invite code is wrong, or has expired."
    LOBBY_CLOSED = StatusCode.FAILED_PRECONDITION, "The host left, or the match has ended."
    LOBBY_STARTED = StatusCode.FAILED_PRECONDITION, "The lobby's table has already been made."
    TABLE_FULL = StatusCode.FAILED_PRECONDITION, "The lobby has too few free seats."
    SEATS_FREE = StatusCode.FAILED_PRECONDITION, "The lobby can't start while a seat is free."
    NOT_HOST = StatusCode.PERMISSION_DENIED, "Only the lobby's host may do that."
    NOT_IN_LOBBY = StatusCode.PERMISSION_DENIED, "The caller has no seat in the lobby."
    REMOVED_BY_HOST = StatusCode.PERMISSION_DENIED, "The host removed the caller from the lobby."
    NOT_INVITED = StatusCode.PERMISSION_DENIED, "The rematch admits only the match's players."
    ASK_FOR_SEAT = StatusCode.FAILED_PRECONDITION, "The match has begun; ask for a bot's seat."
    TURNED_AWAY = StatusCode.PERMISSION_DENIED, "The late-comer was not given a seat."
    MATCH_NOT_BEGUN = StatusCode.FAILED_PRECONDITION, "The lobby has no table to watch yet."
    WATCHING_OFF = StatusCode.PERMISSION_DENIED, "The host doesn't let the code be used to watch."
    TOO_MANY_LOBBIES = StatusCode.RESOURCE_EXHAUSTED, "The player hosts too many lobbies."

    ALREADY_QUEUED = StatusCode.ALREADY_EXISTS, "The player is waiting in another queue."
    NO_TICKET = StatusCode.NOT_FOUND, "The player has no ticket: it was withdrawn, or it expired."

    NO_SUCH_MATCH = StatusCode.NOT_FOUND, "The table id is wrong, or the match is no longer kept."
    MATCH_UNFINISHED = StatusCode.FAILED_PRECONDITION, "A rematch must wait for the match to end."
    TOO_MANY_TABLES = StatusCode.RESOURCE_EXHAUSTED, "The player has too many unfinished matches."
    SERVER_BUSY = StatusCode.RESOURCE_EXHAUSTED, "The server is overloaded; running matches go on."
    TOO_MANY_REVIEWS = StatusCode.RESOURCE_EXHAUSTED, "The player has started too many reviews."
    ENGINE_AWAY = StatusCode.UNAVAILABLE, "No engine answered; retry with the same request id."

    NO_SUCH_TOURNAMENT = StatusCode.NOT_FOUND, "No tournament has that code."
    NOT_ORGANISER = StatusCode.PERMISSION_DENIED, "Only an organiser, or the owner, may do that."
    REMOVED_BY_ORGANISER = StatusCode.PERMISSION_DENIED, "An organiser removed the caller."
    TOURNAMENT_OVER = StatusCode.FAILED_PRECONDITION, "The tournament finished, or was cancelled."
    TOURNAMENT_FULL = (
        StatusCode.FAILED_PRECONDITION,
        "The tournament can take no more entrants.",
    )
    NO_ENTRANTS = StatusCode.FAILED_PRECONDITION, "A round needs at least one active entrant."
    ROUND_IN_PLAY = StatusCode.FAILED_PRECONDITION, "The last round still has tables in play."
    ROUND_STARTED = StatusCode.FAILED_PRECONDITION, "The change would alter a round that has begun."
    BAD_ROUNDS = StatusCode.INVALID_ARGUMENT, "The number of rounds is 0, or past the limit."
    BAD_TEXT = StatusCode.INVALID_ARGUMENT, "An organiser's name or note is too long or not plain."
    BAD_RESULT = StatusCode.INVALID_ARGUMENT, "A correction has no note, or doesn't fit its table."
    LAST_ORGANISER = StatusCode.FAILED_PRECONDITION, "The only organiser can't step down."
    TOO_MANY_ORGANISERS = StatusCode.FAILED_PRECONDITION, "There are the most organisers allowed."
    TOO_MANY_CORRECTIONS = StatusCode.FAILED_PRECONDITION, "The tournament's corrections are spent."
    TOO_MANY_TOURNAMENTS = StatusCode.RESOURCE_EXHAUSTED, "The player has too many tournaments."

    NO_SUCH_SEASON = StatusCode.NOT_FOUND, "No season has that name."
    SEASON_NAME_TAKEN = StatusCode.ALREADY_EXISTS, "Another season has that name."
    SEASON_FULL = StatusCode.FAILED_PRECONDITION, "The season has the most tournaments allowed."
    TOO_MANY_SEASONS = StatusCode.FAILED_PRECONDITION, "The player owns the most seasons allowed."
