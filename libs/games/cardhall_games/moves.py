"""Moves, the verbs that they are made of, and the prompts that ask for them."""

from msgspec import Struct

from cardhall_games import texts
from cardhall_games.cards import Card, Cards, spell, without
from cardhall_games.errors import CommonReason, IllegalMove

Seat = int


class Move(Struct, frozen=True, omit_defaults=True):
    verb: str
    groups: tuple[Cards, ...] = ()
    amount: int = 0
    target: int = 0  # counts from 1
    modifier: str = ""

    @staticmethod
    def of(verb: str, *some: Card) -> "Move":
        return Move(verb, (some,) if some else ())

    @property
    def cards(self) -> Cards:
        if len(self.groups) == 1:
            return self.groups[0]
        return tuple(card for group in self.groups for card in group)

    def __str__(self) -> str:
        """The text form, which `notation.read_move` reads back to an equal move."""
        words = [self.verb]
        if self.groups:
            words.append(" / ".join([spell(group) for group in self.groups]))
        if self.amount:
            words.append(str(self.amount))
        if self.target:
            words.append(f"to {self.target}")
        if self.modifier:
            words.append(self.modifier)
        return " ".join(words)


class Verb(Struct, frozen=True, kw_only=True):
    """One kind of move in a game, and the parts that it takes."""

    name: str
    meaning: str
    example: str
    key: str  # the letter that a client binds to it
    aliases: tuple[str, ...] = ()
    max_groups: int = 0  # groups of cards; any but 0 means that at least one is needed
    ordered: bool = False  # the order of the cards matters
    takes_amount: bool = False
    takes_target: bool = False
    modifiers: tuple[str, ...] = ()
    implied: bool = False  # cards typed with no verb mean this one
    declines: bool = False  # a client may answer for the player when this is the only choice

    def check_shape(self, move: Move) -> None:
        if problem := self._shape_problem(move):
            message = texts.MALFORMED(verb=self.name, problem=problem, example=self.example)
            raise IllegalMove(CommonReason.MALFORMED_MOVE, message)

    def _shape_problem(self, move: Move) -> str:
        if len(move.groups) > self.max_groups:
            if self.max_groups:
                return texts.TOO_MANY_GROUPS(count=self.max_groups)
            return texts.TAKES_NO_CARDS
        if self.max_groups and not (move.groups and all(move.groups)):
            return texts.NEEDS_CARDS
        if self.takes_amount != bool(move.amount) or move.amount < 0:
            return texts.NEEDS_AMOUNT if self.takes_amount else texts.TAKES_NO_AMOUNT
        if self.takes_target != bool(move.target) or move.target < 0:
            return texts.NEEDS_TARGET if self.takes_target else texts.TAKES_NO_TARGET
        if move.modifier and move.modifier not in self.modifiers:
            if self.modifiers:
                return texts.WRONG_MODIFIER(modifiers=self.modifiers)
            return texts.TAKES_NO_MODIFIER
        return ""


class Choice(Struct, frozen=True):
    """A verb with which the seat has a legal move now, and the bounds on that move."""

    verb: str
    label: str  # "call 10", "take 5H"
    min_cards: int = 0  # over all groups
    max_cards: int = 0
    min_amount: int = 0
    max_amount: int = 0
    group_sizes: tuple[int, ...] = ()  # for a verb with several groups, the size of each
    targets: tuple[int, ...] = ()
    up_to: bool = False  # fewer groups than `group_sizes` lists will do
    group_labels: tuple[str, ...] = ()  # what each group is for: "Set", "Round 1"
    price: int = 0  # the chips or cents that it costs, where that is fixed
    grave: bool = False  # made by mistake it could cost the match, so a client asks first


class Prompt(Struct, frozen=True):
    text: str
    choices: tuple[Choice, ...]
    sealed: bool = False


def take_from(hand: Cards, wanted: Cards) -> Cards:
    """What is left of a hand once a move's cards are out of it."""
    try:
        return without(hand, wanted)
    except ValueError:
        lacking = next(card for card in wanted if wanted.count(card) > hand.count(card))
        if held := hand.count(lacking):
            message = texts.TOO_FEW_HELD(count=held, card=texts.spelled(lacking))
        else:
            message = texts.NOT_HELD(card=texts.spelled(lacking))
        raise IllegalMove(CommonReason.CARD_NOT_HELD, message) from None
