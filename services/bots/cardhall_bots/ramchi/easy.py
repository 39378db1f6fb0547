"""The fixed baseline: the strongest combination first, then the strongest of the rest."""

from random import Random

from cardhall_bots.strategy import Effort
from cardhall_games.cards import Rank
from cardhall_games.moves import Move
from cardhall_games.ramchi.arrangements import greedy
from cardhall_games.ramchi.combinations import combinations_in, strongest_first
from cardhall_games.ramchi.state import SWAP_CARD, Phase
from cardhall_games.ramchi.vocabulary import ARRANGE, PASS, SWAP, UPCARD
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    if situation.view.phase == Phase.SWAPPING:
        return Move(SWAP if _swap_completes_a_set(situation) else PASS)
    possible = combinations_in(situation.hand)
    rng.shuffle(possible)  # so that ties fall at random
    return Move(ARRANGE, greedy(strongest_first(possible)))


def _swap_completes_a_set(situation: Situation) -> bool:
    rank = situation.view.middle.cards(UPCARD)[0].rank
    if SWAP_CARD not in situation.hand or rank is Rank.TWO:  # a two for a two completes nothing
        return False
    return sum(card.rank is rank for card in situation.hand) >= 2
