"""Moves."""

from cardhall.v1 import cards_pb2
from cardhall_games.cards import Cards
from cardhall_games.errors import Unreadable
from cardhall_games.moves import Move
from cardhall_games.notation import read_cards, read_move
from cardhall_games.registry import AnyGame
from cardhall_text.text import Text
from cardhall_wire.cards import cards_from_wire, cards_to_wire

MOST_CARDS_IN_A_MOVE = 64


def move_to_wire(move: Move) -> cards_pb2.Move:
    return cards_pb2.Move(
        text=str(move),
        verb=move.verb,
        groups=[cards_pb2.CardGroup(cards=cards_to_wire(group)) for group in move.groups],
        amount=move.amount,
        target=move.target,
        modifier=move.modifier,
    )


def move_from_wire(message: cards_pb2.Move) -> Move:
    """Read a move that a server wrote."""
    groups = tuple([cards_from_wire(group.cards) for group in message.groups])
    return Move(message.verb, groups, message.amount, message.target, message.modifier)


def read_sent_move(game: AnyGame, message: cards_pb2.Move) -> Move:
    """Read a move that anyone may have written, in either form. Raises Unreadable."""
    if not message.verb:
        move = read_move(game, message.text)
        _check_size(len(move.cards))
        return move
    _check_size(sum(len(group.cards) or 1 for group in message.groups))
    groups = tuple([_read_group(group) for group in message.groups])
    return Move(message.verb, groups, message.amount, message.target, message.modifier)


def _check_size(cards: int) -> None:
    if cards > MOST_CARDS_IN_A_MOVE:
        message = Text.of("the move names {count} cards: send at most {most}")
        raise Unreadable("UNREADABLE_MOVE", message(count=cards, most=MOST_CARDS_IN_A_MOVE))


def _read_group(group: cards_pb2.CardGroup) -> Cards:
    try:
        return cards_from_wire(group.cards)
    except KeyError:
        return read_cards(", ".join(group.cards))
