"""What a rival's play tells of the hand that they hold now."""

from collections.abc import Iterator

from cardhall_bots.woodward.kernel.lanes import Lanes, any_of
from cardhall_bots.woodward.kernel.plans import Plan
from cardhall_bots.woodward.position import Position
from cardhall_bots.woodward.reading import Reading
from cardhall_games.cards import PACK
from cardhall_games.moves import Seat
from cardhall_games.woodward.melds import POINTS, WILDS

# Estimates of how much less likely a hand is if, holding it, a player would have:
_KEPT_THE_CONTRACT_BACK = 0.04
_KEPT_A_CARD_THAT_FITS = 0.04
_KEPT_A_DEARER_SPARE = 0.07
_TAKEN_A_SPARE = 0.1
_LET_A_HELPFUL_CARD_GO = (0.07, 0.07, 0.15, 0.15, 0.25, 0.25, 0.35, 0.35, 0.5, 0.5)  # latest first
_STAYED_A_CARD_FURTHER_OFF = 0.87  # for each turn

# The lanes in which a hand would have been played oddly, and how much less likely that makes it.
Oddity = tuple[Lanes, float]


class Clues:
    """About a seat that has had a turn."""

    def __init__(self, seat: Seat, position: Position, reading: Reading) -> None:
        refused = reading.refused[seat]
        self._is_down = seat in position.down
        self._turns = reading.turns_taken[seat]
        self._let_go = [card for card in reversed(refused) if card not in WILDS]
        self._taken = reading.shown[seat]
        self._dearer = [card for card in PACK if POINTS[card] > POINTS[refused[-1]]]
        self._fitting = reading.could_have_added(seat)

    def oddities(self, plan: Plan) -> Iterator[Oddity]:
        """Every plan gets the same tests, in the same order."""
        spare = plan.spare.once
        yield any_of(spare[card] for card in self._dearer), _KEPT_A_DEARER_SPARE
        if self._is_down:
            yield any_of(spare[card] for card in self._fitting), _KEPT_A_CARD_THAT_FITS
            return
        yield plan.is_complete, _KEPT_THE_CONTRACT_BACK
        for further_off in plan.gaps[1:] + plan.missing[1:]:
            yield further_off, _STAYED_A_CARD_FURTHER_OFF**self._turns
        for card, weight in zip(self._let_go, _LET_A_HELPFUL_CARD_GO, strict=False):
            yield plan.helpful[card], weight
        for card in self._taken:
            yield spare[card], _TAKEN_A_SPARE
