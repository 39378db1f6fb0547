"""The rest of a round, played sensibly in every lane. Nobody buys."""

import time
from collections.abc import Iterable
from operator import xor
from random import Random

from cardhall_bots.woodward.kernel.hands import NO_CARDS, WILD, ByCard, Hand
from cardhall_bots.woodward.kernel.lanes import (
    Blocks,
    Lanes,
    any_of,
    either,
    first_lanes,
    first_of,
    only_in,
    overlap,
    switched,
    unless,
)
from cardhall_bots.woodward.kernel.melds import Melds
from cardhall_bots.woodward.kernel.plans import Plan
from cardhall_games.cards import PACK
from cardhall_games.woodward.contracts import Contract
from cardhall_games.woodward.melds import POINTS
from cardhall_games.woodward.state import HAND_SIZE

_FACES = [card for card in reversed(PACK) if POINTS[card] > 1]
_PIPS = [card for card in PACK if POINTS[card] == 1]

# The last few lanes take as long to play as all of them, so they are scored as they stand.
_SHARE_LEFT_UNFINISHED = 0.15
_MOST_TURNS = 56


class Player:
    def __init__(self, hand: Hand, down: Lanes, contract: Contract, everywhere: Lanes) -> None:
        self.hand = hand
        self.down = down
        plan = Plan(hand, contract, everywhere ^ down, everywhere)
        self.ready = down | plan.is_complete  # can add to melds at their next turn
        self.wants = plan.helpful
        self.guarded = NO_CARDS  # kept, if there is a choice, because a rival collects them


class Playout:
    """The first player is the bot. All blocks break ties alike, so that they can be compared."""

    def __init__(
        self,
        contract: Contract,
        players: list[Player],
        melds: Melds,
        top: ByCard,
        blocks: Blocks,
        rng: Random,
    ) -> None:
        self.players, self.melds, self.top = players, melds, top
        self._contract, self._rng = contract, rng
        self._everywhere = blocks.everywhere
        self.playing = self._everywhere
        self._started = [
            blocks.join([first_lanes(blocks.width * place // len(_PIPS))] * blocks.number)
            for place in range(1, len(_PIPS) + 1)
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

    def play_turn(self, player: Player, drawn: ByCard, takes: Lanes) -> None:
        hand = player.hand.plus(only_in(self.playing, switched(takes, self.top, drawn)))
        plan = Plan(hand, self._contract, unless(self.playing, player.down), self._everywhere)
        ready = player.down & self.playing | plan.is_complete
        melds, spare = self.melds.joined_by(plan.melds, plan.is_complete), plan.spare
        if ready:
            melds, spare = melds.take_from(spare, ready, self._everywhere)

        fits = melds.fits()
        useful = either(plan.promising, fits)
        if player.guarded is not NO_CARDS:
            useful = either(useful, player.guarded)
        if self._contract.runs:
            useful = either(useful, melds.nearly_fits())
        self.top = self._discard(spare.once, useful)
        spare = spare.minus(self.top)
        out = unless(ready, any_of(spare.once))
        if no_spare := unless(self.playing ^ ready, any_of(self.top)):
            self.top = either(self.top, first_of(hand.once, no_spare))

        # Where the player waits, only the discard is made: the melds above were a rehearsal.
        waiting = unless(self._would_wait(player) & plan.is_complete, out)
        player.down |= ready ^ waiting
        player.ready = ready
        player.hand = hand.minus(self.top).switched_to(spare, ready ^ waiting)
        # A promising discard may have broken up one of the melds that were as good as the plan's.
        player.wants = switched(overlap(self.top, plan.promising), plan.needed, plan.helpful)
        if waiting:
            player.wants = switched(waiting, either(plan.needed, fits), player.wants)
        self.melds = melds.switched_to(self.melds, waiting)
        self.playing ^= out

    def takes(self, player: Player) -> Lanes:
        """Where the player would take the top discard."""
        wanted = unless(overlap(self.top, player.wants), player.down)
        if player.ready:
            wanted |= overlap(self.top, self.melds.fits()) & player.ready
        return wanted | self.top[WILD]

    def _would_wait(self, player: Player) -> Lanes:
        """The bot keeps its melds from the others until one of them is nearly out."""
        if player is not self.players[0] or not self._may_wait:
            return 0
        threats = (
            unless(rival.down, rival.hand.has_three_naturals())
            for rival in self.players[1:]
            if rival.down
        )
        return self._everywhere ^ any_of(threats)

    def _discard(self, spare: ByCard, useful: ByCard) -> ByCard:
        """The dearest spare card, or else a useless one, or else any."""
        discard, undecided = NO_CARDS.copy(), self.playing
        for card in _FACES:
            discard[card] = spare[card] & undecided
            undecided ^= discard[card]
        pips = self._rng.sample(_PIPS, len(_PIPS))
        kept = [spare[card] & useful[card] for card in pips]
        has_useless = any_of(spare[card] ^ lanes for card, lanes in zip(pips, kept, strict=True))
        options = list(map(xor, [spare[card] for card in pips], only_in(has_useless, kept)))
        # Each lane starts looking at its own place, or all would let the same cards go.
        looks = [lanes & started for lanes, started in zip(options, self._started, strict=True)]
        picks = first_of(looks + options, undecided)
        for card, lanes in zip(pips, either(picks, picks[len(pips) :]), strict=True):
            discard[card] = lanes
        return discard
