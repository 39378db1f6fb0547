"""The melds on the table in every lane, known only by the cards that they take."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardhall_bots.woodward.kernel.hands import NO_CARDS, ByCard, Hand, for_each_suit
from cardhall_bots.woodward.kernel.lanes import Lanes, either, lowered, only_in, switched
from cardhall_games.cards import PACK, RANKS, SUITS
from cardhall_games.woodward.melds import Meld
from cardhall_games.woodward.vocabulary import HIGH

A_RANK = len(SUITS)  # from a card to the next in its suit


class Melds(NamedTuple):
    """Two runs that take the same card at the same end count as one."""

    sets: list[Lanes]  # by rank, from the ace
    above: ByCard  # the next card at the high end of a run
    below: ByCard

    @staticmethod
    def of(tables: Sequence[tuple[Iterable[Meld], Lanes]]) -> "Melds":
        """Each of these tables in its own lanes."""
        sets, above, below = [0] * len(RANKS), NO_CARDS.copy(), NO_CARDS.copy()
        for melds, lanes in tables:
            for meld in melds:
                if meld.is_run:
                    for end, card in meld.open_ends().items():
                        (above if end == HIGH else below)[card] |= lanes
                else:
                    sets[meld.rank - 1] |= lanes
        return Melds(sets, above, below)

    def joined_by(self, others: "Melds", lanes: Lanes) -> "Melds":
        pairs = zip(self, others, strict=True)
        return Melds(*(either(old, only_in(lanes, new)) if any(new) else old for old, new in pairs))

    def switched_to(self, others: "Melds", lanes: Lanes) -> "Melds":
        return Melds(*(switched(lanes, new, old) for new, old in zip(others, self, strict=True)))

    def fits(self) -> ByCard:
        return either(for_each_suit(self.sets), either(self.above, self.below))

    def nearly_fits(self) -> ByCard:
        """The cards that are one gap away from a run."""
        return either([0] * A_RANK + self.above[:-A_RANK], self.below[A_RANK:] + [0] * A_RANK)

    def take_from(self, hand: Hand, lanes: Lanes, everywhere: Lanes) -> tuple["Melds", Hand]:
        """Add what can be added in these lanes. Runs come first, as a card may be a link in one."""
        above, hand = _extend(self.above, A_RANK, hand, lanes)
        below, hand = _extend(self.below, -A_RANK, hand, lanes)
        if any(self.sets):
            hand = hand.without_ranks(only_in(lanes, self.sets), everywhere)
        return Melds(self.sets, above, below), hand


def _extend(ends: ByCard, step: int, hand: Hand, lanes: Lanes) -> tuple[ByCard, Hand]:
    """Grow the runs in one direction. One wild may bridge one gap."""
    if not any(ends):
        return ends, hand
    ends, once, twice = ends.copy(), hand.once.copy(), hand.twice.copy()
    may_bridge = hand.wilds[0]
    for card in range(len(PACK))[:: 1 if step > 0 else -1]:
        if not (wanted := ends[card] & lanes):
            continue
        grown = wanted & once[card]
        doubled = grown & twice[card]
        once[card] ^= grown ^ doubled
        twice[card] ^= doubled
        if 0 <= (beyond := card + step) < len(PACK):
            if bridged := (wanted ^ grown) & once[beyond] & may_bridge:
                may_bridge ^= bridged
                grown |= bridged
            ends[beyond] |= grown
        ends[card] ^= grown
    return ends, Hand(once, twice, lowered(hand.wilds, hand.wilds[0] ^ may_bridge))
