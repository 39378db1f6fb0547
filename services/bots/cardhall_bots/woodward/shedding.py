"""Getting rid of cards: which way to lay down, what to add where, and when to spend a wild."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from cardhall_bots.woodward.position import Position
from cardhall_games.cards import Card, Cards, without
from cardhall_games.moves import Move
from cardhall_games.woodward.melds import POINTS, WILDS, Meld, points
from cardhall_games.woodward.rules import read_contract
from cardhall_games.woodward.vocabulary import ADD, HIGH, LAY, LOW

# Shedding takes time as the square of the hand, so a hand swollen by buying weighs fewer ways.
_LAY_DOWN_BUDGET = 5000


class Shedding(Struct, frozen=True):
    additions: tuple[Move, ...]
    stuck: Cards  # the natural cards that are left
    wilds: Cards  # kept back
    melds: tuple[Meld, ...]  # after the additions

    @property
    def burden(self) -> tuple[int, int, int]:
        """Lower is better. The dearest card that is stuck will be the discard."""
        kept = sorted(self.stuck, key=POINTS.__getitem__)[:-1]
        return len(kept), points(kept), -len(self.wilds)


class Stretch(Struct, frozen=True):
    """The places from one end of a run out to a card in hand."""

    number: int
    end: str
    places: Cards


def shed(hand: Cards, melds: tuple[Meld, ...]) -> Shedding:
    """Add every natural card that can be added.

    A wild costs nothing in hand, so it is spent only to bridge a gap in a run, or to go out.
    """
    naturals = [card for card in hand if card not in WILDS]
    wilds = [card for card in hand if card in WILDS]
    table, additions = list(melds), []

    def add(card: Card, number: int, end: str = "") -> None:
        table[number - 1] = table[number - 1].plus(card, end)
        additions.append(Move(ADD, ((card,),), target=number, modifier=end))

    # Runs come first: a card that a set would take may be needed as a link in one.
    sets = {meld.rank: number for number, meld in enumerate(melds, 1) if not meld.is_run}
    while stretch := _best_stretch(naturals, len(wilds), table, sets):
        for place in stretch.places:
            if place in naturals:
                naturals.remove(place)
                add(place, stretch.number)
            else:
                add(wilds.pop(), stretch.number, stretch.end)
    for card in naturals:
        if card.rank in sets:
            add(card, sets[card.rank])
    stuck = tuple(card for card in naturals if card.rank not in sets)
    if len(stuck) <= 1:
        for number in range(1, len(table) + 1):
            while wilds and (meld := table[number - 1]).takes():
                add(wilds.pop(), number, meld.end_for(min(WILDS)) if meld.is_run else "")
    return Shedding(tuple(additions), stuck, tuple(wilds), tuple(table))


def _best_stretch(
    naturals: list[Card], wilds: int, melds: list[Meld], sets: dict[int, int]
) -> Stretch | None:
    def gaps(stretch: Stretch) -> int:
        return sum(place not in naturals for place in stretch.places)

    affordable = [
        stretch
        for card in naturals
        if card.rank not in sets
        for stretch in stretches_to(card, melds)
        if gaps(stretch) <= wilds
    ]
    return min(affordable, key=lambda each: (gaps(each), -POINTS[each.places[-1]]), default=None)


def stretches_to(card: Card, melds: Iterable[Meld]) -> Iterator[Stretch]:
    for number, meld in enumerate(melds, 1):
        if meld.suit is card.suit:
            above = range(meld.rank + len(meld.cards), card.rank + 1)
            below = range(meld.rank - 1, card.rank - 1, -1)
            for end, ranks in ((HIGH, above), (LOW, below)):
                if ranks:
                    yield Stretch(number, end, tuple(Card.of(rank, card.suit) for rank in ranks))


def ways_to_lay_down(position: Position) -> list[tuple[Move, Shedding]]:
    """Each with what can be added after it, the best first."""

    def after(move: Move) -> Shedding:
        mine = read_contract(move.groups, position.contract, position.situation.seat)
        return shed(without(position.hand, move.cards), position.melds + mine)

    moves = [move for move in position.situation.moves if move.verb == LAY]
    del moves[max(1, _LAY_DOWN_BUDGET // len(position.hand) ** 2) :]
    return sorted([(move, after(move)) for move in moves], key=lambda way: way[1].burden)


def change_in_stuck_cards(position: Position) -> int:
    """How the count of cards that can't be added would change with the top discard in hand."""
    before = shed(position.hand, position.melds)
    return len(shed(position.hand_with_top, position.melds).stuck) - len(before.stuck)
