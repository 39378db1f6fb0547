"""Runs a deal: the shuffle, the swap, the showing, and the start of the next deal."""

from collections.abc import Sequence

from msgspec.structs import replace

from cardhall_games.cards import PACK, Card, Cards, spell, without
from cardhall_games.chance import Chance, deal_hands
from cardhall_games.events import DEAL_ENDED, SCORED, Event, deal_started, dealt, who
from cardhall_games.moves import Seat
from cardhall_games.ramchi import vocabulary
from cardhall_games.ramchi.combinations import HEIGHT, best_four_of_a_kind, identify, in_order
from cardhall_games.ramchi.showing import Round, collect, rounds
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
        self.events += (
            deal_started(deal, dealer),
            *(dealt(seat, hand) for seat, hand in enumerate(hands)),
            Event(vocabulary.TURNED_UP, f"{upcard} lies face up.", cards=(upcard,)),
        )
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
            self.events.append(Event(vocabulary.NOT_SWAPPED, "Nobody swaps."))
            return self._after_the_swap(state)
        taken, hands = state.upcard, list(state.hands)
        hands[swapper] = after_swapping(hands[swapper], taken)
        text = f"{who(swapper)} swaps {SWAP_CARD} for {taken}."
        self.events.append(Event(vocabulary.SWAPPED, text, swapper, (taken,)))
        swapped = replace(state, hands=tuple(hands), upcard=SWAP_CARD, taken=taken)
        return self._after_the_swap(swapped)

    def show(self, state: State, answers: Sequence[Answer]) -> State:
        shown = tuple(answer.arrangement for answer in answers)
        made = [[each for three in own if (each := identify(three))] for own in shown]
        played = list(rounds(made, state.dealer))
        chips = state.chips
        for round_ in played:
            chips = self._play_round(round_, chips)
        for seat, answer in enumerate(answers):
            if answer.stops:
                text = f"{who(seat)} offers to stop."
                self.events.append(Event(vocabulary.OFFERED_TO_STOP, text, seat))
        for seat in range(SEATS):
            won = [round_.number for round_ in played if round_.winner == seat]
            change = chips[seat] - state.chips[seat]
            self._score(seat, f"wins {_rounds(won)}", change, sum(shown[seat], ()))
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
        name = f"four {four[0].rank.plural}"
        text = f"{who(winner)} shows {spell(four)}, and wins the deal outright."
        won = chips[winner] - state.chips[winner]
        self.events.append(Event(vocabulary.FOUR_OF_A_KIND, text, winner, four, won))
        for seat in range(SEATS):
            why, shown = (f"holds {name}", four) if seat == winner else (f"pays for {name}", ())
            self._score(seat, why, chips[seat] - state.chips[seat], shown)
        return self._end_deal(replace(state, chips=chips), winner, all_stop=False)

    def _play_round(self, round_: Round, chips: tuple[int, ...]) -> tuple[int, ...]:
        number, winner = round_.number, round_.winner
        for seat, made in round_.shown.items():
            text = f"{who(seat)} shows {spell(made.cards)} ({made.name})."
            self.events.append(Event(vocabulary.SHOWED, text, seat, made.cards, target=number))
        after = collect(chips, winner, number)
        won, best = after[winner] - chips[winner], round_.shown[winner]
        tied = sum(made.strength == best.strength for made in round_.shown.values()) > 1
        how = " as the first of equals" if tied else ""
        text = f"{who(winner)} wins round {number}{how}, and takes {_chips(won)}."
        self.events.append(Event(vocabulary.WON_ROUND, text, winner, best.cards, won, number))
        return after

    def _score(self, seat: Seat, why: str, change: int, shown: Cards) -> None:
        result = f"{'up' if change > 0 else 'down'} {_chips(abs(change))}" if change else "even"
        self.events.append(Event(SCORED, f"{who(seat)} {why}: {result}.", seat, shown, change))

    def _end_deal(self, state: State, next_dealer: Seat, all_stop: bool) -> State:
        ending = _why_the_match_ends(state, all_stop)
        text = f"Deal {state.deal} is over, and {ending or f'{who(next_dealer)} deals next'}."
        self.events.append(Event(DEAL_ENDED, text, next_dealer, amount=state.deal))
        if ending:
            return replace(state, phase=Phase.OVER, answers=NO_ANSWERS)
        pile = self._chance.shuffle(PACK, state.deal + 1)
        return self.deal(state.house, state.deal + 1, next_dealer, state.chips, pile)


def after_swapping(hand: Cards, upcard: Card) -> Cards:
    return in_order((*without(hand, (SWAP_CARD,)), upcard))


def _why_the_match_ends(state: State, all_stop: bool) -> str:
    if broke := [who(seat) for seat, held in enumerate(state.chips) if held == 0]:
        return f"{' and '.join(broke)} {'has' if len(broke) == 1 else 'have'} no chips left"
    if all_stop:
        return "all three have offered to stop"
    return "it was the last" if state.deal == state.house.deals else ""


def _rounds(numbers: list[int]) -> str:
    if len(numbers) <= 1:
        return f"round {numbers[0]}" if numbers else "no round"
    return f"rounds {', '.join(map(str, numbers[:-1]))} and {numbers[-1]}"


def _chips(count: int) -> str:
    return "1 chip" if count == 1 else f"{count} chips"
