"""Khanhoo, fitted to the interface that every game has."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from msgspec import convert

from cardhall_games.cards import Cards, spell
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup
from cardhall_games.game import Game, Layout, Question, Step, Verdict
from cardhall_games.khanhoo import choices, deals, prompts, rules, sampling, view, vocabulary
from cardhall_games.khanhoo.hands import Arrangement, best_arrangement, full_arrangement
from cardhall_games.khanhoo.pack import PACK
from cardhall_games.khanhoo.state import HouseRules, State
from cardhall_games.khanhoo.texts import text
from cardhall_games.moves import Choice, Move, Prompt, Seat
from cardhall_games.options import Options
from cardhall_games.picking import Missing
from cardhall_games.situation import Situation
from cardhall_games.standings import Standings, places_by
from cardhall_games.views import Area, HandOrder, View


class Khanhoo(Game[State]):
    id = "khanhoo"
    name = text("name", "Khanhoo")
    summary = text(
        "summary",
        "Draw, discard and bump to arrange fifteen cards into melds. First to 50 points wins.",
    )
    aliases = ("kanhu",)
    seats = range(2, 5)
    default_seats = 3
    total_unit = "points"
    lowest_wins = False
    options = vocabulary.OPTIONS
    verbs = vocabulary.VERBS
    glossary = vocabulary.GLOSSARY
    labels = vocabulary.LABELS
    state_type = State
    reports_movements = True

    def pack(self, options: Options) -> Cards:
        return PACK

    def start(self, seats: int, options: Options, chance: Chance) -> Step[State]:
        dealer = chance.first_dealer(seats)
        return deals.shuffled_deal(convert(options, HouseRules), 1, dealer, (0,) * seats, chance)

    def start_from(self, layout: Layout, chance: Chance) -> Step[State]:
        return deals.made_up_deal(convert(layout.options, HouseRules), layout)

    def answer(self, state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
        return rules.answer(state, seat, move, chance)

    def asked(self, state: State) -> frozenset[Seat]:
        return rules.asked(state)

    def moves(self, state: State, seat: Seat) -> Iterator[Move]:
        return choices.legal_moves(state, seat)

    def timeout_move(self, state: State, seat: Seat) -> Move:
        return choices.timeout_move(state, seat)

    def suggested_move(self, state: State, seat: Seat) -> Move:
        return choices.suggested_move(state, seat)

    def standings(self, state: State) -> Standings:
        return Standings(places_by([-total for total in state.totals]), state.totals)

    def view(self, state: State) -> View:
        return view.public_view(state)

    def private_view(self, state: State, seat: Seat) -> Area:
        return view.private_view(state, seat)

    def prompt(self, state: State, seat: Seat) -> Prompt:
        return prompts.prompt(state, seat)

    def describe(self, state: State, seat: Seat, move: Move) -> str:
        return prompts.describe(state, seat, move)

    def lists_all_moves(self, state: State, seat: Seat, verb: str) -> bool:
        return True

    def missing(self, state: State, seat: Seat, choice: Choice, partial: Move) -> Missing | None:
        if choice.verb == vocabulary.BUMP:
            return prompts.missing_from_bump(state, seat, partial.cards)
        return super().missing(state, seat, choice, partial)

    def combination(self, state: State, seat: Seat, move: Move) -> str:
        is_bump = move.verb == vocabulary.BUMP
        return rules.meld_claimed(state, seat, move.cards).kind.id if is_bump else ""

    def hand_orders(self, state: State, seat: Seat) -> tuple[HandOrder, ...]:
        return view.hand_orders(state, seat)

    def judge(self, question: Question) -> Verdict:
        if question.against is not None:
            message = "Khanhoo hands are scored, not compared: leave out the cards to beat"
            raise BadSetup("BAD_QUESTION", message)
        best = best_arrangement(question.cards)
        full = full_arrangement(question.cards) if best.loose else best
        words = f"{_explain(best)}."
        if best.loose:
            words += f" Loose: {spell(best.loose)}."
            words += f" With every card in a meld, {_explain(full)}." if full else ""
        else:
            words += " Every card is in a meld."
        return Verdict({"points": best.points, "out_points": full.points if full else None}, words)

    def sample(self, situation: Situation, rng: Random) -> State:
        return sampling.deal_unseen(situation, sampling.recall(situation), rng)

    def all_cards(self, state: State) -> Cards:
        return tuple(chain(*state.hands, *chain(*state.face_up), state.stock, state.pile))


def _explain(arrangement: Arrangement) -> str:
    points = "1 point" if arrangement.points == 1 else f"{arrangement.points} points"
    return f"{points}: {', '.join(meld.text for meld in arrangement.melds) or 'no melds'}"
