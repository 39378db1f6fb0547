"""Moves, the verbs that they are made of, and the prompts that ask for them."""

from msgspec import Struct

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
            raise IllegalMove(
                CommonReason.MALFORMED_MOVE, f'{self.name} {problem}: write it as "{self.example}"'
            )

    def _shape_problem(self, move: Move) -> str:
        if len(move.groups) > self.max_groups:
            if self.max_groups > 1:
                return f"takes at most {self.max_groups} groups of cards"
            return "takes one group of cards" if self.max_groups else "takes no cards"
        if self.max_groups and not (move.groups and all(move.groups)):
            return "needs cards"
        if self.takes_amount != bool(move.amount) or move.amount < 0:
            return "needs an amount above 0" if self.takes_amount else "takes no amount"
        if self.takes_target != bool(move.target) or move.target < 0:
            return "needs a target, counted from 1" if self.takes_target else "takes no target"
        if move.modifier and move.modifier not in self.modifiers:
            if self.modifiers:
                return f"may end only with {' or '.join(self.modifiers)}"
            return "takes no last word"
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
        problem = (
            f"hold only one {lacking}" if hand.count(lacking) == 1 else f"don't hold {lacking}"
        )
        if hand.count(lacking) > 1:
            problem = f"hold only {hand.count(lacking)} of {lacking}"
        raise IllegalMove(
            CommonReason.CARD_NOT_HELD, f"you {problem}: choose from the cards in your hand"
        ) from None
