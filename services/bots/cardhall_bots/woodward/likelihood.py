"""How likely a rival is to hold a sampled hand, given how they have played."""

from collections.abc import Iterator

from cardhall_bots.woodward.bitsliced.masks import Mask, any_of
from cardhall_bots.woodward.bitsliced.plans import ContractPlan
from cardhall_bots.woodward.inference import OpponentModel
from cardhall_bots.woodward.position import Position
from cardhall_games.cards import PACK
from cardhall_games.moves import Seat
from cardhall_games.woodward.melds import POINTS, WILDS

# Estimated factors on the likelihood of a hand, if holding it would mean that the player had:
_KEPT_THE_CONTRACT_BACK = 0.04
_KEPT_A_CARD_THAT_FITS = 0.04
_KEPT_A_COSTLIER_SPARE = 0.07
_TAKEN_A_SPARE = 0.1
_LET_A_HELPFUL_CARD_GO = (0.07, 0.07, 0.15, 0.15, 0.25, 0.25, 0.35, 0.35, 0.5, 0.5)  # latest first
_STAYED_A_CARD_FURTHER_OFF = 0.87  # for each turn

# The deals in which the hand fits the play badly, and the factor on their likelihood.
Penalty = tuple[Mask, float]


class HandLikelihood:
    """For a rival who has had a turn."""

    def __init__(self, seat: Seat, position: Position, model: OpponentModel) -> None:
        refused = model.refused[seat]
        self._is_down = seat in position.down
        self._turns = model.turns_taken[seat]
        self._let_go = [card for card in reversed(refused) if card not in WILDS]
        self._taken = model.shown[seat]
        self._costlier = [card for card in PACK if POINTS[card] > POINTS[refused[-1]]]
        self._fitting = model.could_have_added(seat)

    def penalties(self, plan: ContractPlan) -> Iterator[Penalty]:
        """Always the same tests in the same order, so that two results can be compared."""
        spare = plan.spare.once
        yield any_of(spare[card] for card in self._costlier), _KEPT_A_COSTLIER_SPARE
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
