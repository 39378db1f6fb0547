"""The two sealed steps: what a seat may answer, and what happens once all have."""

from itertools import combinations

from msgspec.structs import replace

from cardhall_games.cards import Cards
from cardhall_games.chance import Chance
from cardhall_games.errors import CommonReason, IllegalMove
from cardhall_games.game import Step
from cardhall_games.moves import Choice, Move, Seat, take_from
from cardhall_games.picking import Missing, missing_by_bounds
from cardhall_games.ramchi import texts
from cardhall_games.ramchi.combinations import Combination, identify, in_order, strongest_first
from cardhall_games.ramchi.deal import DealRunner
from cardhall_games.ramchi.state import NO_ANSWERS, SEATS, SWAP_CARD, Answer, Phase, State
from cardhall_games.ramchi.vocabulary import ARRANGE, STOP, SWAP, Reason
from cardhall_games.texts import spelled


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


def missing(hand: Cards, choice: Choice, partial: Move) -> Missing | None:
    """What half an arrangement lacks. Raises if one of its groups can make no combination."""
    free = take_from(hand, partial.cards)
    in_showing_order(tuple(group for group in partial.groups if len(group) >= 3))
    wanted = [_completing(group, free) for group in partial.groups if 0 < len(group) < 3]
    return missing_by_bounds(choice, partial, wanted[0] if wanted else free)


def _completing(group: Cards, free: Cards) -> Cards:
    """The free cards with which a group could become a combination."""
    ways = [rest for rest in combinations(free, 3 - len(group)) if identify(group + rest)]
    if not ways:
        raise IllegalMove(Reason.NO_COMBINATION, texts.CANNOT_COMPLETE(cards=spelled(group)))
    return sum(ways, ())


def _swap_or_pass(hand: Cards, move: Move) -> Answer:
    if move.verb == ARRANGE:
        text = texts.SWAP_FIRST if SWAP_CARD in hand else texts.PASS_FIRST
        raise IllegalMove(CommonReason.WRONG_VERB, text)
    if move.verb == SWAP and SWAP_CARD not in hand:
        raise IllegalMove(Reason.NO_TWO_OF_DIAMONDS, texts.CANNOT_SWAP(card=spelled(SWAP_CARD)))
    return Answer(swaps=move.verb == SWAP)


def _arrange(hand: Cards, move: Move) -> Answer:
    if move.verb != ARRANGE:
        raise IllegalMove(CommonReason.WRONG_VERB, texts.TIME_TO_ARRANGE)
    take_from(hand, move.cards)
    made = in_showing_order(move.groups)
    return Answer(arrangement=tuple(each.cards for each in made), stops=move.modifier == STOP)


def _combination(group: Cards) -> Combination:
    if len(group) != 3:
        raise IllegalMove(Reason.WRONG_SIZE, texts.NOT_THREE(cards=spelled(group)))
    if combination := identify(group):
        return combination
    has_pair = len({card.rank for card in group}) == 2
    text = texts.PAIR_AND_ODD_CARD if has_pair else texts.TWO_OF_A_SUIT
    raise IllegalMove(Reason.NO_COMBINATION, text(cards=spelled(group)))
