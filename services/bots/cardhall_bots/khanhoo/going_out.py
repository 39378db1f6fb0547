"""Weighs going out against playing on, by playing both to the deal's end under the real rules."""

import math
from collections.abc import Iterable
from random import Random
from statistics import fmean, pstdev

from msgspec.structs import replace

from cardhall_bots.khanhoo.evaluation import LiveCopies, loose_cards
from cardhall_bots.khanhoo.policy import HeuristicPolicy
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
_LEAD_SCALE = 3.5  # the lead in points that makes a win e times as likely, with a deal to go
_MARGIN_WEIGHT = 0.05  # once the match is over, the margin only breaks ties
_MOST_DRAWS_SIMULATED = 6
_DISCARDS_PLAYED_OUT = 12
_FEWEST_SAMPLES = 8
_WITHIN_REACH = 11  # about what a double meld adds


def playing_on_is_better(
    situation: Situation,
    memory: Memory,
    live: LiveCopies,
    out: Move,
    play_on: Move,
    rng: Random,
    samples: Iterable[int],
) -> bool:
    """Whether it clearly raises the chance of winning, or going out is a sure but narrow loss."""
    seat, gains, deficits = situation.seat, [], []
    for _ in samples:
        state = _improve_rival_hands(deal_unseen(situation, memory, rng), situation, memory, rng)
        state = replace(state, discards=max(state.discards, DISCARD_LIMIT - _DISCARDS_PLAYED_OUT))
        chance = Chance(rng.randbytes(8))
        now, later = (_finish_deal(state, seat, move, live, chance) for move in (out, play_on))
        gains.append(_winning_chance(later, seat) - _winning_chance(now, seat))
        deficits.append(max(now.totals) - now.totals[seat] if now.phase is Phase.OVER else 0)
        may_stop = len(gains) >= _FEWEST_SAMPLES and not all(deficits)
        if may_stop and fmean(gains) <= -_standard_error(gains):
            return False
    if len(gains) < _FEWEST_SAMPLES:
        return False
    # A playout goes out at its next chance, so it undervalues a longer wait for a double meld.
    loses_narrowly = all(deficits) and fmean(deficits) < _WITHIN_REACH
    return loses_narrowly or fmean(gains) > _standard_error(gains)


def _standard_error(gains: list[float]) -> float:
    return pstdev(gains) / math.sqrt(len(gains))


def _improve_rival_hands(state: State, situation: Situation, memory: Memory, rng: Random) -> State:
    """Random hands are too weak, so let each rival swap a loose card for each draw it made."""
    if state.restocks or not state.stock:
        return state
    hands, stock = list(state.hands), list(state.stock)
    for seat in range(state.seats):
        draws = sum(event.kind == DREW and event.seat == seat for event in situation.history)
        for _ in range(min(draws, _MOST_DRAWS_SIMULATED) if seat != situation.seat else 0):
            place = rng.randrange(len(stock))
            hand = (*hands[seat], stock[place])
            if spare := [card for card in loose_cards(hand) if card not in memory.held[seat]]:
                stock[place] = rng.choice(spare)
                hands[seat] = without(hand, (stock[place],))
    return replace(state, hands=tuple(map(in_order, hands)), stock=tuple(stock))


def _finish_deal(start: State, seat: Seat, first: Move, live: LiveCopies, chance: Chance) -> State:
    state = GAME.answer(start, seat, first, chance).state
    while state.deal == start.deal and state.phase is not Phase.OVER:
        seat = min(GAME.asked(state))
        moves = tuple(GAME.moves(state, seat))
        move = HeuristicPolicy(state.hands[seat], live).move(state.phase, state.pile[-1:], moves)
        state = GAME.answer(state, seat, move, chance).state
    return state


def _winning_chance(state: State, seat: Seat) -> float:
    lead = max(state.totals)
    deals_left = max((state.options.target - lead) / _POINTS_A_DEAL, 1)
    scale = _LEAD_SCALE * math.sqrt(deals_left)
    odds = [math.exp((total - lead) / scale) for total in state.totals]
    by_margin = odds[seat] / sum(odds)
    if state.phase is Phase.OVER:
        return (1 - _MARGIN_WEIGHT) * (state.totals[seat] == lead) + _MARGIN_WEIGHT * by_margin
    return by_margin
