"""EnD320 behind the interface that every game shares."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from cardhall_games.cards import Cards
from cardhall_games.chance import Chance
from cardhall_games.end320 import choices, dealing, rules, sampling, texts, view, vocabulary
from cardhall_games.end320.end_hand import best_end_hand
from cardhall_games.end320.house_rules import OPTIONS, SEATS, HouseRules
from cardhall_games.end320.state import State
from cardhall_games.end320.texts import text
from cardhall_games.errors import BadSetup
from cardhall_games.game import Game, Layout, Question, Step, Verdict
from cardhall_games.moves import Move, Prompt, Seat
from cardhall_games.options import Options, OptionValue
from cardhall_games.situation import Situation
from cardhall_games.standings import Standings
from cardhall_games.views import Area, HandOrder, View


class EnD320(Game[State]):
    id = "end320"
    name = text("name", "EnD320")
    summary = text("summary", "Bet, improve six cards over three rounds, and show the most points.")
    seats = SEATS
    default_seats = 4
    total_unit = "chips"
    lowest_wins = False
    options = OPTIONS
    verbs = (*vocabulary.BETTING_VERBS, *vocabulary.DISCARD_VERBS)
    glossary = vocabulary.GLOSSARY
    labels = vocabulary.LABELS
    state_type = State
    reports_movements = True

    def fit_options(self, seats: int, options: dict[str, OptionValue]) -> Options:
        chosen = HouseRules.of(options)
        if chosen.ante > chosen.chips:
            message = texts.ANTE_TOO_HIGH(chips=chosen.chips, ante=chosen.ante)
            raise BadSetup("BAD_OPTION_VALUE", message)
        return options

    def pack(self, options: Options) -> Cards:
        return HouseRules.of(options).pack

    def start(self, seats: int, options: Options, chance: Chance) -> Step[State]:
        return rules.begin(dealing.deal_first(HouseRules.of(options), seats, chance), chance)

    def start_from(self, layout: Layout, chance: Chance) -> Step[State]:
        return rules.begin(dealing.deal_as_laid_out(layout), chance)

    def answer(self, state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
        return rules.answer(state, seat, move, chance)

    def asked(self, state: State) -> frozenset[Seat]:
        return frozenset(() if state.is_paid_out else (state.turn,))

    def moves(self, state: State, seat: Seat) -> Iterator[Move]:
        return choices.moves(state, seat)

    def timeout_move(self, state: State, seat: Seat) -> Move:
        return choices.timeout_move(state, seat)

    def suggested_move(self, state: State, seat: Seat) -> Move:
        return choices.suggested_move(state, seat)

    def standings(self, state: State) -> Standings:
        return rules.standings(state)

    def view(self, state: State) -> View:
        return view.public_view(state)

    def private_view(self, state: State, seat: Seat) -> Area:
        return view.private_view(state, seat)

    def prompt(self, state: State, seat: Seat) -> Prompt:
        return choices.prompt(state, seat)

    def describe(self, state: State, seat: Seat, move: Move) -> str:
        return choices.describe(state, seat, move)

    def lists_all_moves(self, state: State, seat: Seat, verb: str) -> bool:
        return verb not in (vocabulary.RAISE.name, vocabulary.DISCARD.name)

    def is_grave(self, state: State, seat: Seat, move: Move) -> bool:
        return choices.is_grave(state, seat, move)

    def hand_orders(self, state: State, seat: Seat) -> tuple[HandOrder, ...]:
        return view.hand_orders(state.hands[seat])

    def judge(self, question: Question) -> Verdict:
        if question.against is not None:
            message = "EnD320 has no play to beat: leave out against, and judge each hand by itself"
            raise BadSetup("BAD_QUESTION", message)
        best = best_end_hand(question.cards, HouseRules.of(question.options))
        facts: dict[str, str | int | bool | None] = {"points": best.points, "counted": best.counted}
        return Verdict(facts, f"{best.name}, before the add-on card")

    def sample(self, situation: Situation, rng: Random) -> State:
        return sampling.sample(situation, rng)

    def all_cards(self, state: State) -> Cards:
        return tuple(chain(*state.hands, state.stock, state.pile))

    def all_money(self, state: State) -> int:
        return sum(state.chips) + state.betting.pot
