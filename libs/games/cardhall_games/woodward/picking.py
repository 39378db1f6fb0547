"""Laying down by touch: what half a lay-down still lacks, or why it can't be finished."""

from itertools import permutations

from cardhall_games.cards import Card, Cards, Rank, without
from cardhall_games.errors import IllegalMove
from cardhall_games.moves import take_from
from cardhall_games.picking import Missing
from cardhall_games.texts import spelled
from cardhall_games.woodward import texts
from cardhall_games.woodward.contracts import Contract, cards_missing
from cardhall_games.woodward.melds import RUN_SIZE, SET_SIZE, WILDS, as_meld
from cardhall_games.woodward.vocabulary import Reason

# The cards picked so far for a meld, and the size that it must reach.
_Group = tuple[Cards, int]


def missing_from_lay(hand: Cards, contract: Contract, picked: tuple[Cards, ...]) -> Missing | None:
    """The candidates go on the end of the first short group, and each leads to a legal move."""
    spare = take_from(hand, sum(picked, ()))
    groups = _with_sizes(picked, contract)
    for cards, size in groups:
        _check_group(cards, size, spare)
    short = [(cards, size) for cards, size in groups if len(cards) < size]
    if not short:
        return None
    candidates = tuple(card for card in sorted(set(spare)) if _can_come_next(card, short, spare))
    if not candidates:
        raise IllegalMove(Reason.WRONG_CONTRACT, texts.LEAVES_TOO_FEW(contract=contract.name))
    cards, size = short[0]
    lacks = texts.RUN_LACKS if size == RUN_SIZE else texts.SET_LACKS
    text = lacks(count=size - len(cards), number=groups.index(short[0]) + 1)
    return Missing(text, sum(contract.sizes) - sum(map(len, picked)), candidates)


def _with_sizes(picked: tuple[Cards, ...], contract: Contract) -> list[_Group]:
    """Sets come first, as the choice lists them, unless a whole run has been given before them."""
    if len(picked) <= len(contract.sizes):
        for sizes in permutations(contract.sizes):
            groups = list(zip(picked + ((),) * len(sizes), sizes, strict=False))
            if all(len(cards) <= size for cards, size in groups):
                return groups
    return []


def _check_group(cards: Cards, size: int, spare: Cards) -> None:
    """Refuse a group that can't become its meld, even with all of the spare cards."""
    is_run = size == RUN_SIZE
    if len(cards) == size:
        as_meld(cards, owner=0)
    elif cards and not _can_finish([(cards, size)], spare):
        if _begins_meld(cards, size):
            text = texts.CANNOT_FINISH_RUN if is_run else texts.CANNOT_FINISH_SET
        else:
            text = texts.BEGINS_NO_RUN if is_run else texts.BEGINS_NO_SET
        reason = Reason.NOT_A_RUN if is_run else Reason.NOT_A_SET
        raise IllegalMove(reason, text(cards=spelled(cards)))


def _can_come_next(card: Card, short: list[_Group], spare: Cards) -> bool:
    (cards, size), *others = short
    cards += (card,)
    still_short = [(cards, size), *others] if len(cards) < size else others
    return _begins_meld(cards, size) and _can_finish(still_short, without(spare, (card,)))


def _can_finish(short: list[_Group], spare: Cards) -> bool:
    sizes = [size for _, size in short]
    picked = [card for cards, _ in short for card in cards]
    if cards_missing((*picked, *spare), Contract(sizes.count(SET_SIZE), sizes.count(RUN_SIZE))):
        return False
    # The fullest group has the fewest ways to go on, so it finds a dead end soonest.
    fullest_first = sorted(short, key=lambda group: -len(group[0]))
    return not picked or any(_can_come_next(card, fullest_first, spare) for card in set(spare))


def _begins_meld(cards: Cards, size: int) -> bool:
    naturals = [(place, card) for place, card in enumerate(cards) if card not in WILDS]
    if not naturals:
        return len(cards) < size
    if size == SET_SIZE:
        return len({card.rank for _, card in naturals}) == 1
    (low, _), *other_runs = {(card.rank - place, card.suit) for place, card in naturals}
    return not other_runs and Rank.ACE <= low <= Rank.KING - RUN_SIZE + 1
