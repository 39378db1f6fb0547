"""The fixed baseline: greedy for the points that it can see now, with ties broken at random."""

from random import Random

from cardhall_bots.strategy import Effort
from cardhall_games.cards import Card, Cards
from cardhall_games.khanhoo.hands import best_arrangement, best_discards, bumps, ways_out
from cardhall_games.khanhoo.pack import ONE, tally
from cardhall_games.khanhoo.solver import MOST_POINTS
from cardhall_games.khanhoo.state import Phase
from cardhall_games.khanhoo.vocabulary import BUMP, DISCARD, DRAW, OUT, PASS, PILE, TAKE
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    hand, phase = situation.hand, situation.view.phase
    if phase == Phase.DISCARD:
        if ways := ways_out(hand):
            most = ways[0][1].points
            return Move.of(OUT, rng.choice([card for card, rest in ways if rest.points == most]))
        allowed = [move.cards[0] for move in situation.moves]
        return Move.of(DISCARD, rng.choice(best_discards(hand, allowed)))

    (discard,) = situation.view.middle.cards(PILE)
    if phase == Phase.DRAW:
        return Move(TAKE if _raises_points(hand, discard) else DRAW)
    if phase not in (Phase.BUMP, Phase.CONTEST):
        return Move(TAKE)
    if not any(move.verb == BUMP for move in situation.moves):
        return Move(PASS)
    options = bumps(hand, discard)
    most = options[0][1].points
    return Move(BUMP, (rng.choice([pair for pair, meld in options if meld.points == most]),))


def _raises_points(hand: Cards, discard: Card) -> bool:
    with_it = tally(hand) + ONE[discard]
    to_beat = (best_arrangement(hand).points + 1) * MOST_POINTS.per_point
    return MOST_POINTS.score(with_it) >= to_beat and any(
        MOST_POINTS.score(with_it - ONE[card]) >= to_beat for card in hand
    )
