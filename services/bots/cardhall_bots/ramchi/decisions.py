"""The two decisions of a deal, which `medium` and `hard` make alike but for their search."""

from collections.abc import Callable

from cardhall_bots.ramchi.combination_index import Arrangement, combination_index
from cardhall_bots.ramchi.search import usual_payoffs
from cardhall_games.cards import Cards
from cardhall_games.moves import Move
from cardhall_games.ramchi.combinations import best_four_of_a_kind
from cardhall_games.ramchi.deal import FOUR_OF_A_KIND_STAKE, after_swapping
from cardhall_games.ramchi.state import SWAP_CARD, Phase
from cardhall_games.ramchi.vocabulary import ARRANGE, PASS, SWAP, UPCARD
from cardhall_games.situation import Situation


def decide(situation: Situation, search: Callable[[int], Arrangement]) -> Move:
    """Arrange the hand as `search` says, or swap if that leaves a hand of higher value."""
    index, hand = combination_index(), situation.hand

    def value(cards: Cards) -> float:
        if situation.options["four_of_a_kind"] and best_four_of_a_kind(cards):
            return 2 * FOUR_OF_A_KIND_STAKE
        return usual_payoffs().value(search(index.within(cards)))

    if situation.view.phase == Phase.SWAPPING:
        (upcard,) = situation.view.middle.cards(UPCARD)
        gains = SWAP_CARD in hand and value(after_swapping(hand, upcard)) > value(hand)
        return Move(SWAP if gains else PASS)
    return Move(ARRANGE, tuple(index.combinations[n].cards for n in search(index.within(hand))))
