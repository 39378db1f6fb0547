"""Runs a deal: the shuffle, the swap, the showing, and the start of the next deal."""

from collections.abc import Sequence

from msgspec.structs import replace

from cardhall_games.cards import PACK, Card, Cards, without
from cardhall_games.chance import Chance, deal_hands
from cardhall_games.events import DEAL_ENDED, Event, deal_events, who
from cardhall_games.movements import DECK, Movement, hand_of
from cardhall_games.moves import Seat
from cardhall_games.ramchi import reports, texts, vocabulary
from cardhall_games.ramchi.combinations import HEIGHT, best_four_of_a_kind, identify, in_order
from cardhall_games.ramchi.showing import collect, rounds
from cardhall_games.ramchi.state import (
    HAND_SIZE,
    NO_ANSWERS,
    SEATS,
    SWAP_CARD,
    Answer,
    HouseRules,
    Phase,
    State,
)
from cardhall_games.texts import spelled

FOUR_OF_A_KIND_STAKE = 2


class DealRunner:
    """Plays on until the players are next asked something, and notes the events on the way."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self.events: list[Event] = []

    def deal(
        self, house: HouseRules, deal: int, dealer: Seat, chips: tuple[int, ...], pile: Cards
    ) -> State:
        blocks, (upcard,) = deal_hands(pile, SEATS, HAND_SIZE)
        hands = tuple(in_order(block) for block in blocks)
        self.events += (*deal_events(deal, dealer, hands), _turned_up(upcard))
        state = State(
            house=house,
            deal=deal,
            dealer=dealer,
            chips=chips,
            phase=Phase.SWAPPING,
            hands=hands,
            upcard=upcard,
        )
        return self._after_the_swap(state) if upcard is SWAP_CARD else state

    def swap(self, state: State, answers: Sequence[Answer]) -> State:
        swapper = next((seat for seat, answer in enumerate(answers) if answer.swaps), None)
        if swapper is None:
            self.events.append(Event(vocabulary.NOT_SWAPPED, texts.NOBODY_SWAPS))
            return self._after_the_swap(state)
        taken, hands = state.upcard, list(state.hands)
        hands[swapper] = after_swapping(hands[swapper], taken)
        self.events.append(_swapped(swapper, taken))
        swapped = replace(state, hands=tuple(hands), upcard=SWAP_CARD, taken=taken)
        return self._after_the_swap(swapped)

    def show(self, state: State, answers: Sequence[Answer]) -> State:
        shown = tuple(answer.arrangement for answer in answers)
        made = [[each for three in own if (each := identify(three))] for own in shown]
        played = list(rounds(made, state.dealer))
        chips = state.chips
        takings: list[dict[int, int]] = [{} for _ in range(SEATS)]
        for round_ in played:
            number, winner = round_.number, round_.winner
            before, chips = chips, collect(chips, winner, number)
            takings[winner][number] = chips[winner] - before[winner]
            self.events += [reports.showed(*each, number) for each in round_.shown.items()]
            self.events.append(reports.won_round(round_, before, chips))
        for seat, answer in enumerate(answers):
            if answer.stops:
                text = texts.OFFERS_TO_STOP(player=who(seat))
                self.events.append(Event(vocabulary.OFFERED_TO_STOP, text, seat))
        for seat in range(SEATS):
            change = chips[seat] - state.chips[seat]
            self.events.append(reports.scored(seat, made[seat], takings[seat], change))
        thrown = without(sum(state.hands, ()), (card for own in shown for card in sum(own, ())))
        state = replace(state, chips=chips, hands=((),) * SEATS, shown=shown, thrown=thrown)
        return self._end_deal(state, played[-1].winner, all(answer.stops for answer in answers))

    def _after_the_swap(self, state: State) -> State:
        if state.house.four_of_a_kind:
            fours = {seat: best_four_of_a_kind(hand) for seat, hand in enumerate(state.hands)}
            if holders := [seat for seat, four in fours.items() if four]:
                winner = max(holders, key=lambda seat: HEIGHT[fours[seat][0]])
                return self._win_outright(state, winner, fours[winner])
        return replace(state, phase=Phase.ARRANGING)

    def _win_outright(self, state: State, winner: Seat, four: Cards) -> State:
        chips = collect(state.chips, winner, FOUR_OF_A_KIND_STAKE)
        self.events += reports.won_outright(winner, four, state.chips, chips)
        return self._end_deal(replace(state, chips=chips), winner, all_stop=False)

    def _end_deal(self, state: State, next_dealer: Seat, all_stop: bool) -> State:
        state = replace(state, phase=Phase.OVER, answers=NO_ANSWERS)
        ending = _why_the_match_ends(state, all_stop)
        text = ending or texts.DEALS_NEXT(deal=state.deal, player=who(next_dealer))
        self.events.append(Event(DEAL_ENDED, text, next_dealer, amount=state.deal, end_state=state))
        if ending:
            return state
        pile = self._chance.shuffle(PACK, state.deal + 1)
        return self.deal(state.house, state.deal + 1, next_dealer, state.chips, pile)


def after_swapping(hand: Cards, upcard: Card) -> Cards:
    return in_order((*without(hand, (SWAP_CARD,)), upcard))


def _turned_up(upcard: Card) -> Event:
    text = texts.TURNED_UP(cards=spelled(upcard))
    movement = Movement(DECK, vocabulary.UPCARD, (upcard,))
    return Event(vocabulary.TURNED_UP, text, cards=(upcard,), movements=(movement,))


def _swapped(seat: Seat, taken: Card) -> Event:
    text = texts.SWAPS(player=who(seat), given=spelled(SWAP_CARD), cards=spelled(taken))
    movements = (
        Movement(vocabulary.UPCARD, hand_of(seat), (taken,)),
        Movement(hand_of(seat), vocabulary.UPCARD, (SWAP_CARD,)),
    )
    return Event(vocabulary.SWAPPED, text, seat, (taken,), movements=movements)


def _why_the_match_ends(state: State, all_stop: bool) -> str:
    """Empty if it goes on."""
    broke = tuple(who(seat) for seat, held in enumerate(state.chips) if held == 0)
    if len(broke) == 1:
        return texts.ONE_IS_BROKE(deal=state.deal, loser=broke[0])
    if broke:
        return texts.TWO_ARE_BROKE(deal=state.deal, losers=broke)
    if all_stop:
        return texts.ALL_STOP(deal=state.deal)
    return texts.WAS_THE_LAST(deal=state.deal) if state.deal == state.house.deals else ""
