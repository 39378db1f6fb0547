"""Text that remembers its key and arguments, so that it can be translated later.

A template is a Python format string. What follows the colon in a field chooses the wording, and
there `#` stands for the value:

    {count:# card|# cards}       by number, in the order of the language's plural forms
    {player:# plays|You play}    for another player, and for the reader
    {winners:, | and }           between a list's items, and before its last
    {kind:capitalised}           another text, beginning with a capital
"""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from string import Formatter
from typing import Any, Self, TypeAlias


class Player(str):
    """The player at a seat. As a string it is `{SEAT}`, which an event replaces with a name."""

    seat: int

    def __new__(cls, seat: int) -> Self:
        player = super().__new__(cls, f"{{{seat}}}")
        player.seat = seat
        return player

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (self.seat,)


class CardList(str):
    """Cards as the API spells them, with spaces between: "3D 10H"."""


Argument: TypeAlias = "int | str | Player | CardList | Text | tuple[Argument, ...]"


class Text(str):
    """As a string it is the English, so code that knows nothing of languages can use it."""

    key: str  # empty where the template itself identifies the text, as in a refusal
    template: str
    arguments: Mapping[str, Argument]

    @classmethod
    def of(cls, template: str, key: str = "") -> Self:
        text = cls(template)
        text.key, text.template, text.arguments = key, template, {}
        return text

    def __call__(self, **arguments: Argument) -> "Text":
        """This text with its arguments filled in."""
        return _filled(self.key, self.template, **arguments)


DECLARED: dict[str, Text] = {}  # every text that has a key


def declare(key: str, template: str) -> Text:
    """Logs store the key and the arguments, so a released key keeps both its name and theirs."""
    if key in DECLARED and DECLARED[key].template != template:
        raise ValueError(f"two different texts have the key {key}")
    return DECLARED.setdefault(key, Text.of(template, key))


@cache
def field_names(template: str) -> tuple[str, ...]:
    """In alphabetical order."""
    return tuple(sorted({name for _, name, _ in _parse(template) if name}))


@cache
def _parse(template: str) -> list[tuple[str, str | None, list[str]]]:
    """Each stretch of words, with the name and the wordings of the field that follows it."""
    parts = Formatter().parse(template)
    return [(words, name, (wordings or "#").split("|")) for words, name, wordings, _ in parts]


PluralRule = Callable[[int], int]  # gives the position of a number's form


def english_plural(number: int) -> int:
    return int(number != 1)


class Renderer:
    """Fills in templates. This one writes English; a subclass translates."""

    def render(self, text: str) -> str:
        if isinstance(text, Text):
            return self.fill(*self.template_for(text), text.arguments)
        return text

    def fill(self, template: str, plural: PluralRule, arguments: Mapping[str, Argument]) -> str:
        return "".join(
            [
                words + self._field(arguments[name], forms, plural) if name else words
                for words, name, forms in _parse(template)
            ]
        )

    def template_for(self, text: Text) -> tuple[str, PluralRule]:
        return text.template, english_plural

    def player(self, player: Player) -> tuple[str, bool]:
        """What to call a player, and whether they are the reader."""
        return player, False

    def cards(self, cards: CardList) -> str:
        return cards

    def _field(self, value: Argument, forms: list[str], plural: PluralRule) -> str:
        match value:
            case Player():
                name, is_reader = self.player(value)
                return _choose(forms, int(is_reader)).replace("#", name)
            case int():
                return _choose(forms, plural(value)).replace("#", str(value))
            case CardList():
                return self.cards(value)
            case tuple():
                items = [self._field(item, ["#"], plural) for item in value]
                between, before_last = (", ", ", ") if forms == ["#"] else (forms[0], forms[-1])
                return before_last.join(filter(None, [between.join(items[:-1]), *items[-1:]]))
            case _:
                words = self.render(value)
                return words[:1].upper() + words[1:] if forms == ["capitalised"] else words


def _choose(forms: list[str], position: int) -> str:
    return forms[min(position, len(forms) - 1)]


_IN_ENGLISH = Renderer()


@lru_cache(maxsize=16384, typed=True)
def _filled(key: str, template: str, /, **arguments: Argument) -> Text:
    if tuple(sorted(arguments)) != field_names(template):
        raise TypeError(f"{template!r} was given the arguments {sorted(arguments)}")
    text = Text(_IN_ENGLISH.fill(template, english_plural, arguments))
    text.key, text.template, text.arguments = key, template, arguments
    return text
