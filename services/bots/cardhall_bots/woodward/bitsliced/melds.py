"""The melds on the table in every deal, stored only as the cards that can be added to them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardhall_bots.woodward.bitsliced.hands import NO_CARDS, ByCard, SlicedHand, for_each_suit
from cardhall_bots.woodward.bitsliced.masks import Mask, and_each, decremented, or_each, select
from cardhall_games.cards import PACK, RANKS, SUITS
from cardhall_games.woodward.melds import Meld
from cardhall_games.woodward.vocabulary import HIGH

RANK_STEP = len(SUITS)  # from a card to the next in its suit


class SlicedMelds(NamedTuple):
    """Two runs that take the same card at the same end count as one."""

    sets: list[Mask]  # by rank, from the ace
    above: ByCard  # the next card at the high end of a run
    below: ByCard

    @staticmethod
    def of(tables: Sequence[tuple[Iterable[Meld], Mask]]) -> "SlicedMelds":
        """Each of these tables in the deals of its mask."""
        sets, above, below = [0] * len(RANKS), NO_CARDS.copy(), NO_CARDS.copy()
        for melds, mask in tables:
            for meld in melds:
                if meld.is_run:
                    for end, card in meld.open_ends().items():
                        (above if end == HIGH else below)[card] |= mask
                else:
                    sets[meld.rank - 1] |= mask
        return SlicedMelds(sets, above, below)

    def joined_by(self, others: "SlicedMelds", mask: Mask) -> "SlicedMelds":
        pairs = zip(self, others, strict=True)
        return SlicedMelds(*(or_each(old, and_each(mask, new)) for old, new in pairs))

    def replaced_where(self, others: "SlicedMelds", mask: Mask) -> "SlicedMelds":
        return SlicedMelds(*(select(mask, new, old) for new, old in zip(others, self, strict=True)))

    def fits(self) -> ByCard:
        return or_each(for_each_suit(self.sets), or_each(self.above, self.below))

    def nearly_fits(self) -> ByCard:
        """The cards that are one gap away from a run."""
        gap = [0] * RANK_STEP
        return or_each(gap + self.above[:-RANK_STEP], self.below[RANK_STEP:] + gap)

    def take_from(self, hand: SlicedHand, mask: Mask) -> tuple["SlicedMelds", SlicedHand]:
        """Add all that fits, in these deals. Runs go first: a card may let another follow it."""
        above, hand = _extend(self.above, RANK_STEP, hand, mask)
        below, hand = _extend(self.below, -RANK_STEP, hand, mask)
        if any(self.sets):
            hand = hand.without_ranks(and_each(mask, self.sets))
        return SlicedMelds(self.sets, above, below), hand


def _extend(ends: ByCard, step: int, hand: SlicedHand, mask: Mask) -> tuple[ByCard, SlicedHand]:
    """Grow the runs in one direction. One wild may bridge one gap."""
    if not any(ends):
        return ends, hand
    ends, once, twice = ends.copy(), hand.once.copy(), hand.twice.copy()
    may_bridge = hand.wilds[0]
    for card in range(len(PACK))[:: 1 if step > 0 else -1]:
        if not (wanted := ends[card] & mask):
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
    return ends, SlicedHand(once, twice, decremented(hand.wilds, hand.wilds[0] ^ may_bridge))
