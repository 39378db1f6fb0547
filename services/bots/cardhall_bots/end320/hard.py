"""Monte Carlo search over deals that fit the rivals' play. It bets to win the match."""

from random import Random

from cardhall_bots.end320.best_bet import best_bet
from cardhall_bots.end320.best_discard import best_discard
from cardhall_bots.strategy import Effort
from cardhall_games.end320.vocabulary import Phase
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    search = best_bet if situation.view.phase == Phase.BETTING else best_discard
    return search(situation, rng, effort)
