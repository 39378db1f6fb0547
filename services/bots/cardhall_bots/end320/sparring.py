"""Opponents for the arena. Each bets by one simple trick, and draws as `medium` does."""

from collections.abc import Callable
from random import Random

from cardhall_bots.end320 import medium
from cardhall_bots.end320.actions import check_or_call, check_or_fold, raise_by
from cardhall_bots.end320.certain_win import wins_by_folding
from cardhall_bots.end320.drawing import DOUBLER, grade
from cardhall_bots.end320.history import DealHistory
from cardhall_bots.strategy import Effort, Strategy
from cardhall_games.end320.betting import Betting
from cardhall_games.end320.sampling import betting_seen
from cardhall_games.end320.vocabulary import ALL_IN, CALL, CHECK, FOLD, Phase
from cardhall_games.moves import Move
from cardhall_games.situation import Situation

Trick = Callable[[Situation, Betting], Move | None]  # None leaves the bet to `medium`


def _bot(trick: Trick) -> Strategy:
    def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
        is_betting = situation.view.phase == Phase.BETTING
        move = trick(situation, betting_seen(situation)) if is_betting else None
        return move or medium.choose(situation, rng, effort)

    return choose


def _until_folding_wins(trick: Trick) -> Trick:
    def bet(situation: Situation, betting: Betting) -> Move | None:
        return Move(FOLD.name) if wins_by_folding(situation, betting) else trick(situation, betting)

    return bet


def _all_in(situation: Situation, betting: Betting) -> Move:
    return Move(ALL_IN.name if betting.may_go_all_in(situation.seat) else CALL.name)


def _pot(situation: Situation, betting: Betting) -> Move | None:
    return None if betting.highest else raise_by(1, betting, situation.seat)


def _pot_or_call(situation: Situation, betting: Betting) -> Move:
    return _pot(situation, betting) or check_or_call(betting, situation.seat)


def _least_raise(situation: Situation, betting: Betting) -> Move:
    return raise_by(0, betting, situation.seat)


def _check_raise(situation: Situation, betting: Betting) -> Move:
    return _all_in(situation, betting) if betting.highest else Move(CHECK.name)


def _late_all_in(situation: Situation, betting: Betting) -> Move | None:
    return _all_in(situation, betting) if DealHistory(situation).draws_left == 1 else None


def _all_in_with_aces(situation: Situation, betting: Betting) -> Move:
    if sum(grade(card) >= DOUBLER for card in situation.hand) >= 2:
        return _all_in(situation, betting)
    return check_or_fold(betting, situation.seat)


allin = _bot(_all_in)
allin_fold = _bot(_until_folding_wins(_all_in))
pot = _bot(_pot)
pot_call = _bot(_pot_or_call)
pot_fold = _bot(_until_folding_wins(_pot_or_call))
least_raise = _bot(_until_folding_wins(_least_raise))
check_raise = _bot(_until_folding_wins(_check_raise))
late_allin = _bot(_until_folding_wins(_late_all_in))
aces_allin = _bot(_until_folding_wins(_all_in_with_aces))
medium_fold = _bot(_until_folding_wins(lambda *_: None))
