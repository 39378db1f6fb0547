"""The one interface that every game fits. `cardhall_games.testing` holds a game to it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from inspect import getfile
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import Generic, TypeVar

from msgspec import Struct

from cardhall_games import texts
from cardhall_games.cards import Card, Cards
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup, CommonReason, IllegalMove
from cardhall_games.events import Event
from cardhall_games.moves import Choice, Move, Prompt, Seat, Verb, take_from
from cardhall_games.options import Option, Options, OptionValue, read_options
from cardhall_games.picking import Missing, Pickable, missing_among, missing_by_bounds, pickable_in
from cardhall_games.situation import Situation
from cardhall_games.standings import Standings
from cardhall_games.views import HAND, Area, HandOrder, View, by_suit
from cardhall_text.text import Text

State = TypeVar("State")


class Step(Struct, Generic[State], frozen=True):
    state: State
    events: tuple[Event, ...] = ()
    # A sealed answer that waits for others: no events, and nothing changes for any other viewer.
    held: bool = False


class Layout(Struct, frozen=True, kw_only=True):
    """A made-up first deal. Its cards are all in the pack; the game checks the rest."""

    options: Options
    dealer: Seat
    hands: tuple[Cards, ...]
    upcard: Card | None
    stock: Cards  # every other card of the pack, top first
    totals: tuple[int, ...] | None  # points or chips before the deal and its ante
    round: int = 1


class Question(Struct, frozen=True, kw_only=True):
    """A hand to judge. Its cards are all in the pack."""

    cards: Cards
    options: Options
    against: Cards | None = None
    round: int = 1


class Verdict(Struct, frozen=True):
    facts: dict[str, str | int | bool | None]
    text: str


class Glossary(Struct, frozen=True, kw_only=True):
    """What each name that a game puts on the wire means. The API reference is made from it."""

    phases: Mapping[str, str]
    zones: Mapping[str, str]
    counters: Mapping[str, str]
    events: Mapping[str, str]
    reasons: Mapping[str, str]
    statuses: Mapping[str, str] = {}
    facts: Mapping[str, str] = {}
    combinations: Mapping[str, str] = {}


class Game(ABC, Generic[State]):
    """A game's rules. `State` is a frozen msgspec Struct, and never leaves the engine."""

    id: str
    name: str
    summary: str
    aliases: tuple[str, ...] = ()
    rules_version: int = 1  # rises when the same seed and moves could end differently
    seats: range
    default_seats: int
    total_unit: str  # "points" or "chips"
    lowest_wins: bool
    options: tuple[Option, ...]
    verbs: tuple[Verb, ...]
    glossary: Glossary
    state_type: type[State]
    reports_movements: bool = False  # its events account for every card that changes place
    # What to call the game's options, their choices, its modifiers and its tallies, by name.
    labels: Mapping[str, str] = MappingProxyType({})

    # Setting up

    @property
    def folder(self) -> Path:
        """Where the module that defines the game is, with its `rules.md` and any `locales/`."""
        return Path(getfile(type(self))).parent

    @cached_property
    def rules_page(self) -> str:
        return self.folder.joinpath("rules.md").read_text(encoding="utf-8")

    def settle_options(self, seats: int, given: Mapping[str, object]) -> Options:
        """Every option's value for such a table. Raises BadSetup with what is allowed."""
        if seats not in self.seats:
            least, most = self.seats[0], self.seats[-1]
            if least == most:
                message = Text.of("{game} is for exactly {count} players, not {asked}")(
                    game=self.name, count=least, asked=seats
                )
            else:
                message = Text.of("{game} is for {least} to {most} players, not {asked}")(
                    game=self.name, least=least, most=most, asked=seats
                )
            raise BadSetup("BAD_PLAYER_COUNT", message)
        return self.fit_options(seats, read_options(self.options, given))

    def fit_options(self, seats: int, options: dict[str, OptionValue]) -> Options:
        """Add defaults that depend on the table, and refuse values that clash."""
        return options

    def recorded_options(self, seats: int, options: Options) -> Options:
        """The options that a table's settings, commitment and record list, out of all of them.

        One that was `added_later` is left out if `settle_options` would then give the same values.
        So a match that uses nothing new can still be checked by a client that lacks the option.
        """
        recorded = options
        for added in (option for option in self.options if option.added_later):
            fewer = {name: value for name, value in recorded.items() if name != added.name}
            with suppress(BadSetup):  # its default may clash with another option's value
                if self.settle_options(seats, fewer) == options:
                    recorded = fewer
        return recorded

    def rules_in_play(self, seats: int, options: Options) -> tuple[str, ...]:
        """Sentences that tell a player this table's house rules: by default, one an option."""

        def label(name: str) -> str:
            return self.labels.get(name) or name.replace("_", " ")

        def shown(value: OptionValue) -> int | str:
            if isinstance(value, bool):
                return texts.YES if value else texts.NO
            return value if isinstance(value, int) else label(value)

        names = [option.name for option in self.options if option.name in options]
        return tuple(texts.RULE_IN_PLAY(option=label(n), value=shown(options[n])) for n in names)

    @abstractmethod
    def pack(self, options: Options) -> Cards:
        """Every card in play."""

    @abstractmethod
    def start(self, seats: int, options: Options, chance: Chance) -> Step[State]:
        """Deal the first deal, with options from `settle_options`."""

    @abstractmethod
    def start_from(self, layout: Layout, chance: Chance) -> Step[State]:
        """Start with a made-up first deal. Raises BadSetup if no shuffle could give it."""

    # Playing

    def apply(self, state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
        """Make a move, or raise IllegalMove. A refusal depends only on what the seat knows."""
        asked = self.asked(state)
        if not asked:
            raise IllegalMove(CommonReason.MATCH_OVER, texts.MATCH_OVER)
        if seat not in asked:
            raise IllegalMove(CommonReason.NOT_YOUR_TURN, texts.NOT_YOUR_TURN)
        self.verb(move.verb).check_shape(move)
        return self.answer(state, seat, move, chance)

    def verb(self, name: str) -> Verb:
        for verb in self.verbs:
            if verb.name == name:
                return verb
        known = ", ".join(verb.name for verb in self.verbs)
        message = texts.UNKNOWN_VERB(typed=repr(name[:40]), game=self.name, verbs=known)
        raise IllegalMove(CommonReason.WRONG_VERB, message)

    @abstractmethod
    def answer(self, state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
        """Judge a well-formed move by a seat that is asked, and play on to the next question."""

    @abstractmethod
    def asked(self, state: State) -> frozenset[Seat]:
        """The seats that owe an answer. Empty only once the match is over."""

    @abstractmethod
    def moves(self, state: State, seat: Seat) -> Iterator[Move]:
        """Legal moves for a seat that is asked: all of them, or a sample where they are many."""

    @abstractmethod
    def timeout_move(self, state: State, seat: Seat) -> Move:
        """The move made for a seat whose clock runs out."""

    @abstractmethod
    def suggested_move(self, state: State, seat: Seat) -> Move:
        """A plain move that gets on with the match: it goes out or lays down when it can."""

    def among_people(self, move: Move) -> Move:
        """A bot's move as it is made when a person is seated."""
        return move

    @abstractmethod
    def standings(self, state: State) -> Standings: ...

    # Showing

    @abstractmethod
    def view(self, state: State) -> View:
        """What everyone sees."""

    @abstractmethod
    def private_view(self, state: State, seat: Seat) -> Area:
        """What this seat alone sees, beginning with its hand in the game's order."""

    @abstractmethod
    def prompt(self, state: State, seat: Seat) -> Prompt:
        """What a seat that is asked may do."""

    @abstractmethod
    def describe(self, state: State, seat: Seat, move: Move) -> str:
        """Name a legal move before it is made ("full house, kings"), telling nothing hidden."""

    # Building a move by touch. The defaults suit most games.

    def lists_all_moves(self, state: State, seat: Seat, verb: str) -> bool:
        """Whether `moves` has every legal move with this verb, and not just a sample."""
        shape = self.verb(verb)
        return not (shape.max_groups or shape.takes_amount or shape.takes_target or shape.modifiers)

    def pickable(self, state: State, seat: Seat, choice: Choice) -> Pickable:
        """The cards and modifiers that a move for this choice may use."""
        hand = self.private_view(state, seat).cards(HAND) if choice.max_cards else ()
        if not self.lists_all_moves(state, seat, choice.verb):
            return Pickable(tuple(dict.fromkeys(hand)), self.verb(choice.verb).modifiers)
        return pickable_in(self._moves_with(state, seat, choice.verb), hand)

    def missing(self, state: State, seat: Seat, choice: Choice, partial: Move) -> Missing | None:
        """What a move that is refused as it stands still needs. None if adding to it won't help."""
        unpicked = take_from(self.private_view(state, seat).cards(HAND), partial.cards)
        if self.lists_all_moves(state, seat, choice.verb) and not choice.group_sizes:
            return missing_among(self._moves_with(state, seat, choice.verb), choice, partial)
        return missing_by_bounds(choice, partial, unpicked)

    def combination(self, state: State, seat: Seat, move: Move) -> str:
        """The id of the combination that a legal move's cards make, if the game has such."""
        return ""

    def is_grave(self, state: State, seat: Seat, move: Move) -> bool:
        """Whether a client should ask before it makes this legal move."""
        choices = self.prompt(state, seat).choices
        return any(choice.grave for choice in choices if choice.verb == move.verb)

    def hand_orders(self, state: State, seat: Seat) -> tuple[HandOrder, ...]:
        """The ways to sort a seat's hand. The first is the order of its private view."""
        hand = self.private_view(state, seat).cards(HAND)
        return HandOrder("usual", texts.USUAL_ORDER, (hand,)), by_suit(hand)

    def _moves_with(self, state: State, seat: Seat, verb: str) -> list[Move]:
        return [move for move in self.moves(state, seat) if move.verb == verb]

    # Reasoning

    @abstractmethod
    def judge(self, question: Question) -> Verdict:
        """Name and score a hand. Raises BadSetup for a question that makes no sense."""

    @abstractmethod
    def sample(self, situation: Situation, rng: Random) -> State:
        """A whole state that fits what the seat has seen, with the unseen cards dealt at random."""

    @abstractmethod
    def all_cards(self, state: State) -> Cards:
        """Every card in the state, wherever it lies. It is always the whole pack."""

    def all_money(self, state: State) -> int:
        """Balances and pots together. It never changes."""
        return 0
