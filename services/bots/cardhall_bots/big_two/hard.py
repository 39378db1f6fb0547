"""Takes a certain win, or else the move that a network trained by self-play likes best."""

from random import Random
from statistics import fmean

from msgspec import convert

from cardhall_bots.big_two.certainty import Certainty
from cardhall_bots.big_two.learned.prediction import Prediction, predict
from cardhall_bots.strategy import Effort
from cardhall_games.big_two.dealing import penalty
from cardhall_games.big_two.sampling import cards_held
from cardhall_games.big_two.state import HouseRules
from cardhall_games.moves import Move
from cardhall_games.situation import Situation

# The points that it would give to go out first. That wins a match of one deal, in which points
# only settle the lower places. Points decide a longer match.
_BONUS_IN_ONE_DEAL, _BONUS_IN_SEVERAL = 10.0, 5.0


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    return best_first(situation)[0].move


def best_first(situation: Situation) -> list[Prediction]:
    """Every legal move. Certain wins come first, and of those the largest plays."""
    bonus = _BONUS_IN_ONE_DEAL if situation.options["deals"] == 1 else _BONUS_IN_SEVERAL
    winning = Certainty(situation).winning_plays()
    wins = [_certain_win(situation, move) for move in situation.moves if move.cards in winning]
    rest = [each for each in predict(situation, bonus) if each.move.cards not in winning]
    wins.sort(key=lambda each: -len(each.move.cards))
    rest.sort(key=lambda each: each.points - bonus * each.goes_out)
    return wins + rest


def _certain_win(situation: Situation, move: Move) -> Prediction:
    house, held = convert(situation.options, HouseRules), cards_held(situation.view)
    del held[situation.seat]
    return Prediction(move, 1.0, 0.0, fmean(penalty(count, house) for count in held))
