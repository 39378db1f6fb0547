"""The move that the player is putting together. Only the server judges whether it is legal."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

from cardhall.v1.cards_pb2 import CardGroup, Choice, HandOrder, Move, Prompt
from cardhall.v1.games_pb2 import Verb
from cardhall_cli.failures import Failure


class HandCard(NamedTuple):
    """A card in the hand. `copy` tells equal cards apart, counting from 0."""

    card: str
    copy: int


def hand_cards(cards: Iterable[str]) -> list[HandCard]:
    seen: Counter[str] = Counter()
    hand = []
    for card in cards:
        hand.append(HandCard(card, seen[card]))
        seen[card] += 1
    return hand


def cards_of(move: Move | HandOrder) -> list[str]:
    return [card for group in move.groups for card in group.cards]


class MoveBuilder:
    def __init__(self, verbs: Iterable[Verb]) -> None:
        self.verbs = {verb.name: verb for verb in verbs}
        self.hand: list[HandCard] = []
        self.cursor = 0
        self.prompt = Prompt()
        self.clear()

    def clear(self) -> None:
        self.picked: list[HandCard | None] = []  # None is an empty place in a group
        self.amount = 0
        self.modifier = ""
        self._chosen_verb = ""  # set by the verb's key, or by loading a move
        self._sizes: list[int] = []  # of the groups, if the verb takes several
        self._target = 0
        self._digits = ""
        self._loaded_index = -1  # in the prompt's legal moves; -1 if none is loaded

    def set_hand(self, hand: list[HandCard]) -> None:
        """The cursor follows its card. If a picked card has gone, the move starts again."""
        pointed = self.hand[self.cursor] if self.hand else None
        if any(card and card not in hand for card in self.picked):
            self.clear()
        self.hand = hand
        nearest = max(min(self.cursor, len(hand) - 1), 0)
        self.cursor = hand.index(pointed) if pointed in hand else nearest

    def set_prompt(self, prompt: Prompt) -> None:
        """Cards that were picked ahead of the turn stay picked. Groups start as the suggestion."""
        ahead = [] if self.prompt.id else self.cards
        self.prompt = prompt
        self.clear()
        if prompt.suggestion.verb and self.verb_of(prompt.suggestion).max_groups > 1:
            self.load(prompt.suggestion)
        else:
            self.picked += ahead

    @property
    def cards(self) -> list[HandCard]:
        return [card for card in self.picked if card]

    @property
    def groups(self) -> list[list[HandCard | None]]:
        """The picked cards by group. Empty unless the verb takes several groups."""
        return [self.picked[start:end] for start, end in pairwise(accumulate([0, *self._sizes]))]

    @property
    def choice(self) -> Choice | None:
        """The verb that the player chose, or else the likeliest for the picked cards."""
        if self._chosen_verb:
            return self._choice_for(self._chosen_verb)
        if not self.cards:
            return None
        if listed := self._matching_moves():
            return self._choice_for(listed[0].verb)
        takers = [choice for choice in self.prompt.choices if choice.max_cards]
        fitting = [each for each in takers if self._fits(each)] or takers
        return max(fitting, key=lambda each: self.verb_of(each).implied, default=None)

    @property
    def verb(self) -> Verb:
        return self.verb_of(self.choice or Choice())

    @property
    def targets(self) -> list[int]:
        """The targets that the picked cards are known to fit, or else all that are on offer."""
        if not (choice := self.choice):
            return []
        fitting = [move.target for move in self._matching_moves() if move.verb == choice.verb]
        return [target for target in dict.fromkeys(fitting or choice.targets) if target]

    @property
    def target(self) -> int:
        return (self._target or next(iter(self.targets), 0)) if self.verb.takes_target else 0

    @property
    def modifier_matters(self) -> bool:
        """Whether a move like this one may have a modifier."""
        if (choice := self.choice) and choice.modifiers and not choice.moves_complete:
            return True
        alike = self.prompt.legal_moves if self._sizes else self._matching_moves()
        return bool(self.modifier) or any(move.modifier for move in alike)

    @property
    def move(self) -> Move | None:
        choice = self.choice
        if not choice or (choice.max_cards and not self.cards):
            return None
        groups = ([each.card for each in group if each] for group in self.groups or [self.picked])
        return Move(
            verb=choice.verb,
            groups=[CardGroup(cards=cards) for cards in groups if cards],
            amount=self.amount,
            target=self.target,
            modifier=self.modifier if self.modifier in self.verb.modifiers else "",
        )

    def verb_of(self, named: Move | Choice) -> Verb:
        return self.verbs.get(named.verb) or Verb(name=named.verb)

    def move_cursor(self, by: int) -> None:
        self.cursor = (self.cursor + by) % max(len(self.hand), 1)

    def toggle(self) -> None:
        """Picks the card under the cursor, or puts it back."""
        card, choice = self.hand[self.cursor], self.choice
        if self._chosen_verb and not (choice and choice.max_cards):
            self.clear()
        self._target, self._digits = 0, ""
        if self._sizes:
            self._toggle_in_groups(card)
        elif card in self.picked:
            self.picked.remove(card)
        elif self._most_cards() == 1:
            self.picked = [card]
        else:
            self.picked.append(card)

    def undo(self) -> None:
        """Deletes a digit, or empties the groups, or else starts again."""
        if self.amount:
            self.amount //= 10
            self._digits = str(self.amount)
        elif self._sizes and self.cards:
            self.picked = [None] * len(self.picked)
        else:
            self.restart()

    def restart(self) -> None:
        self.clear()
        takers = [choice for choice in self.prompt.choices if choice.max_cards]
        if len(takers) == 1 and self.verb_of(takers[0]).max_groups > 1:
            self.load(Move(verb=takers[0].verb))

    def choose(self, choice: Choice) -> None:
        """Chooses a verb. It keeps the picked cards if they fit, or else loads a legal move."""
        if self.cards and self._fits(choice) and self.verb_of(choice).max_groups == 1:
            cards = self.cards
            self.clear()
            self._chosen_verb, self.picked = choice.verb, [*cards]
            return
        moves = [self.prompt.suggestion, *self.prompt.legal_moves]
        moves = [move for move in moves if move.verb == choice.verb]
        pointed = [each.card for each in self.hand[self.cursor : self.cursor + 1]]
        bare = Move(verb=choice.verb, amount=choice.min_amount)
        self.load(max(moves, key=lambda move: cards_of(move) == pointed, default=bare))
        self.amount = choice.min_amount

    def load(self, move: Move) -> None:
        self.clear()
        self._chosen_verb, self._target = move.verb, move.target
        self.amount, self.modifier = move.amount, move.modifier
        self.picked = [*hand_cards(cards_of(move))]
        if self.verb.max_groups > 1 and self.choice:
            self._sizes = [len(group.cards) for group in move.groups]
            self._sizes += self.choice.group_sizes[len(self._sizes) :]
            self.picked += [None] * (sum(self._sizes) - len(self.picked))
        elif self.cards and self.cards[0] in self.hand:
            self.cursor = self.hand.index(self.cards[0])

    def load_next(self, by: int) -> None:
        """Loads the next legal move, or the one before, skipping the one that is picked already."""
        moves, is_first = self.prompt.legal_moves, self._loaded_index < 0
        index = (min(by, 0) if is_first else self._loaded_index + by) % len(moves)
        if is_first and self.cards and self._has_cards_of(moves[index]):
            index = (index + by) % len(moves)
        self.load(moves[index])
        self._loaded_index = index

    def position_in_list(self) -> int | None:
        """The move's number among the legal moves, if `load_next` loaded it and it is unchanged."""
        index = self._loaded_index
        is_unchanged = index >= 0 and self._has_cards_of(self.prompt.legal_moves[index])
        return index + 1 if is_unchanged else None

    def set_amount(self, amount: int) -> None:
        if choice := self.choice:
            self.amount = max(min(amount, choice.max_amount), choice.min_amount)
            self._digits = ""

    def set_target(self, target: int) -> None:
        aimed = next((choice for choice in self.prompt.choices if choice.targets), None)
        if aimed and not self.verb.takes_target:
            self.choose(aimed)
        self._target = target

    def type_digit(self, digit: str) -> None:
        """A number is an amount if a verb on offer takes one, and otherwise a target."""
        wagers = [choice for choice in self.prompt.choices if choice.max_amount]
        if wagers and not self.verb.takes_amount:
            self.choose(wagers[0])
        digits = self._digits + digit
        if wagers:
            # One digit too many is kept, for the server to refuse: 999 must not turn into 99.
            self._digits = digits[: len(str(wagers[0].max_amount)) + 1]
            self.amount = int(self._digits)
        else:
            largest = max(target for choice in self.prompt.choices for target in choice.targets)
            digits = digits if int(digits) <= largest else digit
            self.set_target(int(digits))
            self._digits = digits

    def _toggle_in_groups(self, card: HandCard) -> None:
        if card in self.picked:
            self.picked[self.picked.index(card)] = None
        elif None in self.picked:
            self.picked[self.picked.index(None)] = card
        else:
            raise Failure("every place is filled: take a card out first, to make room")

    def _most_cards(self) -> int:
        choices = [self.choice] if self._chosen_verb else self.prompt.choices
        flat = [each for each in choices if each and self.verb_of(each).max_groups == 1]
        return max((each.max_cards for each in flat), default=0)

    def _has_cards_of(self, other: Move) -> bool:
        return self.move is not None and self.move.groups == other.groups

    def _fits(self, choice: Choice) -> bool:
        return choice.min_cards <= len(self.cards) <= choice.max_cards

    def _choice_for(self, verb: str) -> Choice | None:
        return next((choice for choice in self.prompt.choices if choice.verb == verb), None)

    def _matching_moves(self) -> list[Move]:
        """The listed legal moves that use exactly the picked cards."""
        wanted = sorted(each.card for each in self.cards)
        single = (move for move in self.prompt.legal_moves if len(move.groups) == 1)
        return [move for move in single if sorted(move.groups[0].cards) == wanted]
