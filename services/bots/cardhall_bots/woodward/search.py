"""Plays out several candidate moves at once, each in the same sampled deals."""

import time
from collections.abc import Sequence
from functools import reduce
from random import Random

from cardhall_bots.woodward.bitsliced.hands import NO_CARDS, SlicedHand, one_card
from cardhall_bots.woodward.bitsliced.masks import Blocks, any_of, or_each
from cardhall_bots.woodward.bitsliced.melds import SlicedMelds
from cardhall_bots.woodward.bitsliced.playout import Playout, SlicedPlayer
from cardhall_bots.woodward.candidates import Candidate
from cardhall_bots.woodward.sampling import DealSampler
from cardhall_games.cards import PACK
from cardhall_games.woodward.vocabulary import LAY, TAKE, Phase


def play_out(
    candidates: Sequence[Candidate], deals: DealSampler, rng: Random, seconds: float
) -> list[list[bytes]]:
    """The points in hand when the round ends: by candidate, by seat from this one, and by deal."""
    position, deadline = deals.position, time.monotonic() + seconds
    contract, blocks = position.contract, Blocks(len(candidates), deals.count)
    everywhere = blocks.everywhere
    placed = list(zip(candidates, blocks.each(), strict=True))

    own_hand = SlicedHand.of([(candidate.hand, mask) for candidate, mask in placed])
    down = any_of(mask for each, mask in placed if position.is_down or each.move.verb == LAY)
    players = [SlicedPlayer(own_hand, down, contract, everywhere)]
    if contract.sets:
        collected = deals.model.ranks_collected()
        players[0].guarded = [everywhere if card.rank in collected else 0 for card in PACK]
    for seat in position.rivals:
        down = everywhere if seat in position.down else 0
        players.append(SlicedPlayer(deals.hand(seat, blocks.number), down, contract, everywhere))
    melds = SlicedMelds.of([(candidate.melds, mask) for candidate, mask in placed])
    top = reduce(or_each, [one_card(candidate.top, mask) for candidate, mask in placed])

    playout = Playout(contract, players, melds, top, blocks, rng)
    draws = deals.draws(blocks.number)
    if position.situation.view.phase == Phase.DRAW:
        takes = any_of(mask for candidate, mask in placed if candidate.move.verb == TAKE)
        playout.play_turn(players[0], next(draws, NO_CARDS), takes)
    playout.finish(draws, deadline)

    points = [player.hand.points(blocks.bits) for player in players]
    return [[each[start : start + blocks.width] for each in points] for start in blocks.starts]
