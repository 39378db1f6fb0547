"""Properties that let a client build a move by touch."""

from random import Random

from msgspec.structs import replace

from cardhall_games.errors import IllegalMove
from cardhall_games.match import Match
from cardhall_games.moves import Choice, Move
from cardhall_games.situation import Situation
from cardhall_games.testing.faults import require
from cardhall_games.testing.moving import arbitrary_moves, attempt


def check_picking(match: Match, situation: Situation, rng: Random) -> None:
    game, state, seat = match.game, match.state, situation.seat
    orders = game.hand_orders(state, seat)
    require(sum(orders[0].groups, ()) == situation.hand, "the first order is the view's", orders)
    require(len({order.name for order in orders}) == len(orders), "orders have distinct names")
    for order in orders:
        is_whole = sorted(sum(order.groups, ())) == sorted(situation.hand)
        require(is_whole and order.label, "an order has a label and the whole hand", order)
    tried = arbitrary_moves(match, situation, rng)
    legal = [move for move in tried if not _is_refused(match, situation, move)]
    for choice in situation.prompt.choices:
        listed = [move for move in situation.moves if move.verb == choice.verb]
        found = [move for move in legal if move.verb == choice.verb]
        _check_choice(match, situation, choice, listed, found)
        _check_half_a_move(match, situation, choice, rng.choice(listed))


def _check_choice(
    match: Match, situation: Situation, choice: Choice, listed: list[Move], found: list[Move]
) -> None:
    game, state, seat = match.game, match.state, situation.seat
    pickable = game.pickable(state, seat, choice)
    for move in listed + found:
        is_offered = {*move.cards} <= {*pickable.cards} and move.modifier in (
            "",
            *pickable.modifiers,
        )
        require(is_offered, "a legal move's cards and modifier can be picked", move, pickable)
    if game.lists_all_moves(state, seat, choice.verb):
        known = {(tuple(sorted(move.cards)), move.amount, move.target) for move in listed}
        for move in found:
            is_listed = (tuple(sorted(move.cards)), move.amount, move.target) in known
            require(is_listed, "a list that is called complete has every legal move", move)
    labelled = len(choice.group_labels) in (0, len(choice.group_sizes))
    require(labelled, "each group has a label, or none has", choice)


def _check_half_a_move(match: Match, situation: Situation, choice: Choice, move: Move) -> None:
    """Take away the last thing that a player would pick."""
    if move.target or move.amount:
        half = replace(move, target=0, amount=0)
    elif move.groups:
        half = replace(move, groups=tuple(filter(None, (*move.groups[:-1], move.groups[-1][:-1]))))
    else:
        return
    if _is_refused(match, situation, half):
        missing = match.game.missing(match.state, situation.seat, choice, half)
        require(missing and missing.text, "half a legal move is told what it lacks", half)


def _is_refused(match: Match, situation: Situation, move: Move) -> bool:
    return isinstance(attempt(match, match.state, situation.seat, move), IllegalMove)
