"""Turns a bot's opinions into moves."""

from collections.abc import Callable

from cardhall_bots.ramchi.catalogue import Numbers, catalogue
from cardhall_games.cards import Cards
from cardhall_games.moves import Move
from cardhall_games.ramchi.deal import after_swapping
from cardhall_games.ramchi.state import SWAP_CARD
from cardhall_games.ramchi.vocabulary import ARRANGE, PASS, SWAP, UPCARD
from cardhall_games.situation import Situation


def arrange(made: Numbers) -> Move:
    return Move(ARRANGE, tuple(catalogue().combinations[number].cards for number in made))


def swap_or_pass(situation: Situation, worth: Callable[[Cards], float]) -> Move:
    """Choose the hand that is worth more. Of equals, keep 2D and give nothing away."""
    hand, (upcard,) = situation.hand, situation.view.middle.cards(UPCARD)
    gains = SWAP_CARD in hand and worth(after_swapping(hand, upcard)) > worth(hand)
    return Move(SWAP if gains else PASS)
