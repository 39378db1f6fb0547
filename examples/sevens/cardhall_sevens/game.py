"""Sevens, fitted to the interface that the engine and the clients use."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from types import MappingProxyType

from cardhall_games import texts as common
from cardhall_games.cards import PACK, SUITS, Card, Cards, without
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup
from cardhall_games.game import Game, Glossary, Layout, Question, Step, Verdict
from cardhall_games.moves import Choice, Move, Prompt, Seat, Verb
from cardhall_games.options import Flag, Options
from cardhall_games.situation import Situation
from cardhall_games.standings import Standings, places_by
from cardhall_games.views import HAND, TOTAL, Area, Counter, View, Zone
from cardhall_sevens import rules, texts
from cardhall_sevens.rules import ROW, Reason, State
from cardhall_sevens.texts import text


class Sevens(Game[State]):
    id = "sevens"
    name = text("name", "Sevens")
    summary = text(
        "summary", "Build each suit outwards from its seven, and be the first with no cards."
    )
    aliases = ("fan tan",)
    seats = range(3, 7)
    default_seats = 4
    total_unit = "points"
    lowest_wins = True
    state_type = State
    reports_movements = True
    options = (Flag("pips", text("option.pips", "a card left scores its rank")),)
    labels = MappingProxyType({"pips": text("label.pips", "Count pips")})
    verbs = (
        Verb(
            name="play",
            meaning=text("verb.play", "lay a card"),
            example="play 7H",
            key="l",
            max_groups=1,
            implied=True,
        ),
        Verb(
            name="pass",
            meaning=text("verb.pass", "lay nothing"),
            example="pass",
            key="p",
            declines=True,
        ),
    )
    glossary = Glossary(
        phases={"playing": "Cards are being laid.", "over": "A hand is empty."},
        zones={ROW: "The cards of one suit laid so far."},
        counters={},
        events={"played": "A seat laid a card.", "passed": "A seat had nothing that fits."},
        reasons={
            Reason.DOES_NOT_FIT: "The play is not one seven, or one card next in a row.",
            Reason.MUST_PLAY: "A seat passed with a card that fits.",
        },
    )

    def pack(self, options: Options) -> Cards:
        return PACK

    def start(self, seats: int, options: Options, chance: Chance) -> Step[State]:
        hands = _share_out(chance.shuffle(PACK, deal=1), _hand_sizes(seats))
        return rules.begin(hands, chance.first_dealer(seats), pips=bool(options["pips"]))

    def start_from(self, layout: Layout, chance: Chance) -> Step[State]:
        sizes = _hand_sizes(len(layout.hands))
        if [len(hand) for hand in layout.hands] != sizes:
            raise BadSetup("BAD_LAYOUT", f"the hands must have {sizes} cards")
        if any(layout.totals or ()) or layout.round != 1:
            raise BadSetup("BAD_LAYOUT", "a match is one deal, so it has no totals or round")
        return rules.begin(layout.hands, layout.dealer, pips=bool(layout.options["pips"]))

    def answer(self, state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
        if move.verb == "pass":
            return rules.pass_turn(state, seat)
        return rules.play(state, seat, move.cards)

    def asked(self, state: State) -> frozenset[Seat]:
        return frozenset() if state.is_over else frozenset({state.turn})

    def moves(self, state: State, seat: Seat) -> Iterator[Move]:
        yield from [Move.of("play", card) for card in rules.playable(state, seat)] or [Move("pass")]

    def timeout_move(self, state: State, seat: Seat) -> Move:
        return next(self.moves(state, seat))

    def suggested_move(self, state: State, seat: Seat) -> Move:
        return self.timeout_move(state, seat)

    def standings(self, state: State) -> Standings:
        totals = rules.totals(state)
        return Standings(places_by(totals), totals)

    def view(self, state: State) -> View:
        rows = tuple(
            Zone(ROW, texts.ROW(suit=common.SUIT[suit]), row, number=rules.row_number(suit))
            for suit in SUITS
            if (row := tuple(card for card in state.laid if card.suit is suit))
        )
        seats = tuple(
            Area(
                (Zone(HAND, texts.CARDS, hidden=len(hand)),),
                (Counter(TOTAL, common.POINTS, total),),
            )
            for hand, total in zip(state.hands, rules.totals(state), strict=True)
        )
        return View(1, state.dealer, "over" if state.is_over else "playing", Area(rows), seats)

    def private_view(self, state: State, seat: Seat) -> Area:
        return Area((Zone(HAND, common.YOUR_HAND, state.hands[seat]),))

    def prompt(self, state: State, seat: Seat) -> Prompt:
        if not rules.playable(state, seat):
            return Prompt(texts.ASK_TO_PASS, (Choice("pass", common.PASS),))
        play = Choice("play", texts.PLAY, min_cards=1, max_cards=1)
        return Prompt(texts.ASK_TO_PLAY, (play,))

    def describe(self, state: State, seat: Seat, move: Move) -> str:
        return texts.PLAY_CARD(card=common.spelled(move.cards)) if move.cards else common.PASS

    def lists_all_moves(self, state: State, seat: Seat, verb: str) -> bool:
        return True

    def judge(self, question: Question) -> Verdict:
        points = rules.points(question.cards, pips=bool(question.options["pips"]))
        return Verdict({"points": points}, f"Left in a hand, these cards score {points}.")

    def sample(self, situation: Situation, rng: Random) -> State:
        """Any split of the unseen cards. A searching bot would also want passes accounted for."""
        view, me = situation.view, situation.seat
        laid = tuple(card for row in view.middle.zones for card in row.cards)
        unseen = list(without(PACK, laid + situation.hand))
        rng.shuffle(unseen)
        sizes = [0 if seat == me else area.zones[0].hidden for seat, area in enumerate(view.seats)]
        hands = tuple(rules.in_order(hand) or situation.hand for hand in _share_out(unseen, sizes))
        return State(bool(situation.options["pips"]), view.dealer, me, hands, laid)

    def all_cards(self, state: State) -> Cards:
        return sum(state.hands, state.laid)


def _hand_sizes(seats: int) -> list[int]:
    return [len(PACK[seat::seats]) for seat in range(seats)]


def _share_out(pile: Sequence[Card], sizes: list[int]) -> tuple[Cards, ...]:
    from_the_top = iter(pile)
    return tuple(tuple(islice(from_the_top, size)) for size in sizes)


GAME = Sevens()
