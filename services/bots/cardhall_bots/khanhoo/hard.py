"""Looks ahead before every move, and goes out only if that is its best way to win the match."""

from collections.abc import Iterator
from random import Random

from cardhall_bots.khanhoo.evaluation import live_copies, seen_in_other_hands
from cardhall_bots.khanhoo.going_out import playing_on_is_better
from cardhall_bots.khanhoo.lookahead import LookaheadPolicy
from cardhall_bots.strategy import Effort
from cardhall_games.khanhoo.pack import Tally, tally
from cardhall_games.khanhoo.sampling import Memory, recall
from cardhall_games.khanhoo.state import SEATS_WITHOUT_STOCK
from cardhall_games.khanhoo.vocabulary import DISCARD, OUT, PILE
from cardhall_games.moves import Move, Seat
from cardhall_games.situation import Situation

_DRAW_SAMPLES = 48
_CARDS_IN_A_SAMPLE = 3
_PLAYOUTS = 40


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    memory = recall(situation)
    live = live_copies(situation.seat, memory)
    policy = LookaheadPolicy(situation.hand, live, _next_cards(situation.seat, memory, rng, effort))
    move = policy.move(situation.view.phase, situation.view.middle.cards(PILE), situation.moves)

    discards = [other.cards[0] for other in situation.moves if other.verb == DISCARD]
    if move.verb == OUT and discards:
        play_on, samples = Move.of(DISCARD, policy.discard(discards)), effort.samples(_PLAYOUTS)
        if playing_on_is_better(situation, memory, live, move, play_on, rng, samples):
            return play_on
    return move


def _next_cards(seat: Seat, memory: Memory, rng: Random, effort: Effort) -> Iterator[Tally]:
    """Samples of the next few cards: from the stock or, if there is none, from other hands."""
    source = memory.stockable
    if len(memory.held) == SEATS_WITHOUT_STOCK or len(source) < _CARDS_IN_A_SAMPLE:
        source = memory.unseen + seen_in_other_hands(memory, seat)
    for _ in effort.samples(_DRAW_SAMPLES):
        yield tally(rng.sample(source, _CARDS_IN_A_SAMPLE))
