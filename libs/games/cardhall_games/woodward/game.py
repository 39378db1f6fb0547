"""Woodward Special, as the platform sees it."""

from collections.abc import Iterator
from random import Random

from cardhall_games.cards import Cards, spell
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup
from cardhall_games.game import Game, Layout, Question, Step, Verdict
from cardhall_games.moves import Move, Prompt, Seat
from cardhall_games.options import Flag, Number, Options
from cardhall_games.situation import Situation
from cardhall_games.standings import Standings, places_by
from cardhall_games.views import Area, View
from cardhall_games.woodward import choices, rounds, rules, sampling, view
from cardhall_games.woodward.contracts import CONTRACTS, cards_missing, find_contract
from cardhall_games.woodward.melds import TWO_PACKS, points
from cardhall_games.woodward.rounds import counted
from cardhall_games.woodward.state import LAST_ROUND, State
from cardhall_games.woodward.vocabulary import CENTS, GLOSSARY, VERBS, Phase

_MOST_CENTS = 10_000


class Woodward(Game[State]):
    id = "woodward"
    name = "Woodward Special"
    summary = "A contract rummy of five rounds, with wild 2s, played for small change."
    seats = range(2, 9)
    default_seats = 4
    total_unit = "points"
    lowest_wins = True
    options = (
        Flag("buy_before_laying_down", "Anyone may buy, not only those who have laid down."),
        Number("main_stake", "Cents that each player puts in the main pot.", 25, 0, _MOST_CENTS),
        Number("round_ante", "Cents that each player pays before a round.", 5, 0, _MOST_CENTS),
        Number("buy_price", "Cents that it costs to buy a discard.", 5, 0, _MOST_CENTS),
    )
    verbs = VERBS
    glossary = GLOSSARY
    state_type = State

    def pack(self, options: Options) -> Cards:
        return TWO_PACKS

    def start(self, seats: int, options: Options, chance: Chance) -> Step[State]:
        return rounds.start(seats, options, chance)

    def start_from(self, layout: Layout, chance: Chance) -> Step[State]:
        return rounds.start_from(layout)

    def answer(self, state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
        return rules.answer(state, seat, move, chance)

    def asked(self, state: State) -> frozenset[Seat]:
        if state.phase is Phase.OVER:
            return frozenset()
        return frozenset(state.undecided or (state.turn,))

    def moves(self, state: State, seat: Seat) -> Iterator[Move]:
        return choices.moves(state, seat)

    def timeout_move(self, state: State, seat: Seat) -> Move:
        return choices.timeout_move(state, seat)

    def suggested_move(self, state: State, seat: Seat) -> Move:
        return choices.suggested_move(state, seat)

    def standings(self, state: State) -> Standings:
        totals = tuple(player.total for player in state.players)
        cents = tuple(player.cents for player in state.players)
        return Standings(places_by(totals), totals, {CENTS: cents})

    def view(self, state: State) -> View:
        return view.public_view(state)

    def private_view(self, state: State, seat: Seat) -> Area:
        return view.private_view(state, seat)

    def prompt(self, state: State, seat: Seat) -> Prompt:
        return choices.prompt(state, seat)

    def describe(self, state: State, seat: Seat, move: Move) -> str:
        return choices.describe(state, seat, move)

    def judge(self, question: Question) -> Verdict:
        if question.against is not None:
            raise BadSetup("BAD_QUESTION", f"no hand beats another in {self.name}: drop against")
        if question.round not in CONTRACTS:
            message = f"round must be from 1 to {LAST_ROUND}, not {question.round}"
            raise BadSetup("BAD_QUESTION", message)
        contract, score = CONTRACTS[question.round], points(question.cards)
        named = f"round {question.round}'s contract, {contract}"
        if melds := find_contract(question.cards, contract):
            finding = f"holds {named}: {' / '.join(map(spell, melds))}"
        else:
            finding = f"{counted(cards_missing(question.cards, contract), 'card')} short of {named}"
        text = f"{counted(score, 'point')} if caught; {finding}"
        return Verdict({"points": score, "contract": melds is not None}, text)

    def sample(self, situation: Situation, rng: Random) -> State:
        return sampling.sample(situation, rng)

    def all_cards(self, state: State) -> Cards:
        held = [card for player in state.players for card in player.hand]
        laid = [card for meld in state.melds for card in meld.cards]
        return (*held, *laid, *state.stock, *state.pile)

    def all_money(self, state: State) -> int:
        return state.main_pot + state.round_pot + sum(player.cents for player in state.players)
