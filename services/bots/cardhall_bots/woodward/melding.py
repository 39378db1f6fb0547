"""Chooses how to lay down, what to add where, and when to spend a wild."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from cardhall_bots.woodward.position import Position
from cardhall_games.cards import Card, Cards, without
from cardhall_games.moves import Move
from cardhall_games.woodward.melds import POINTS, WILDS, Meld, points
from cardhall_games.woodward.rules import read_contract
from cardhall_games.woodward.vocabulary import ADD, HIGH, LAY, LOW

# `meld_all` takes time as the square of the hand's size, so a large hand tries fewer lay-downs.
_LAY_DOWN_BUDGET = 5000


class Melding(Struct, frozen=True):
    """The result of adding all that a hand can add."""

    additions: tuple[Move, ...]
    stuck: Cards  # the natural cards that are left
    wilds: Cards  # kept back
    melds: tuple[Meld, ...]  # after the additions

    @property
    def cost(self) -> tuple[int, int, int]:
        """Lower is better. The costliest stuck card is left out, since it will be the discard."""
        kept = sorted(self.stuck, key=POINTS.__getitem__)[:-1]
        return len(kept), points(kept), -len(self.wilds)


class RunExtension(Struct, frozen=True):
    """The places from one end of a run out to a card in hand."""

    number: int
    end: str
    places: Cards


def meld_all(hand: Cards, melds: tuple[Meld, ...]) -> Melding:
    """Add every natural card that can be added.

    A wild costs nothing in hand, so it is spent only to bridge a gap in a run, or to go out.
    """
    naturals = [card for card in hand if card not in WILDS]
    wilds = [card for card in hand if card in WILDS]
    table, additions = list(melds), []

    def add(card: Card, number: int, end: str = "") -> None:
        table[number - 1] = table[number - 1].plus(card, end)
        additions.append(Move(ADD, ((card,),), target=number, modifier=end))

    # Runs come first: a card that a set would take may let another follow it onto a run.
    sets = {meld.rank: number for number, meld in enumerate(melds, 1) if not meld.is_run}
    while extension := _best_extension(naturals, len(wilds), table, sets):
        for place in extension.places:
            if place in naturals:
                naturals.remove(place)
                add(place, extension.number)
            else:
                add(wilds.pop(), extension.number, extension.end)
    for card in naturals:
        if card.rank in sets:
            add(card, sets[card.rank])
    stuck = tuple(card for card in naturals if card.rank not in sets)
    if len(stuck) <= 1:
        for number in range(1, len(table) + 1):
            while wilds and (meld := table[number - 1]).takes():
                add(wilds.pop(), number, meld.end_for(min(WILDS)) if meld.is_run else "")
    return Melding(tuple(additions), stuck, tuple(wilds), tuple(table))


def _best_extension(
    naturals: list[Card], wilds: int, melds: list[Meld], sets: dict[int, int]
) -> RunExtension | None:
    def gaps(extension: RunExtension) -> int:
        return sum(place not in naturals for place in extension.places)

    affordable = [
        extension
        for card in naturals
        if card.rank not in sets
        for extension in extensions_to(card, melds)
        if gaps(extension) <= wilds
    ]
    return min(affordable, key=lambda each: (gaps(each), -POINTS[each.places[-1]]), default=None)


def extensions_to(card: Card, melds: Iterable[Meld]) -> Iterator[RunExtension]:
    for number, meld in enumerate(melds, 1):
        if meld.suit is card.suit:
            above = range(meld.rank + len(meld.cards), card.rank + 1)
            below = range(meld.rank - 1, card.rank - 1, -1)
            for end, ranks in ((HIGH, above), (LOW, below)):
                if places := tuple(Card.of(rank, card.suit) for rank in ranks):
                    yield RunExtension(number, end, places)


def after_melding(position: Position, move: Move) -> tuple[Cards, tuple[Meld, ...]]:
    """The hand and the melds after a lay-down or an addition."""
    melds = list(position.melds)
    if move.verb == LAY:
        melds += read_contract(move.groups, position.contract, position.situation.seat)
    else:
        melds[move.target - 1] = melds[move.target - 1].plus(move.cards[0], move.modifier)
    return without(position.hand, move.cards), tuple(melds)


def ways_to_lay_down(position: Position) -> list[tuple[Move, Melding]]:
    """Each with what can be added after it, the best first."""
    moves = [move for move in position.situation.moves if move.verb == LAY]
    del moves[max(1, _LAY_DOWN_BUDGET // len(position.hand) ** 2) :]
    ways = [(move, meld_all(*after_melding(position, move))) for move in moves]
    return sorted(ways, key=lambda way: way[1].cost)


def change_in_stuck_cards(position: Position) -> int:
    """How the count of cards that can't be added would change with the top discard in hand."""
    before = meld_all(position.hand, position.melds)
    return len(meld_all(position.hand_with_top, position.melds).stuck) - len(before.stuck)
