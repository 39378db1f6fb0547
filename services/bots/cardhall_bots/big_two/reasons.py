"""A few true words about a move, for a hint."""

from msgspec import convert

from cardhall_bots.big_two.certainty import Certainty
from cardhall_bots.big_two.learned.prediction import Prediction
from cardhall_games.big_two.combinations import identify
from cardhall_games.big_two.state import HouseRules
from cardhall_games.big_two.texts import text
from cardhall_games.cards import without
from cardhall_games.situation import Situation

GOES_OUT = text("hint.goes_out", "goes out")
UNBEATABLE = text("hint.unbeatable", "nobody can beat it")
CERTAIN = text("hint.certain", "nobody can stop you from going out")
TOO_MANY = text("hint.too_many", "the next player has one card, so can't answer it")
HIGHEST = text("hint.highest", "your highest card, and the next player has only one")
ONE_PLAY_LEFT = text("hint.one_play_left", "the rest of your hand is one play")
POINTS = text("hint.points", "expect about {points} points against you in this deal")


def reason_for(situation: Situation, prediction: Prediction) -> str:
    ranking, cards = convert(situation.options, HouseRules).ranking, prediction.move.cards
    if play := identify(cards, ranking):
        rest = without(situation.hand, cards)
        if not rest:
            return GOES_OUT
        certainty = Certainty(situation)
        if certainty.is_unbeatable(play):
            return CERTAIN if play.cards in certainty.winning_plays() else UNBEATABLE
        if certainty.next_has_one:
            if len(cards) > 1:
                return TOO_MANY
            if cards[0] == situation.hand[-1]:
                return HIGHEST
        if identify(rest, ranking):
            return ONE_PLAY_LEFT
    return POINTS(points=f"{prediction.points:.1f}")
