"""Deals the unseen cards as the opponents' play suggests, and plays the best few moves out."""

from dataclasses import dataclass
from random import Random

from cardhall_bots.big_two.kernel import Option, play_out, whole
from cardhall_bots.big_two.position import Position, as_move
from cardhall_bots.big_two.reading import likely_hands, read_tells
from cardhall_bots.strategy import Effort
from cardhall_games.big_two.state import HAND_SIZE
from cardhall_games.moves import Move
from cardhall_games.situation import Situation

_OPPONENTS_DEALT = 168  # hands, so a larger table gets fewer deals
_CANDIDATES = 5
_REVIEW_EVERY = 4  # deals
_SAFE_LEAD = 0.9  # times the root of the deals played, in wins
_HEAD_START = 1.5  # wins, for each point of worth in the bot's judgement


@dataclass(slots=True)
class _Candidate:
    option: Option | None
    score: float


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    position, tells, me = Position(situation), read_tells(situation), situation.seat
    candidates = [
        _Candidate(option, _HEAD_START * worth)
        for worth, option in position.best_first()[:_CANDIDATES]
    ]
    # Cards left decide a match of several deals. In one deal they only settle the lower places.
    cost_of_a_card = (0.1 if situation.options["deals"] == 1 else 1.0) / HAND_SIZE
    deals = likely_hands(position.unseen, tells, rng)
    for sample in effort.samples(_OPPONENTS_DEALT // (situation.seats - 1)):
        if len(candidates) == 1:
            break
        hands = next(deals)
        players = [
            position.me.play if seat == me else tells[seat].imagine(hand, rng)
            for seat, hand in enumerate(hands)
        ]
        full = [whole(hand) for hand in hands]
        for candidate in candidates:
            left = play_out(players, full, position.trick, me, candidate.option)[me]
            candidate.score += -cost_of_a_card * left if left else 1
        if (sample + 1) % _REVIEW_EVERY == 0:
            beaten = max(each.score for each in candidates) - _SAFE_LEAD * (sample + 1) ** 0.5
            candidates = [each for each in candidates if each.score > beaten]
    return as_move(max(candidates, key=lambda each: each.score).option)
