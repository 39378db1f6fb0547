"""Woodward Special, as the platform sees it."""

from collections.abc import Iterator
from random import Random

from cardhall_games.cards import Cards, spell
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup, IllegalMove
from cardhall_games.game import Game, Layout, Question, Step, Verdict
from cardhall_games.moves import Choice, Move, Prompt, Seat
from cardhall_games.options import Options
from cardhall_games.picking import Missing, Pickable
from cardhall_games.situation import Situation
from cardhall_games.standings import Standings, places_by
from cardhall_games.texts import spelled
from cardhall_games.views import Area, HandOrder, View
from cardhall_games.woodward import choices, picking, rounds, rules, sampling, texts, view
from cardhall_games.woodward.contracts import CONTRACTS, cards_missing, find_contract, usable_cards
from cardhall_games.woodward.melds import TWO_PACKS, points, wilds_last
from cardhall_games.woodward.state import LAST_ROUND, State
from cardhall_games.woodward.texts import text
from cardhall_games.woodward.vocabulary import (
    ADD,
    CENTS,
    GLOSSARY,
    LABELS,
    LAY,
    OPTIONS,
    VERBS,
    Phase,
    Reason,
)


class Woodward(Game[State]):
    id = "woodward"
    name = text("name", "Woodward Special")
    summary = text(
        "summary", "A contract rummy of five rounds, with wild 2s, played for small change."
    )
    seats = range(2, 9)
    default_seats = 4
    total_unit = "points"
    lowest_wins = True
    options = OPTIONS
    verbs = VERBS
    glossary = GLOSSARY
    labels = LABELS
    state_type = State
    reports_movements = True

    def pack(self, options: Options) -> Cards:
        return TWO_PACKS

    def start(self, seats: int, options: Options, chance: Chance) -> Step[State]:
        return rounds.start(seats, options, chance)

    def start_from(self, layout: Layout, chance: Chance) -> Step[State]:
        return rounds.start_from(layout)

    def answer(self, state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
        return rules.answer(state, seat, move, chance)

    def asked(self, state: State) -> frozenset[Seat]:
        if state.phase in (Phase.SCORED, Phase.OVER):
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

    def lists_all_moves(self, state: State, seat: Seat, verb: str) -> bool:
        return verb != LAY

    def pickable(self, state: State, seat: Seat, choice: Choice) -> Pickable:
        if choice.verb == LAY:
            return Pickable(wilds_last(usable_cards(state.players[seat].hand, state.contract)), ())
        # Any card may be added with an end named, though only a wild on a run needs one.
        modifiers = self.verb(choice.verb).modifiers
        return Pickable(super().pickable(state, seat, choice).cards, modifiers)

    def missing(self, state: State, seat: Seat, choice: Choice, partial: Move) -> Missing | None:
        if choice.verb == LAY:
            return picking.missing_from_lay(
                state.players[seat].hand, state.contract, partial.groups
            )
        missing = super().missing(state, seat, choice, partial)
        if choice.verb == ADD and not (missing or partial.target) and len(partial.cards) == 1:
            raise IllegalMove(Reason.DOES_NOT_FIT, texts.FITS_NO_MELD(card=spelled(partial.cards)))
        return missing

    def hand_orders(self, state: State, seat: Seat) -> tuple[HandOrder, ...]:
        return view.hand_orders(state, seat)

    def judge(self, question: Question) -> Verdict:
        if question.against is not None:
            raise BadSetup("BAD_QUESTION", f"no hand beats another in {self.name}: drop against")
        if question.round not in CONTRACTS:
            message = f"round must be from 1 to {LAST_ROUND}, not {question.round}"
            raise BadSetup("BAD_QUESTION", message)
        contract, score = CONTRACTS[question.round], points(question.cards)
        named = f"round {question.round}'s contract, {contract.name}"
        if melds := find_contract(question.cards, contract):
            finding = f"holds {named}: {' / '.join(map(spell, melds))}"
        else:
            short = cards_missing(question.cards, contract)
            finding = f"{_counted(short, 'card')} short of {named}"
        words = f"{_counted(score, 'point')} if caught; {finding}"
        return Verdict({"points": score, "contract": melds is not None}, words)

    def sample(self, situation: Situation, rng: Random) -> State:
        return sampling.sample(situation, rng)

    def all_cards(self, state: State) -> Cards:
        held = [card for player in state.players for card in player.hand]
        laid = [card for meld in state.melds for card in meld.cards]
        return (*held, *laid, *state.stock, *state.pile)

    def all_money(self, state: State) -> int:
        return state.main_pot + state.round_pot + sum(player.cents for player in state.players)


def _counted(number: int, unit: str) -> str:
    return f"1 {unit}" if number == 1 else f"{number} {unit}s"
