"""Plays the rest of a round in every deal, by a simple policy in which nobody buys."""

import time
from collections.abc import Iterable
from functools import reduce
from operator import xor
from random import Random

from cardhall_bots.woodward.bitsliced.hands import NO_CARDS, WILD, ByCard, SlicedHand
from cardhall_bots.woodward.bitsliced.masks import (
    Blocks,
    Mask,
    and_each,
    and_not,
    any_of,
    first_of,
    low_bits,
    or_each,
    overlap,
    select,
)
from cardhall_bots.woodward.bitsliced.melds import SlicedMelds
from cardhall_bots.woodward.bitsliced.plans import ContractPlan
from cardhall_games.cards import PACK
from cardhall_games.woodward.contracts import Contract
from cardhall_games.woodward.melds import POINTS
from cardhall_games.woodward.state import HAND_SIZE

_COSTLY = [card for card in reversed(PACK) if POINTS[card] > 1]
_CHEAP = [card for card in PACK if POINTS[card] == 1]

# A turn costs the same however few deals are unfinished, so the last are scored as they stand.
_SHARE_LEFT_UNFINISHED = 0.15
_MOST_TURNS = 56


class SlicedPlayer:
    def __init__(self, hand: SlicedHand, down: Mask, contract: Contract, everywhere: Mask) -> None:
        self.hand = hand
        self.down = down
        plan = ContractPlan(hand, contract, everywhere ^ down)
        self.ready = down | plan.is_complete  # can add to melds at their next turn
        self.wants = plan.helpful  # the discards that they would take
        self.guarded = NO_CARDS  # kept, if there is a choice, because a rival collects them


class Playout:
    """The first player is the bot. Every block breaks ties alike, so blocks can be compared."""

    def __init__(
        self,
        contract: Contract,
        players: list[SlicedPlayer],
        melds: SlicedMelds,
        top: ByCard,
        blocks: Blocks,
        rng: Random,
    ) -> None:
        self.players, self.melds, self.top = players, melds, top
        self._contract, self._rng = contract, rng
        self._everywhere = blocks.everywhere
        self.playing = self._everywhere
        # By place in the list of cheap cards, the deals whose search for a discard has begun.
        self._started = [
            blocks.join([low_bits(blocks.width * place // len(_CHEAP))] * blocks.number)
            for place in range(1, len(_CHEAP) + 1)
        ]
        # A contract that leaves under two cards lets a rival go out with no warning.
        self._may_wait = HAND_SIZE - sum(contract.sizes) >= 2

    def finish(self, draws: Iterable[ByCard], deadline: float) -> None:
        """Play on from the second player. Each turn has its own card to draw, taken or not."""
        few = self._everywhere.bit_count() * _SHARE_LEFT_UNFINISHED
        last_turn = _MOST_TURNS
        for turn, drawn in enumerate(draws, 1):
            if turn > last_turn or not self.playing or time.monotonic() > deadline:
                return
            player = self.players[turn % len(self.players)]
            if self.playing.bit_count() < few:
                last_turn = min(last_turn, turn + len(self.players) - 1)
                self._may_wait = False
            self.play_turn(player, drawn, self.takes(player))

    def play_turn(self, player: SlicedPlayer, drawn: ByCard, takes: Mask) -> None:
        """Take the discard in the deals of `takes` and `drawn` elsewhere; meld; then discard."""
        hand = player.hand.plus(and_each(self.playing, select(takes, self.top, drawn)))
        plan = ContractPlan(hand, self._contract, and_not(self.playing, player.down))
        ready = player.down & self.playing | plan.is_complete
        melds, spare = self.melds.joined_by(plan.melds, plan.is_complete), plan.spare
        if ready:
            melds, spare = melds.take_from(spare, ready)

        fits = melds.fits()
        useful = reduce(or_each, [plan.promising, player.guarded, fits, melds.nearly_fits()])
        self.top = self._discard(spare.once, useful)
        spare = spare.minus(self.top)
        out = and_not(ready, any_of(spare.once))
        if no_spare := and_not(self.playing ^ ready, any_of(self.top)):
            self.top = or_each(self.top, first_of(hand.once, no_spare))

        # Where the player waits to lay down, keep the discard and undo the melding above.
        waiting = and_not(self._would_wait(player) & plan.is_complete, out)
        player.down |= ready ^ waiting
        player.ready = ready
        player.hand = hand.minus(self.top).replaced_where(spare, ready ^ waiting)
        # A promising discard may have broken up one of the melds that were as good as the plan's.
        player.wants = select(overlap(self.top, plan.promising), plan.needed, plan.helpful)
        player.wants = select(waiting, or_each(plan.needed, fits), player.wants)
        self.melds = melds.replaced_where(self.melds, waiting)
        self.playing ^= out

    def takes(self, player: SlicedPlayer) -> Mask:
        """The deals in which the player would take the top discard."""
        wanted = and_not(overlap(self.top, player.wants), player.down)
        if player.ready:
            wanted |= overlap(self.top, self.melds.fits()) & player.ready
        return wanted | self.top[WILD]

    def _would_wait(self, player: SlicedPlayer) -> Mask:
        """The bot keeps its melds from the others until one of them is nearly out."""
        if player is not self.players[0] or not self._may_wait:
            return 0
        threats = (
            and_not(rival.down, rival.hand.has_three_naturals())
            for rival in self.players[1:]
            if rival.down
        )
        return self._everywhere ^ any_of(threats)

    def _discard(self, spare: ByCard, useful: ByCard) -> ByCard:
        """The costliest spare card. Among one-point cards, a useless one if there is any."""
        discard, undecided = NO_CARDS.copy(), self.playing
        for card in _COSTLY:
            discard[card] = spare[card] & undecided
            undecided ^= discard[card]
        cheap = self._rng.sample(_CHEAP, len(_CHEAP))
        kept = [spare[card] & useful[card] for card in cheap]
        has_useless = any_of(spare[card] ^ mask for card, mask in zip(cheap, kept, strict=True))
        candidates = list(map(xor, [spare[card] for card in cheap], and_each(has_useless, kept)))
        # Each deal starts its search at a different card, or all would discard the same one.
        looks = [mask & started for mask, started in zip(candidates, self._started, strict=True)]
        picks = first_of(looks + candidates, undecided)
        for card, mask in zip(cheap, or_each(picks, picks[len(cheap) :]), strict=True):
            discard[card] = mask
        return discard
