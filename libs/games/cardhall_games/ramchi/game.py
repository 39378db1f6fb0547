"""Ramchi, fitted to the interface that every game shares."""

from collections.abc import Iterator
from random import Random

from msgspec import convert
from msgspec.structs import replace

from cardhall_games.cards import PACK, Cards, Rank, spell
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup
from cardhall_games.game import Game, Layout, Question, Step, Verdict
from cardhall_games.moves import Choice, Move, Prompt, Seat
from cardhall_games.options import Options
from cardhall_games.picking import Missing
from cardhall_games.ramchi import rules, view
from cardhall_games.ramchi.arrangements import greedy, plain_arrangements
from cardhall_games.ramchi.combinations import combinations_in, identify
from cardhall_games.ramchi.deal import DealRunner
from cardhall_games.ramchi.sampling import sample_state
from cardhall_games.ramchi.state import HAND_SIZE, SEATS, SWAP_CARD, HouseRules, Phase, State
from cardhall_games.ramchi.texts import text
from cardhall_games.ramchi.vocabulary import (
    ARRANGE,
    GLOSSARY,
    LABELS,
    OPTIONS,
    PASS,
    STOP,
    SWAP,
    VERBS,
)
from cardhall_games.situation import Situation
from cardhall_games.standings import Standings, places_by
from cardhall_games.views import Area, HandOrder, View


class Ramchi(Game[State]):
    id = "ramchi"
    name = text("name", "Ramchi")
    summary = text("summary", "Split 17 cards into three-card combinations that beat the others'.")
    seats = range(SEATS, SEATS + 1)
    default_seats = SEATS
    total_unit = "chips"
    lowest_wins = False
    options = OPTIONS
    verbs = VERBS
    glossary = GLOSSARY
    labels = LABELS
    state_type = State
    reports_movements = True

    def pack(self, options: Options) -> Cards:
        return PACK

    def start(self, seats: int, options: Options, chance: Chance) -> Step[State]:
        return _first_deal(
            options, chance.first_dealer(seats), None, chance.shuffle(PACK, 1), chance
        )

    def start_from(self, layout: Layout, chance: Chance) -> Step[State]:
        if problem := _layout_problem(layout):
            raise BadSetup("BAD_LAYOUT", problem)
        last = layout.stock[-1] if layout.upcard is None else layout.upcard
        pile = (*sum(layout.hands, ()), last)
        return _first_deal(layout.options, layout.dealer, layout.totals, pile, chance)

    def answer(self, state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
        return rules.take_answer(state, seat, move, chance)

    def asked(self, state: State) -> frozenset[Seat]:
        if state.phase is Phase.OVER:
            return frozenset()
        return frozenset(seat for seat, answer in enumerate(state.answers) if answer is None)

    def moves(self, state: State, seat: Seat) -> Iterator[Move]:
        if state.phase is Phase.SWAPPING:
            if SWAP_CARD in state.hands[seat]:
                yield Move(SWAP)
            yield Move(PASS)
            return
        arrangements = [Move(ARRANGE, each) for each in plain_arrangements(state.hands[seat])]
        yield from arrangements
        yield replace(arrangements[0], modifier=STOP)

    def timeout_move(self, state: State, seat: Seat) -> Move:
        if state.phase is Phase.SWAPPING:
            return Move(PASS)
        return Move(ARRANGE, greedy(combinations_in(state.hands[seat])))

    def suggested_move(self, state: State, seat: Seat) -> Move:
        hand = state.hands[seat]
        if state.phase is Phase.SWAPPING and SWAP_CARD in hand:
            twos = sum(card.rank is Rank.TWO for card in hand)
            return Move(PASS if twos >= 3 else SWAP)
        return self.timeout_move(state, seat)

    def among_people(self, move: Move) -> Move:
        """Bots offer to stop, so that the people decide when the match ends."""
        return replace(move, modifier=STOP) if move.verb == ARRANGE else move

    def standings(self, state: State) -> Standings:
        return Standings(places_by([-held for held in state.chips]), state.chips)

    def view(self, state: State) -> View:
        return view.public_view(state)

    def private_view(self, state: State, seat: Seat) -> Area:
        return view.private_view(state, seat)

    def prompt(self, state: State, seat: Seat) -> Prompt:
        return view.prompt(state, seat)

    def describe(self, state: State, seat: Seat, move: Move) -> str:
        return view.describe(state, move)

    def missing(self, state: State, seat: Seat, choice: Choice, partial: Move) -> Missing | None:
        return rules.missing(state.hands[seat], choice, partial)

    def combination(self, state: State, seat: Seat, move: Move) -> str:
        made = identify(move.cards)
        return made.kind.id if made else ""

    def is_grave(self, state: State, seat: Seat, move: Move) -> bool:
        """Bots always offer to stop, so a person's offer may end the match at once."""
        return move.modifier == STOP

    def hand_orders(self, state: State, seat: Seat) -> tuple[HandOrder, ...]:
        return view.hand_orders(state.hands[seat])

    def judge(self, question: Question) -> Verdict:
        made = identify(question.cards)
        facts: dict[str, str | int | bool | None] = {"kind": made.kind.id if made else None}
        words = made.name if made else "no combination"
        if question.against is not None:
            other = identify(question.against)
            if other is None:
                message = f"{spell(question.against) or 'nothing'} is no combination to beat"
                raise BadSetup("BAD_QUESTION", message)
            facts["beats"] = made is not None and made.beats(other)
            outcome = "beats" if facts["beats"] else "does not beat"
            words += f": {outcome} {spell(other.cards)} ({other.name})"
        return Verdict(facts, words)

    def sample(self, situation: Situation, rng: Random) -> State:
        return sample_state(situation, rng)

    def all_cards(self, state: State) -> Cards:
        shown = [three for arrangement in state.shown for three in arrangement]
        return sum((*state.hands, *shown, state.thrown), (state.upcard,))

    def all_money(self, state: State) -> int:
        return sum(state.chips)


def _first_deal(
    options: Options, dealer: Seat, chips: tuple[int, ...] | None, pile: Cards, chance: Chance
) -> Step[State]:
    house, runner = convert(options, HouseRules), DealRunner(chance)
    state = runner.deal(house, 1, dealer, chips or (house.chips,) * SEATS, pile)
    return Step(state, tuple(runner.events))


def _layout_problem(layout: Layout) -> str:
    sizes = [len(hand) for hand in layout.hands]
    if sizes != [HAND_SIZE] * SEATS:
        return f"three players are dealt {HAND_SIZE} cards each, not {', '.join(map(str, sizes))}"
    if layout.totals and min(layout.totals) < 1:
        return "the match ends when someone has no chips: give each seat at least 1 chip"
    if layout.round != 1:
        return "a deal of Ramchi starts at round 1: leave out the round"
    return ""
