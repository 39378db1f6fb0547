"""Making moves."""

from collections.abc import Mapping

from cardhall.v1.play_pb2 import SubmitMoveRequest
from cardhall_engine.reasons import Reason
from cardhall_engine.table.model import MovedBy, RecordedMove, Status, Table
from cardhall_engine.table.seats import come_back
from cardhall_engine.table.transaction import Change, TableTransaction
from cardhall_games import texts
from cardhall_games.chance import Chance
from cardhall_games.errors import CommonReason, IllegalMove, RulesError
from cardhall_games.moves import Move, Seat
from cardhall_runtime.logs import log
from cardhall_text.text import Text
from cardhall_wire.moves import read_sent_move

_PAUSED = Text.of("the table is paused: any player may carry on")


def require_play(table: Table, prompt_id: str = "") -> None:
    if table.status is Status.WAITING:
        raise Reason.NOT_STARTED("the cards aren't dealt yet: take your seat, and wait to be asked")
    if table.has_ended:
        raise IllegalMove(CommonReason.MATCH_OVER, texts.MATCH_OVER)
    if table.hosting.paused:
        # Every client expects that a prompt may pass while its answer is on the way.
        raise (Reason.STALE_PROMPT if prompt_id else Reason.TABLE_PAUSED)(_PAUSED)


def require_turn(table: Table, seat: Seat, prompt_id: str = "") -> None:
    require_play(table, prompt_id)
    owes = seat in table.awaited
    if prompt_id and (prompt_id != table.prompt_id or (not owes and seat in table.asked)):
        raise Reason.STALE_PROMPT(
            "that is not the current prompt: view the table, and answer the prompt it shows, if any"
        )
    if not owes:
        raise IllegalMove(CommonReason.NOT_YOUR_TURN, texts.NOT_YOUR_TURN)


def player_moves(table: Table, seat: Seat, request: SubmitMoveRequest, now: int) -> Change:
    require_turn(table, seat, request.prompt_id)
    occupant, tx = table.seats[seat], TableTransaction(table, now)
    if occupant.away:
        come_back(tx, seat)
    elif occupant.timeouts:
        tx.update_seat(seat, timeouts=0)
    if request.out_of_time:
        play_out_of_time(tx, seat)
    else:
        _play(tx, seat, read_sent_move(table.game, request.move), MovedBy.PLAYER)
    return tx.finish()


def bot_moves(table: Table, seat: Seat, request: SubmitMoveRequest, now: int) -> Change:
    """A bot can't be asked to try again, so one that fails gets the out-of-time move."""
    tx = TableTransaction(table, now)
    if not request.out_of_time:
        try:
            _play_for_bot(tx, seat, read_sent_move(table.game, request.move))
            return tx.finish()
        except RulesError as error:
            log.error(
                "a bot made an illegal move",
                table_id=table.setup.id,
                request_id=request.request_id,
                seat=seat,
                reason=error.reason,
            )
    play_out_of_time(tx, seat)
    return tx.finish()


def bots_make_forced_moves(
    table: Table, prompt_id: str, moves: Mapping[Seat, Move], now: int
) -> Change | None:
    """Those of the moves that bots still owe to that prompt."""
    tx = TableTransaction(table, now)
    has_moved = False
    for seat, move in moves.items():
        if tx.table.prompt_id == prompt_id and seat in tx.table.bots_awaited:
            _play_for_bot(tx, seat, move)
            has_moved = True
    return tx.finish() if has_moved else None


def describe_move(table: Table, seat: Seat, move: Move) -> str:
    """Name a legal move, or raise the refusal that making it would get."""
    # Any seed will do, since no refusal depends on cards yet to be shuffled.
    table.game.apply(table.state, seat, move, Chance(b""))
    return table.game.describe(table.state, seat, move)


def play_out_of_time(tx: TableTransaction, seat: Seat) -> None:
    _play(tx, seat, tx.table.game.timeout_move(tx.table.state, seat), MovedBy.TIMEOUT)


def _play_for_bot(tx: TableTransaction, seat: Seat, move: Move) -> None:
    table = tx.table
    if any(occupant.player_id and not occupant.program for occupant in table.seats):
        move = table.game.among_people(move)
    _play(tx, seat, move, MovedBy.STAND_IN if table.seats[seat].away else MovedBy.BOT)


def _play(tx: TableTransaction, seat: Seat, move: Move, by: MovedBy) -> None:
    step = tx.table.game.apply(tx.table.state, seat, move, tx.chance)
    tx.record(RecordedMove(seat, str(move), by), step)
