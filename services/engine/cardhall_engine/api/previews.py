"""What a move would be, or what half a move still lacks."""

from cardhall.v1 import play_pb2 as pb
from cardhall_engine.table.model import Table
from cardhall_engine.table.turns import describe_move
from cardhall_games.errors import IllegalMove
from cardhall_games.moves import Move, Seat
from cardhall_games.picking import Missing
from cardhall_wire.cards import cards_to_wire
from cardhall_wire.moves import move_to_wire
from cardhall_wire.presentation import Presentation


def preview(
    table: Table, seat: Seat, move: Move, how: Presentation, *, partial: bool
) -> pb.PreviewMoveResponse:
    response = pb.PreviewMoveResponse(move=move_to_wire(move))
    try:
        words = describe_move(table, seat, move)
    except IllegalMove:
        if not (partial and (missing := _missing_from(table, seat, move))):
            raise
        words = missing.text
        response.missing.CopyFrom(_missing_to_wire(missing))
    else:
        if how.details:
            response.combination = table.game.combination(table.state, seat, move)
            response.grave = table.game.is_grave(table.state, seat, move)
    response.description = how.say(words)
    if phrase := how.phrase(words):
        response.phrase.CopyFrom(phrase)
    return response


def _missing_from(table: Table, seat: Seat, move: Move) -> Missing | None:
    for choice in table.game.prompt(table.state, seat).choices:
        if choice.verb == move.verb:
            return table.game.missing(table.state, seat, choice, move)
    return None


def _missing_to_wire(missing: Missing) -> pb.Missing:
    return pb.Missing(
        card_count=missing.card_count,
        candidates=cards_to_wire(missing.candidates),
        amount=missing.amount,
        target=missing.target,
    )
