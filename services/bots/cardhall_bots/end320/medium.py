"""A sensible regular: draws for aces, bets good hands, calls by pot odds, and sometimes bluffs."""

from random import Random

from cardhall_bots.end320.drawing import DOUBLER, TEN, drawing_under, grade
from cardhall_bots.end320.intents import give_up, raise_by, stay, throw
from cardhall_bots.end320.odds import chances, price, worth_a_bet
from cardhall_bots.end320.story import Story
from cardhall_bots.strategy import Effort
from cardhall_games.end320.sampling import betting_seen
from cardhall_games.end320.vocabulary import Phase
from cardhall_games.moves import Move
from cardhall_games.situation import Situation

_BLUFFS = 0.15  # of weak hands in the last round, against one rival
_NEARLY_SURE = 0.8
_USUAL_BET, _BIG_BET = 0.6, 1.0  # in pots


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    story, seat = Story(situation), situation.seat
    if situation.view.phase == Phase.DISCARDING:
        thrown, _ = drawing_under(story.rules).part(situation.hand, story.bar)
        return throw(thrown)

    betting, stage = betting_seen(situation), story.stage(seat)
    doublers = sum(grade(card) >= DOUBLER for card in situation.hand)
    tens = sum(TEN <= grade(card) < DOUBLER for card in situation.hand)
    winning = chances(doublers, tens, stage)
    if winning >= _NEARLY_SURE:
        return raise_by(_BIG_BET, betting, seat)
    if betting.to_call(seat):
        return stay(betting, seat) if winning >= price(betting, seat) else give_up(betting, seat)
    may_bluff = stage.draws_left == 1 and all(betting.stakes[each].chips for each in story.still_in)
    if winning >= worth_a_bet(stage.rivals) or (
        may_bluff and rng.random() < _BLUFFS / stage.rivals
    ):
        return raise_by(_USUAL_BET, betting, seat)
    return stay(betting, seat)
