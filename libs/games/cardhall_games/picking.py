"""Helps a client build a move by touch: what can be picked, and what half a move still lacks."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from cardhall_games import texts
from cardhall_games.cards import Cards
from cardhall_games.moves import Choice, Move


class Pickable(Struct, frozen=True):
    cards: Cards
    modifiers: tuple[str, ...]


class Missing(Struct, frozen=True):
    """What a move lacks before it can be made."""

    text: str
    card_count: int = 0  # the fewest more cards that could complete it
    candidates: Cards = ()  # the cards that may be picked next
    amount: bool = False
    target: bool = False


def pickable_in(moves: Sequence[Move], hand: Cards) -> Pickable:
    """The cards and modifiers that any of these moves uses."""
    used = {card for move in moves for card in move.cards}
    modifiers = dict.fromkeys(move.modifier for move in moves if move.modifier)
    return Pickable(tuple(card for card in dict.fromkeys(hand) if card in used), tuple(modifiers))


def missing_among(moves: Sequence[Move], choice: Choice, partial: Move) -> Missing | None:
    """For a verb whose legal moves are all in `moves`. None if `partial` begins none of them."""
    picked = Counter(partial.cards)
    rests = [
        Counter(move.cards) - picked
        for move in moves
        if picked <= Counter(move.cards) and partial.target in (0, move.target)
    ]
    if not rests:
        return None
    candidates = tuple(sorted({card for rest in rests for card in rest}))
    return _missing(choice, partial, min(rest.total() for rest in rests), candidates)


def missing_by_bounds(choice: Choice, partial: Move, unpicked: Cards) -> Missing | None:
    """For a verb with too many moves to list. None if `partial` is past the choice's bounds."""
    candidates = tuple(sorted(set(unpicked)))
    count = max(0, choice.min_cards - len(partial.cards))
    if len(partial.cards) > choice.max_cards:
        return None
    if not choice.group_sizes:
        return _missing(choice, partial, count, candidates)
    groups = (*partial.groups, *[()] * len(choice.group_sizes))
    short = {
        number: size - len(group)
        for number, (size, group) in enumerate(zip(choice.group_sizes, groups, strict=False), 1)
        if len(group) != size and (group or not choice.up_to)
    }
    if not short:
        return _missing(choice, partial, count, candidates)
    if min(short.values()) < 0:
        return None
    first = min(short)
    text = texts.MISSING_IN_GROUP(count=short[first], group=first)
    return Missing(text, sum(short.values()), candidates)


def _missing(choice: Choice, partial: Move, count: int, candidates: Cards) -> Missing | None:
    amount = bool(choice.max_amount and not partial.amount)
    target = bool(choice.targets and not partial.target)
    if count:
        return Missing(texts.MISSING_CARDS(count=count), count, candidates, amount, target)
    if amount:
        text = texts.MISSING_AMOUNT(least=choice.min_amount, most=choice.max_amount)
        return Missing(text, amount=True, target=target)
    return Missing(texts.MISSING_TARGET, target=True) if target else None
