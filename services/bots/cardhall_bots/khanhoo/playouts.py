"""Weighs going out against playing on, by playing both to the deal's end under the real rules."""

import math
from collections.abc import Iterable
from random import Random
from statistics import fmean, pstdev

from msgspec.structs import replace

from cardhall_bots.khanhoo.reading import Chances, loose_cards
from cardhall_bots.khanhoo.regular import Regular
from cardhall_games.cards import without
from cardhall_games.chance import Chance
from cardhall_games.khanhoo import GAME
from cardhall_games.khanhoo.pack import in_order
from cardhall_games.khanhoo.sampling import Memory, deal_unseen
from cardhall_games.khanhoo.state import DISCARD_LIMIT, Phase, State
from cardhall_games.khanhoo.vocabulary import DREW
from cardhall_games.moves import Move, Seat
from cardhall_games.situation import Situation

_POINTS_A_DEAL = 11
_LUCK_IN_A_DEAL = 3.5  # the lead in points that makes a win e times as likely, with a deal to go
_SETTLED = 0.05  # how much the margin counts once the match is over: it tells near misses apart
_MOST_DRAWS_IMAGINED = 6
_DISCARDS_PLAYED_OUT = 12
_FEWEST_SAMPLES = 8
_WITHIN_REACH = 11  # about what a double meld adds


def playing_on_is_better(
    situation: Situation,
    memory: Memory,
    chances: Chances,
    out: Move,
    play_on: Move,
    rng: Random,
    samples: Iterable[int],
) -> bool:
    """Whether it clearly raises the chance of winning, or going out is a narrow, certain loss."""
    seat, gains, deficits = situation.seat, [], []
    for _ in samples:
        world = _with_draws_used(deal_unseen(situation, memory, rng), situation, memory, rng)
        world = replace(world, discards=max(world.discards, DISCARD_LIMIT - _DISCARDS_PLAYED_OUT))
        chance = Chance(rng.randbytes(8))
        now, later = (_finish_deal(world, seat, move, chances, chance) for move in (out, play_on))
        gains.append(_winning_chance(later, seat) - _winning_chance(now, seat))
        deficits.append(max(now.totals) - now.totals[seat] if now.phase is Phase.OVER else 0)
        if len(gains) >= _FEWEST_SAMPLES and not all(deficits) and fmean(gains) <= -_error(gains):
            return False
    if len(gains) < _FEWEST_SAMPLES:
        return False
    # Playouts go out a turn later, so they miss what several turns' wait for a double may bring.
    return (all(deficits) and fmean(deficits) < _WITHIN_REACH) or fmean(gains) > _error(gains)


def _error(gains: list[float]) -> float:
    return pstdev(gains) / math.sqrt(len(gains))


def _with_draws_used(world: State, situation: Situation, memory: Memory, rng: Random) -> State:
    """Hands dealt at random are too weak: let each swap a loose card for each draw that it made."""
    if world.restocks or not world.stock:
        return world
    hands, stock = list(world.hands), list(world.stock)
    for seat in range(world.seats):
        draws = sum(event.kind == DREW and event.seat == seat for event in situation.history)
        for _ in range(min(draws, _MOST_DRAWS_IMAGINED) if seat != situation.seat else 0):
            place = rng.randrange(len(stock))
            hand = (*hands[seat], stock[place])
            if spare := [card for card in loose_cards(hand) if card not in memory.held[seat]]:
                stock[place] = rng.choice(spare)
                hands[seat] = without(hand, (stock[place],))
    return replace(world, hands=tuple(map(in_order, hands)), stock=tuple(stock))


def _finish_deal(world: State, seat: Seat, first: Move, chances: Chances, chance: Chance) -> State:
    state = GAME.answer(world, seat, first, chance).state
    while state.deal == world.deal and state.phase is not Phase.OVER:
        seat = min(GAME.asked(state))
        moves = tuple(GAME.moves(state, seat))
        move = Regular(state.hands[seat], chances).move(state.phase, state.pile[-1:], moves)
        state = GAME.answer(state, seat, move, chance).state
    return state


def _winning_chance(state: State, seat: Seat) -> float:
    lead = max(state.totals)
    deals_left = max((state.options.target - lead) / _POINTS_A_DEAL, 1)
    luck = _LUCK_IN_A_DEAL * math.sqrt(deals_left)
    odds = [math.exp((total - lead) / luck) for total in state.totals]
    by_margin = odds[seat] / sum(odds)
    if state.phase is Phase.OVER:
        return (1 - _SETTLED) * (state.totals[seat] == lead) + _SETTLED * by_margin
    return by_margin
