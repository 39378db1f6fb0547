"""The two sealed steps: what a seat may answer, and what happens once all have."""

from msgspec.structs import replace

from cardhall_games.cards import Cards, spell
from cardhall_games.chance import Chance
from cardhall_games.errors import CommonReason, IllegalMove
from cardhall_games.game import Step
from cardhall_games.moves import Move, Seat, take_from
from cardhall_games.ramchi.combinations import Combination, identify, in_order, strongest_first
from cardhall_games.ramchi.deal import DealRunner
from cardhall_games.ramchi.state import NO_ANSWERS, SEATS, SWAP_CARD, Answer, Phase, State
from cardhall_games.ramchi.vocabulary import ARRANGE, STOP, SWAP, Reason


def take_answer(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    swapping = state.phase is Phase.SWAPPING
    answer = (_swap_or_pass if swapping else _arrange)(state.hands[seat], move)
    answers = (*state.answers[:seat], answer, *state.answers[seat + 1 :])
    given = [each for each in answers if each is not None]
    if len(given) < SEATS:
        return Step(replace(state, answers=answers), held=True)
    runner = DealRunner(chance)
    state = (runner.swap if swapping else runner.show)(replace(state, answers=NO_ANSWERS), given)
    return Step(state, tuple(runner.events))


def in_showing_order(groups: tuple[Cards, ...]) -> list[Combination]:
    """The combinations that the groups make, strongest first. Raises if one makes none."""
    return strongest_first(_combination(group) for group in sorted(map(in_order, groups)))


def _swap_or_pass(hand: Cards, move: Move) -> Answer:
    if move.verb == ARRANGE:
        allowed = "swap or pass" if SWAP_CARD in hand else "pass"
        raise IllegalMove(CommonReason.WRONG_VERB, f"the swap comes before arranging: {allowed}")
    if move.verb == SWAP and SWAP_CARD not in hand:
        message = f"only the holder of {SWAP_CARD} may swap: pass"
        raise IllegalMove(Reason.NO_TWO_OF_DIAMONDS, message)
    return Answer(swaps=move.verb == SWAP)


def _arrange(hand: Cards, move: Move) -> Answer:
    if move.verb != ARRANGE:
        message = "it is time to arrange: make one to five combinations of three cards"
        raise IllegalMove(CommonReason.WRONG_VERB, message)
    take_from(hand, move.cards)
    made = in_showing_order(move.groups)
    return Answer(arrangement=tuple(each.cards for each in made), stops=move.modifier == STOP)


def _combination(group: Cards) -> Combination:
    if len(group) != 3:
        message = f"{spell(group)} is not three cards: each combination has three"
        raise IllegalMove(Reason.WRONG_SIZE, message)
    if combination := identify(group):
        return combination
    has_pair = len({card.rank for card in group}) == 2
    flaw = "a pair with an odd card" if has_pair else "two of a suit outside a straight"
    message = f"{spell(group)} is {flaw}, which is no combination: change a card or leave it out"
    raise IllegalMove(Reason.NO_COMBINATION, message)
