"""The search for the discard that wins the most showdowns."""

from collections.abc import Iterator, Sequence
from random import Random

from cardhall_bots.end320.actions import discard_or_stand
from cardhall_bots.end320.best_bet import is_big_pot
from cardhall_bots.end320.drawing import DOUBLER, EIGHT, TEN, draw_policy, grade
from cardhall_bots.end320.history import DealHistory
from cardhall_bots.end320.race import race
from cardhall_bots.end320.sampling import DealSampler
from cardhall_bots.strategy import Effort
from cardhall_games.cards import Cards, without
from cardhall_games.end320.choices import discard_of
from cardhall_games.end320.sampling import betting_seen
from cardhall_games.end320.vocabulary import FIVE
from cardhall_games.moves import Move, Seat
from cardhall_games.situation import Situation

_SAMPLES, _SAMPLES_FOR_A_BIG_POT = 60, 600  # in the last round; an earlier draw settles less
_HANDICAP = 0.7  # in standard errors: a smaller gain on the usual draw is probably noise
_LEAST_WORTH_KEEPING = 6


def best_discard(situation: Situation, rng: Random, effort: Effort) -> Move:
    history, seat, betting = DealHistory(situation), situation.seat, betting_seen(situation)
    moves = discards_to_try(situation, history)
    if len(moves) == 1:
        return moves[0]

    sampler = DealSampler(situation, history, rng)
    turns = sampler.turns(yet_to_draw(history, seat))

    def sample(left: Sequence[Move]) -> Iterator[float]:
        sampler.next_deal()
        for move in left:
            strengths = sampler.showdown(turns, move.cards, five=move.verb == FIVE.name)
            mine = strengths.pop(seat)
            yield _share(mine, max(strengths))

    samples = _SAMPLES_FOR_A_BIG_POT if is_big_pot(betting, seat) else _SAMPLES
    return race(moves, sample, effort.samples(samples // history.draws_left), handicap=_HANDICAP)


def yet_to_draw(history: DealHistory, seat: Seat) -> list[Seat]:
    """In this round, after the seat."""
    return history.still_in[history.still_in.index(seat) + 1 :]


def discards_to_try(situation: Situation, history: DealHistory) -> list[Move]:
    """The usual draw comes first."""
    options = _options(situation.hand, history)
    is_last = history.draws_left == 1 and not yet_to_draw(history, situation.seat)
    if history.rules.aces_double_add_on and is_last:
        options += [other for move in options for other in _with_other_add_ons(move, history)]
        options += [move for move in situation.moves if move.verb == FIVE.name]
    return options


def _share(mine: int, best_rival: int) -> float:
    """The share of the pot won. A near miss counts a little, which reduces sampling noise."""
    return 1 / (1 + (best_rival / mine) ** 25)


def _options(hand: Cards, history: DealHistory) -> list[Move]:
    """The usual draw first, and then each number of the weakest cards that makes sense."""
    rules, ranked = history.rules, sorted(hand, key=grade)
    usual, _ = draw_policy(rules).split(hand, history.threshold)
    options = [discard_or_stand(usual)]
    fewest = sum(grade(card) < _LEAST_WORTH_KEEPING for card in hand)
    most = sum(grade(card) < (EIGHT if rules.end_hand else DOUBLER) for card in hand)
    for count in range(max(1, fewest), most + 1):
        thrown = ranked[:count]
        # Low black cards can't go together unless a draw card leads them.
        leads = [card for card in ranked[count:] if rules.is_draw_card(card) and grade(card) <= TEN]
        move = discard_of(tuple(thrown), rules) or discard_of((*thrown, *leads[:1]), rules)
        if move and all(set(move.cards) != set(other.cards) for other in options):
            options.append(move)
    if rules.may_stand and not fewest:
        options.append(discard_or_stand(()))
    return options


def _with_other_add_ons(move: Move, history: DealHistory) -> list[Move]:
    """The same discards, with each card that can come last."""
    others = []
    for last in move.cards[:-1]:
        order = discard_of((*without(move.cards, [last]), last), history.rules)
        if order and order.cards[-1] is last:
            others.append(order)
    return others
