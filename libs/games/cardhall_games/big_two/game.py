"""Big Two, fitted to the interface that every game shares."""

from collections.abc import Iterator
from random import Random

from msgspec import convert

from cardhall_games import texts as common
from cardhall_games.big_two import rules, texts, view
from cardhall_games.big_two.combinations import identify
from cardhall_games.big_two.dealing import begin_deal, deal_out
from cardhall_games.big_two.options import LABELS, OPTIONS
from cardhall_games.big_two.rules_in_play import rules_in_play
from cardhall_games.big_two.sampling import sample_state
from cardhall_games.big_two.state import HAND_SIZE, LONG_HAND_SIZE, HouseRules, State
from cardhall_games.big_two.texts import text
from cardhall_games.big_two.vocabulary import GLOSSARY, PASS, PLAY, VERBS
from cardhall_games.cards import Cards, spell
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup
from cardhall_games.game import Game, Layout, Question, Step, Verdict
from cardhall_games.moves import Move, Prompt, Seat
from cardhall_games.options import Options, OptionValue
from cardhall_games.situation import Situation
from cardhall_games.standings import Standings, places_by
from cardhall_games.views import Area, HandOrder, View

_PASS = Move(PASS)
_MOST_SEATS_FOR_ONE_PACK = 4


class BigTwo(Game[State]):
    id = "big-two"
    name = text("name", "Big Two")
    summary = text("summary", "Be the first to play all your cards.")
    aliases = ("big2",)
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

    def fit_options(self, seats: int, options: dict[str, OptionValue]) -> Options:
        needed = 1 if seats <= _MOST_SEATS_FOR_ONE_PACK else 2
        if int(options.setdefault("packs", needed)) < needed:
            raise BadSetup("BAD_OPTION_VALUE", texts.NEEDS_TWO_PACKS(seats=seats))
        return options

    def rules_in_play(self, seats: int, options: Options) -> tuple[str, ...]:
        return tuple(rules_in_play(seats, convert(options, HouseRules)))

    def pack(self, options: Options) -> Cards:
        return convert(options, HouseRules).pack

    def start(self, seats: int, options: Options, chance: Chance) -> Step[State]:
        house = convert(options, HouseRules)
        hands, undealt = deal_out(house, seats, chance.shuffle(house.pack, 1))
        return begin_deal(house, 1, chance.first_dealer(seats), (0,) * seats, hands, undealt)

    def start_from(self, layout: Layout, chance: Chance) -> Step[State]:
        totals = (0,) * len(layout.hands) if layout.totals is None else layout.totals
        house = convert(layout.options, HouseRules)
        if problem := _hands_problem(layout.hands, house) or _layout_problem(layout, totals):
            raise BadSetup("BAD_LAYOUT", problem)
        return begin_deal(house, 1, layout.dealer, totals, layout.hands, layout.stock)

    def answer(self, state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
        if move.verb == PASS:
            return rules.pass_turn(state, seat)
        return rules.play_cards(state, seat, move.cards, chance)

    def asked(self, state: State) -> frozenset[Seat]:
        return frozenset(() if state.turn is None else (state.turn,))

    def moves(self, state: State, seat: Seat) -> Iterator[Move]:
        for play in rules.legal_plays(state, seat):
            yield Move(PLAY, (play.cards,))
        if state.table and state.forced_guard(seat) is None:
            yield _PASS

    def timeout_move(self, state: State, seat: Seat) -> Move:
        if state.table and state.forced_guard(seat) is None:
            return _PASS
        guard = state.guard(seat)
        return Move.of(PLAY, state.hands[seat][0] if guard is None else guard)

    def suggested_move(self, state: State, seat: Seat) -> Move:
        moves = self.moves(state, seat)
        if state.table:
            return next(moves)
        lowest = state.hands[seat][0]
        return max(moves, key=lambda move: (lowest in move.cards, len(move.cards)))

    def standings(self, state: State) -> Standings:
        return Standings(places_by(state.totals), state.totals)

    def view(self, state: State) -> View:
        return view.public_view(state)

    def private_view(self, state: State, seat: Seat) -> Area:
        return view.private_view(state, seat)

    def prompt(self, state: State, seat: Seat) -> Prompt:
        return view.prompt(state, seat)

    def describe(self, state: State, seat: Seat, move: Move) -> str:
        play = identify(move.cards, state.house.ranking)
        return play.name if play else common.PASS

    def combination(self, state: State, seat: Seat, move: Move) -> str:
        play = identify(move.cards, state.house.ranking)
        return play.kind.id if play else ""

    def lists_all_moves(self, state: State, seat: Seat, verb: str) -> bool:
        return True

    def hand_orders(self, state: State, seat: Seat) -> tuple[HandOrder, ...]:
        return view.hand_orders(state, seat)

    def judge(self, question: Question) -> Verdict:
        ranking = convert(question.options, HouseRules).ranking
        play = identify(question.cards, ranking)
        kind = play.kind.id if play else None
        words = play.name if play else "no combination"
        if question.against is None:
            return Verdict({"kind": kind}, words)
        table = identify(question.against, ranking)
        if table is None:
            shown = spell(question.against) or "nothing"
            raise BadSetup("BAD_QUESTION", f"{shown} is no play, so there is nothing to beat")
        beats = play is not None and play.beats(table)
        words += f": {'beats' if beats else 'does not beat'} {spell(table.cards)} ({table.name})"
        return Verdict({"kind": kind, "beats": beats}, words)

    def sample(self, situation: Situation, rng: Random) -> State:
        return sample_state(situation, rng)

    def all_cards(self, state: State) -> Cards:
        return sum(state.hands, state.undealt + state.table + state.spent)


def _hands_problem(hands: tuple[Cards, ...], house: HouseRules) -> str:
    rule, sizes = f"each player is dealt {HAND_SIZE} cards", [HAND_SIZE] * len(hands)
    if house.shares_out_the_pack(len(hands)):
        # The spare either joins the pack's lowest card, or is that card.
        lowest = house.ranking.in_order(house.pack)[0]
        rule = f"each player is dealt {LONG_HAND_SIZE} cards, but the holder of {lowest} one more"
        if not any(lowest in hand for hand in hands):
            return f"deal_all deals the whole pack, and nobody has {lowest}"
        sizes = [LONG_HAND_SIZE + (lowest in hand) for hand in hands]
    for seat, (hand, size) in enumerate(zip(hands, sizes, strict=True)):
        if len(hand) != size:
            return f"{rule}, and seat {seat} has {len(hand)}"
    return ""


def _layout_problem(layout: Layout, totals: tuple[int, ...]) -> str:
    if min(totals) < 0:
        return f"a total is 0 or more points, not {min(totals)}"
    if layout.upcard is not None:
        return "Big Two turns no card up: leave out the upcard"
    if layout.round != 1:
        return "Big Two has no rounds: leave out the round"
    return ""
