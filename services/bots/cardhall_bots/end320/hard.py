"""Monte Carlo search over deals that fit the rivals' play. It bets to win the match."""

from random import Random

from cardhall_bots.end320 import medium
from cardhall_bots.end320.actions import check_or_fold
from cardhall_bots.end320.best_bet import best_bet
from cardhall_bots.end320.best_discard import best_discard
from cardhall_bots.end320.certain_win import wins_by_folding
from cardhall_bots.strategy import Effort
from cardhall_games.end320.betting import act
from cardhall_games.end320.sampling import betting_seen
from cardhall_games.end320.vocabulary import Phase
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    betting, is_betting = betting_seen(situation), situation.view.phase == Phase.BETTING
    if not wins_by_folding(situation, betting):
        return (best_bet if is_betting else best_discard)(situation, rng, effort)
    # The match is won, so play on with only the chips that the lead can spare.
    move = medium.choose(situation, rng, effort)
    if is_betting and not wins_by_folding(situation, act(betting, situation.seat, move)[0]):
        return check_or_fold(betting, situation.seat)
    return move
