"""Reads moves. All that it knows of a game is its verbs."""

import re
from functools import cache
from itertools import groupby

from cardhall_games.cards import CARD_BY_TEXT, Cards
from cardhall_games.errors import Unreadable
from cardhall_games.moves import Move, Verb
from cardhall_games.notation.card_text import cards_in, leading_cards, nearest_word, resembles_card
from cardhall_games.notation.words import (
    GROUP_BREAK,
    LONGEST_TEXT,
    as_typed,
    quote,
    split_words,
    tidy,
)
from cardhall_games.registry import AnyGame
from cardhall_games.texts import did_you_mean
from cardhall_text.text import Text

UNREADABLE_MOVE = "UNREADABLE_MOVE"

_MOST_DIGITS = 9  # so that a number fits the API's 32 bits
_LONGEST_VERB = 3  # in words, as in "go all in"
_NUMBER = re.compile(rf"[#$+]?([0-9]{{1,{_MOST_DIGITS}}})")
_THOUSANDS_MARK = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
_NEGATIVE = re.compile(r"(?<!\S)-[0-9]+(?!\S)")
_VERB_AGAINST_NUMBER = re.compile(r"([a-z]{3,})([0-9].*)")
_BEFORE_NUMBER = ("to", "on", "onto", "meld", "#", "$")


def read_move(game: AnyGame, text: str) -> Move:
    """The move that `text` means, legal or not. Raises Unreadable."""
    spellings = _spellings(game)
    return _read_exact(spellings, text) or _read_typed(game, spellings, text)


@cache
def _spellings(game: AnyGame) -> dict[str, Verb]:
    """Each verb by its name and aliases, with their spaces and hyphens left out."""
    aliases = {"".join(split_words(alias)): verb for verb in game.verbs for alias in verb.aliases}
    names = {"".join(split_words(verb.name)): verb for verb in game.verbs}
    return aliases | names


def _read_exact(spellings: dict[str, Verb], text: str) -> Move | None:
    """The short way for a verb and its cards as `str(move)` writes them: nearly every move."""
    name, _, rest = text.partition(" ")
    verb = spellings.get(name)
    if verb is None or len(text) > LONGEST_TEXT:
        return None
    if not rest:
        return Move(verb.name)
    if verb.takes_amount and rest.isascii() and rest.isdecimal() and len(rest) <= _MOST_DIGITS:
        return Move(verb.name, amount=int(rest))
    try:
        groups = [[CARD_BY_TEXT[word] for word in part.split(" ")] for part in rest.split(" / ")]
    except KeyError:
        return None
    return Move(verb.name, tuple(map(tuple, groups)))


def _read_typed(game: AnyGame, spellings: dict[str, Verb], text: str) -> Move:
    tidied = _THOUSANDS_MARK.sub("", tidy(text, UNREADABLE_MOVE))
    verb, words = _take_verb(game, spellings, split_words(tidied), text)
    if negative := _NEGATIVE.search(tidied):
        raise _does_not_fit(verb, negative[0], text)
    modifier = next((word for word in words if word in verb.modifiers), "")
    if modifier:
        words.remove(modifier)
    target = _take_number(words) if verb.takes_target else 0
    amount = _take_number(words) if verb.takes_amount else 0
    if words and not verb.max_groups and not leading_cards(words)[0]:
        raise _does_not_fit(verb, words[0], text)
    groups = [
        _read_group(verb, list(group), text)
        for is_break, group in groupby(words, GROUP_BREAK.__eq__)
        if not is_break
    ]
    return Move(verb.name, tuple(filter(None, groups)), amount, target, modifier)


def _take_verb(
    game: AnyGame, spellings: dict[str, Verb], words: list[str], text: str
) -> tuple[Verb, list[str]]:
    """The verb, and the words that are left to read."""
    if not words:
        message = Text.of("the move is empty: the moves are {verbs}")(verbs=_verb_names(game))
        raise Unreadable(UNREADABLE_MOVE, message)
    if leading_cards(words)[0] and (words[0] not in spellings or words[1:2] == ["of"]):
        # "five of spades" is a card even where `five` is a verb.
        implied = next((verb for verb in game.verbs if verb.implied), spellings.get(words[0]))
        if implied is None:
            raise _has_no_verb(game, quote(text.strip()))
        return implied, words
    for length in range(_LONGEST_VERB, 0, -1):
        if verb := spellings.get("".join(words[:length])):
            return verb, words[length:]
    if (glued := _VERB_AGAINST_NUMBER.fullmatch(words[0])) and glued[1] in spellings:
        return spellings[glued[1]], [glued[2], *words[1:]]
    if resembles_card(words[0]) and (bare := [verb for verb in game.verbs if verb.implied]):
        return bare[0], words
    begun = [name for name in spellings if name.startswith(words[0])]
    nearest = begun[0] if len(begun) == 1 else nearest_word(words[0], spellings)
    message = Text.of("{typed} is not a move{hint}: the moves are {verbs}")(
        typed=quote(as_typed(words[0], text)),
        hint=did_you_mean(nearest and spellings[nearest].name),
        verbs=_verb_names(game),
    )
    raise Unreadable(UNREADABLE_MOVE, message)


def _take_number(words: list[str]) -> int:
    """Remove the closing amount or target from `words`, with the "to" before it."""
    if words[-1:] == ["chips"]:
        words.pop()
    found = _NUMBER.fullmatch(words[-1]) if words else None
    if not found:
        return 0
    words.pop()
    while words and words[-1] in _BEFORE_NUMBER:
        words.pop()
    return int(found[1])


def _read_group(verb: Verb, words: list[str], text: str) -> Cards:
    try:
        return cards_in(words, text)
    except Unreadable:
        # "add 8C to 2 lwo" has a bad ending, not a bad card.
        last = words[-1]
        if verb.modifiers and not resembles_card(last) and nearest_word(last, verb.modifiers):
            raise _does_not_fit(verb, last, text) from None
        if stray := next((word for word in words if word in _BEFORE_NUMBER), None):
            raise _does_not_fit(verb, last if verb.takes_target else stray, text) from None
        raise


def _does_not_fit(verb: Verb, word: str, text: str) -> Unreadable:
    nearest = None if word in verb.modifiers else nearest_word(word, verb.modifiers)
    message = Text.of('{typed} doesn\'t fit with {verb}{hint}: write it as "{example}"')(
        typed=quote(as_typed(word, text)),
        verb=verb.name,
        hint=did_you_mean(nearest),
        example=verb.example,
    )
    return Unreadable(UNREADABLE_MOVE, message)


def _has_no_verb(game: AnyGame, typed: str) -> Unreadable:
    if examples := tuple(f'"{verb.example}"' for verb in game.verbs if verb.max_groups):
        message = Text.of("{typed} has no verb: say what to do, as in {examples: or | or }")
        return Unreadable(UNREADABLE_MOVE, message(typed=typed, examples=examples))
    message = Text.of("{typed} has no verb: the moves are {verbs}")
    return Unreadable(UNREADABLE_MOVE, message(typed=typed, verbs=_verb_names(game)))


def _verb_names(game: AnyGame) -> tuple[str, ...]:
    return tuple(verb.name for verb in game.verbs)
