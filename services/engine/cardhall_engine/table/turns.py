"""Making moves."""

from cardhall.v1.play_pb2 import SubmitMoveRequest
from cardhall_engine.reasons import Reason
from cardhall_engine.table.draft import Change, Draft
from cardhall_engine.table.model import By, Played, Status, Table
from cardhall_engine.table.seats import come_back
from cardhall_games.chance import Chance
from cardhall_games.errors import CommonReason, IllegalMove, RulesError
from cardhall_games.moves import Move, Seat
from cardhall_runtime.logs import log
from cardhall_wire.moves import read_sent_move


def require_turn(table: Table, seat: Seat, prompt_id: str = "") -> None:
    if table.status is Status.WAITING:
        raise Reason.NOT_STARTED("the cards aren't dealt yet: take your seat, and wait to be asked")
    if table.has_ended:
        raise IllegalMove(CommonReason.MATCH_OVER, "the match is over: start another")
    owes = seat in table.owing
    if prompt_id and (prompt_id != table.prompt_id or (not owes and seat in table.asked)):
        raise Reason.STALE_PROMPT(
            "that is not the current prompt: view the table, and answer the prompt it shows, if any"
        )
    if not owes:
        raise IllegalMove(CommonReason.NOT_YOUR_TURN, "it is not your turn: wait to be asked")


def player_moves(table: Table, seat: Seat, request: SubmitMoveRequest, now: int) -> Change:
    require_turn(table, seat, request.prompt_id)
    chair, draft = table.chairs[seat], Draft(table, now)
    if chair.away:
        come_back(draft, seat)
    elif chair.timeouts:
        draft.update_chair(seat, timeouts=0)
    if request.out_of_time:
        play_out_of_time(draft, seat)
    else:
        _play(draft, seat, read_sent_move(table.game, request.move), By.PLAYER)
    return draft.finish()


def bot_moves(table: Table, seat: Seat, request: SubmitMoveRequest, now: int) -> Change:
    """A bot can't be asked to try again, so one that fails gets the out-of-time move."""
    draft = Draft(table, now)
    if not request.out_of_time:
        try:
            move = read_sent_move(table.game, request.move)
            if any(chair.player_id and not chair.program for chair in table.chairs):
                move = table.game.among_people(move)
            _play(draft, seat, move, By.STAND_IN if table.chairs[seat].away else By.BOT)
            return draft.finish()
        except RulesError as error:
            log.error(
                "a bot made an illegal move",
                table_id=table.setup.id,
                request_id=request.request_id,
                seat=seat,
                reason=error.reason,
            )
    play_out_of_time(draft, seat)
    return draft.finish()


def describe_move(table: Table, seat: Seat, move: Move) -> str:
    """Name a move, or refuse it as making it would."""
    # Any seed will do, since no refusal depends on cards yet to be shuffled.
    table.game.apply(table.state, seat, move, Chance(b""))
    return table.game.describe(table.state, seat, move)


def play_out_of_time(draft: Draft, seat: Seat) -> None:
    _play(draft, seat, draft.table.game.timeout_move(draft.table.state, seat), By.TIMEOUT)


def _play(draft: Draft, seat: Seat, move: Move, by: By) -> None:
    step = draft.table.game.apply(draft.table.state, seat, move, draft.chance)
    draft.record(Played(seat, str(move), by), step)
