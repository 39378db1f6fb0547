"""Monte Carlo search: plays out `medium`'s best few moves in deals that fit the play so far."""

from random import Random

from cardhall_bots.big_two.inference import model_opponents, sample_hands
from cardhall_bots.big_two.playout import all_bits, play_out
from cardhall_bots.big_two.position import Position, as_move
from cardhall_bots.strategy import Effort
from cardhall_games.big_two.state import HAND_SIZE
from cardhall_games.moves import Move
from cardhall_games.situation import Situation

_OPPONENTS_DEALT = 168  # hands in all, so a larger table gets fewer deals
_CANDIDATES = 5
_PRUNE_EVERY = 4  # deals
_PRUNING_MARGIN = 0.9  # in wins, times the square root of the deals played
_PRIOR_WEIGHT = 1.5  # a move starts with this many wins for each point of `medium`'s value


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    position, models, me = Position(situation), model_opponents(situation), situation.seat
    scores = {move: _PRIOR_WEIGHT * value for value, move in position.best_first()[:_CANDIDATES]}
    # Cards left decide a match of several deals. In one deal they only settle the lower places.
    cost_of_a_card = (0.1 if situation.options["deals"] == 1 else 1.0) / HAND_SIZE
    deals = sample_hands(position.unseen, models, rng)
    for sample in effort.samples(_OPPONENTS_DEALT // (situation.seats - 1)):
        if len(scores) == 1:
            break
        hands = next(deals)
        players = [
            position.policy.play if seat == me else models[seat].policy(hand, rng)
            for seat, hand in enumerate(hands)
        ]
        full = [all_bits(hand) for hand in hands]
        for move in scores:
            left = play_out(players, full, position.trick, me, move)[me]
            scores[move] += -cost_of_a_card * left if left else 1
        if (sample + 1) % _PRUNE_EVERY == 0:
            cutoff = max(scores.values()) - _PRUNING_MARGIN * (sample + 1) ** 0.5
            scores = {move: score for move, score in scores.items() if score > cutoff}
    return as_move(max(scores, key=scores.__getitem__))
