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
    return tuple(sorted({name for _, name, _, _ in Formatter().parse(template) if name}))


class Renderer(Formatter):
    """Fills in templates. This one writes English; a subclass translates."""

    def render(self, text: str) -> str:
        if isinstance(text, Text):
            return self.vformat(self.template_for(text), (), text.arguments)
        return text

    def template_for(self, text: Text) -> str:
        return text.template

    def plural_form(self, number: int) -> int:
        return int(number != 1)

    def player(self, player: Player) -> tuple[str, bool]:
        """What to call a player, and whether they are the reader."""
        return player, False

    def cards(self, cards: CardList) -> str:
        return cards

    def format_field(self, value: Argument, format_spec: str) -> str:
        forms = format_spec.split("|")
        match value:
            case Player():
                name, is_reader = self.player(value)
                return _choose(forms, int(is_reader)).replace("#", name)
            case int():
                return _choose(forms, self.plural_form(value)).replace("#", str(value))
            case CardList():
                return self.cards(value)
            case tuple():
                items = [self.format_field(item, "") for item in value]
                return forms[-1].join(filter(None, [forms[0].join(items[:-1]), *items[-1:]]))
            case _:
                words = self.render(value)
                return words[:1].upper() + words[1:] if format_spec == "capitalised" else words


def _choose(forms: list[str], position: int) -> str:
    return "#" if forms == [""] else forms[min(position, len(forms) - 1)]


_fill: Callable[..., str] = Renderer().vformat


@lru_cache(maxsize=16384, typed=True)
def _filled(key: str, template: str, /, **arguments: Argument) -> Text:
    if tuple(sorted(arguments)) != field_names(template):
        raise TypeError(f"{template!r} was given the arguments {sorted(arguments)}")
    text = Text(_fill(template, (), arguments))
    text.key, text.template, text.arguments = key, template, arguments
    return text
