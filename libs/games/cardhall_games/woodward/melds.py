"""Sets and runs, the wilds that fill them, and what cards cost when they are left in hand."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from cardhall_games.cards import PACK, Card, Cards, Rank, Suit
from cardhall_games.errors import IllegalMove
from cardhall_games.moves import Seat
from cardhall_games.texts import RANK_PLURAL, spelled
from cardhall_games.views import zone_id
from cardhall_games.woodward import texts
from cardhall_games.woodward.vocabulary import HIGH, LOW, RUN, SET, Reason
from cardhall_text.text import Text

TWO_PACKS = PACK * 2
SET_SIZE = 3
RUN_SIZE = 4
WILDS = frozenset(card for card in PACK if card.rank is Rank.TWO)

_POINTS_BY_RANK = {Rank.TWO: 0, Rank.JACK: 2, Rank.QUEEN: 3, Rank.KING: 4}
POINTS = tuple(_POINTS_BY_RANK.get(card.rank, 1) for card in PACK)


def points(some: Iterable[Card]) -> int:
    return sum([POINTS[card] for card in some])


def wilds_last(some: Iterable[Card]) -> Cards:
    return tuple(sorted(some, key=lambda card: (card in WILDS, card)))


class Meld(Struct, frozen=True, array_like=True):
    owner: Seat
    cards: Cards  # a run's from low to high, so that its place tells what a wild stands for
    rank: int  # a set's, or that of a run's lowest place
    suit: Suit  # NONE for a set

    @property
    def is_run(self) -> bool:
        return self.suit is not Suit.NONE

    @property
    def places(self) -> Cards:
        """The card that belongs in each place of a run, whether or not a wild fills it."""
        return tuple(Card.of(self.rank + step, self.suit) for step in range(len(self.cards)))

    @property
    def stands_for(self) -> Cards:
        """What each card counts as, if any is wild. In a set, a wild keeps its own suit."""
        if WILDS.isdisjoint(self.cards):
            return ()
        if self.is_run:
            return self.places
        return tuple(Card.of(self.rank, card.suit) for card in self.cards)

    @property
    def kind(self) -> str:
        return RUN if self.is_run else SET

    @property
    def name(self) -> Text:
        if self.is_run:
            return texts.A_RUN(low=spelled(self.places[0]), high=spelled(self.places[-1]))
        return texts.A_SET(ranks=RANK_PLURAL[Rank(self.rank)])

    def zone_id(self, number: int) -> str:
        return zone_id(self.kind, number=number)

    def open_ends(self) -> dict[str, Card]:
        """The next card at each end of a run that can still grow, the high end first."""
        beyond = {HIGH: self.rank + len(self.cards), LOW: self.rank - 1}
        return {
            end: Card.of(rank, self.suit)
            for end, rank in beyond.items()
            if Rank.ACE <= rank <= Rank.KING
        }

    def takes(self) -> frozenset[Card]:
        """Every card that could be added now."""
        if not self.is_run:
            return WILDS.union(PACK[(self.rank - 1) * 4 : self.rank * 4])
        ends = self.open_ends()
        return WILDS.union(ends.values()) if ends else frozenset()

    def end_for(self, card: Card, asked_end: str = "") -> str:
        """The end of a run where a card goes."""
        ends = self.open_ends()
        for end, next_card in ends.items():
            if asked_end in ("", end) and (card is next_card or card in WILDS):
                return end
        room = {end: spelled(next_card) for end, next_card in ends.items()}
        advice = texts.RUN_TAKES[tuple(room)](**room) if room else texts.RUN_IS_FULL
        message = texts.NOT_ON_RUN[asked_end](card=spelled(card), meld=self.name, advice=advice)
        raise IllegalMove(Reason.DOES_NOT_FIT, message)

    def plus(self, card: Card, asked_end: str = "") -> "Meld":
        if self.is_run:
            if self.end_for(card, asked_end) == HIGH:
                return replace(self, cards=(*self.cards, card))
            return replace(self, cards=(card, *self.cards), rank=self.rank - 1)
        if card not in self.takes():
            ranks = RANK_PLURAL[Rank(self.rank)]
            message = texts.NOT_ON_SET(card=spelled(card), meld=self.name, ranks=ranks)
            raise IllegalMove(Reason.DOES_NOT_FIT, message)
        return replace(self, cards=wilds_last((*self.cards, card)))


def as_meld(group: Cards, owner: Seat) -> Meld:
    """A meld that is being laid down, whose size tells its kind."""
    return (as_run if len(group) == RUN_SIZE else as_set)(group, owner)


def as_set(group: Cards, owner: Seat) -> Meld:
    naturals = _naturals(wilds_last(group))
    if any(card.rank is not naturals[0].rank for card in naturals):
        raise IllegalMove(Reason.NOT_A_SET, texts.NO_SET(cards=spelled(wilds_last(group))))
    return Meld(owner, wilds_last(group), int(naturals[0].rank), Suit.NONE)


def as_run(group: Cards, owner: Seat) -> Meld:
    naturals = _naturals(group)
    first = naturals[0]
    low = first.rank - group.index(first)
    if any(card.suit is not first.suit for card in naturals):
        problem = texts.MIXED_SUITS
    elif any(card not in WILDS and card.rank != low + step for step, card in enumerate(group)):
        problem = _out_of_line(naturals, len(group))
    elif low < Rank.ACE:
        problem = texts.BELOW_ACE
    elif low + len(group) - 1 > Rank.KING:
        problem = texts.ABOVE_KING
    else:
        return Meld(owner, group, low, first.suit)
    raise IllegalMove(Reason.NOT_A_RUN, problem(cards=spelled(group)))


def _out_of_line(naturals: Cards, size: int) -> Text:
    ranks = sorted(card.rank for card in naturals)
    if len(set(ranks)) == len(ranks) and ranks[-1] - ranks[0] < size:
        return texts.OUT_OF_ORDER
    if ranks[0] is Rank.ACE and ranks[-1] >= Rank.JACK:
        return texts.TURNS_CORNER
    return texts.NOT_IN_A_ROW


def _naturals(group: Cards) -> Cards:
    naturals = tuple(card for card in group if card not in WILDS)
    if not naturals:
        raise IllegalMove(Reason.ALL_WILD, texts.ALL_WILD(cards=spelled(group)))
    return naturals
