"""Plays several options out side by side, each in the same worlds."""

import time
from collections.abc import Sequence
from functools import reduce
from random import Random

from cardhall_bots.woodward.kernel.hands import NO_CARDS, Hand, one_card
from cardhall_bots.woodward.kernel.lanes import Blocks, any_of, either
from cardhall_bots.woodward.kernel.melds import Melds
from cardhall_bots.woodward.kernel.playout import Player, Playout
from cardhall_bots.woodward.options import Option
from cardhall_bots.woodward.position import Position
from cardhall_bots.woodward.worlds import Worlds
from cardhall_games.cards import PACK
from cardhall_games.woodward.vocabulary import LAY, TAKE, Phase


def play_out(
    options: Sequence[Option], position: Position, worlds: Worlds, rng: Random, seconds: float
) -> list[list[bytes]]:
    """By option, by seat from this one, and by world: the points in hand when the round ends."""
    deadline = time.monotonic() + seconds
    contract, blocks = position.contract, Blocks(len(options), worlds.count)
    everywhere = blocks.everywhere
    placed = list(zip(options, blocks.each(), strict=True))

    own_hand = Hand.of([(option.hand, lanes) for option, lanes in placed])
    down = any_of(lanes for option, lanes in placed if position.is_down or option.move.verb == LAY)
    players = [Player(own_hand, down, contract, everywhere)]
    if contract.sets:
        collected = worlds.reading.ranks_collected()
        players[0].guarded = [everywhere if card.rank in collected else 0 for card in PACK]
    for seat in position.rivals:
        down = everywhere if seat in position.down else 0
        players.append(Player(worlds.hand(seat, blocks.number), down, contract, everywhere))
    melds = Melds.of([(option.melds, lanes) for option, lanes in placed])
    top = reduce(either, [one_card(option.top, lanes) for option, lanes in placed])

    playout = Playout(contract, players, melds, top, blocks, rng)
    draws = worlds.draws(blocks.number)
    if position.situation.view.phase == Phase.DRAW:
        takes = any_of(lanes for option, lanes in placed if option.move.verb == TAKE)
        playout.play_turn(players[0], next(draws, NO_CARDS), takes)
    playout.finish(draws, deadline)

    points = [player.hand.points(blocks.lanes) for player in players]
    return [[each[start : start + blocks.width] for each in points] for start in blocks.starts]
