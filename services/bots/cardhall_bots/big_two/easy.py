"""The fixed baseline: it always plays when it can, and as low as it can."""

from random import Random

from msgspec import convert

from cardhall_bots.strategy import Effort
from cardhall_games.big_two.combinations import identify
from cardhall_games.big_two.state import HouseRules
from cardhall_games.big_two.vocabulary import LEADING, PASS, PLAY
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    ranking = convert(situation.options, HouseRules).ranking
    plays = [play for move in situation.moves if (play := identify(move.cards, ranking))]
    if not plays:
        return Move(PASS)
    if situation.view.phase == LEADING:
        # Guarding against a last card may forbid every play that holds the lowest.
        plays = [play for play in plays if situation.hand[0] in play.cards] or plays
        largest = max(len(play.cards) for play in plays)
        plays = [play for play in plays if len(play.cards) == largest]
    weakest = min(play.strength for play in plays)
    return Move.of(PLAY, *rng.choice([play for play in plays if play.strength == weakest]).cards)
