"""Draws for aces, bets good hands, calls by pot odds, and sometimes bluffs."""

from random import Random

from cardhall_bots.end320.actions import check_or_call, check_or_fold, discard_or_stand, raise_by
from cardhall_bots.end320.drawing import DOUBLER, TEN, draw_policy, grade
from cardhall_bots.end320.history import DealHistory
from cardhall_bots.end320.odds import pot_odds, win_chance, worth_a_bet
from cardhall_bots.strategy import Effort
from cardhall_games.end320.sampling import betting_seen
from cardhall_games.end320.vocabulary import Phase
from cardhall_games.moves import Move
from cardhall_games.situation import Situation

_BLUFFS = 0.15  # of weak hands in the last round, against one rival
_NEARLY_SURE = 0.8
_USUAL_BET, _BIG_BET = 0.6, 1.0  # in pots


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    history, seat = DealHistory(situation), situation.seat
    if situation.view.phase == Phase.DISCARDING:
        thrown, _ = draw_policy(history.rules).split(situation.hand, history.threshold)
        return discard_or_stand(thrown)

    betting, context = betting_seen(situation), history.context(seat)
    doublers = sum(grade(card) >= DOUBLER for card in situation.hand)
    tens = sum(TEN <= grade(card) < DOUBLER for card in situation.hand)
    winning = win_chance(doublers, tens, context)
    if winning >= _NEARLY_SURE:
        return raise_by(_BIG_BET, betting, seat)
    if betting.to_call(seat):
        reply = check_or_call if winning >= pot_odds(betting, seat) else check_or_fold
        return reply(betting, seat)
    all_can_fold = all(betting.stakes[each].chips for each in history.still_in)
    bluffs = _BLUFFS / context.rivals if context.draws_left == 1 and all_can_fold else 0
    if winning >= worth_a_bet(context.rivals) or (bluffs and rng.random() < bluffs):
        return raise_by(_USUAL_BET, betting, seat)
    return check_or_call(betting, seat)
