"""The languages that Cardhall speaks, and which of them a caller wants."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from gettext import c2py
from importlib.resources import files
from importlib.resources.abc import Traversable

from cardhall_text.text import CardList, Player, PluralRule, Renderer, Text, declare, english_plural

ENGLISH_TAG = "en"

YOU = declare("you", "you")
JOKER = declare("card.joker", "JK")
CARD_OF_SUIT = {
    "D": declare("card.diamonds", "{rank}D"),
    "C": declare("card.clubs", "{rank}C"),
    "H": declare("card.hearts", "{rank}H"),
    "S": declare("card.spades", "{rank}S"),
}

_LONGEST_HEADER = 200
_PREFERENCE = re.compile(r"\s*([a-z]{2,3}(?:[-_][a-z0-9]{2,8})*)\s*(?:;\s*q=([01](?:\.\d*)?))?\s*")

# Each holds a gettext catalogue for each language, named for its tag: `zh_Hant.po`.
_folders: list[Traversable] = [files("cardhall_text") / "locales"]


class Language:
    def __init__(self, tag: str) -> None:
        self.tag = tag  # as in accept-language: "zh-Hant"
        self.translations: dict[tuple[str, str], str] = {}  # by key and English
        self.plural_form: PluralRule = english_plural

    def say(self, text: str, names: Sequence[str] = (), reader: int | None = None) -> str:
        """`text` in this language, or else in English. The player at seat `reader` is "you"."""
        if not isinstance(text, Text):
            return self.translations.get(("", text), text)
        if self.tag == ENGLISH_TAG and not names:
            return str(text)
        words = _Translator(self, names, reader).render(text)
        begins_with_you = reader is not None and re.match(rf"{re.escape(self.say(YOU))}\b", words)
        return words[0].upper() + words[1:] if begins_with_you else words

    def say_page(self, markdown: str) -> str:
        """Each paragraph is translated alone, so an edit leaves the others translated."""
        return "\n\n".join(map(self.say, paragraphs(markdown))) + "\n"

    def load(self, catalogue: Traversable) -> None:
        from babel.messages.pofile import read_po  # slow to import, and English has no use for it

        with catalogue.open("rb") as file:
            catalog = read_po(file)
        self.plural_form = c2py(catalog.plural_expr)
        for message in catalog:
            if message.id and message.string and not message.fuzzy:
                self.translations[message.context or "", str(message.id)] = str(message.string)


ENGLISH = Language(ENGLISH_TAG)


def paragraphs(markdown: str) -> list[str]:
    return markdown.strip("\n").split("\n\n")


def add_catalogues(folder: Traversable) -> None:
    """Take in the translations that a game brings."""
    if folder.is_dir():
        _folders.append(folder)
        for cached in (_catalogues, language_tagged, best_language):
            cached.cache_clear()


def language_tags() -> list[str]:
    return [ENGLISH_TAG, *sorted(_catalogues())]


@cache
def language_tagged(tag: str) -> Language:
    if tag == ENGLISH_TAG:
        return ENGLISH
    language = Language(tag)
    for catalogue in _catalogues()[tag]:
        language.load(catalogue)
    return language


@lru_cache(maxsize=256)
def best_language(accept_language: str) -> Language:
    """The first language in the header's order of preference that we have, or else English."""
    parts = accept_language[:_LONGEST_HEADER].lower().split(",")
    wishes = [(each[1], float(each[2] or 1)) for each in map(_PREFERENCE.fullmatch, parts) if each]
    for wanted, weight in sorted(wishes, key=lambda wish: -wish[1]):
        if weight and (tag := _nearest_tag(re.split("[-_]", wanted))):
            return language_tagged(tag)
    return ENGLISH


def _nearest_tag(wanted: list[str]) -> str | None:
    """Any form of a language will do, and the one that shares most subtags is best."""
    offered = {tag: tag.lower().split("-") for tag in language_tags()}
    same_language = [tag for tag, subtags in offered.items() if subtags[0] == wanted[0]]
    return max(same_language, key=lambda tag: len({*offered[tag]} & {*wanted}), default=None)


@cache
def _catalogues() -> dict[str, list[Traversable]]:
    found: dict[str, list[Traversable]] = {}
    for folder in _folders:
        for file in folder.iterdir():
            if file.name.endswith(".po"):
                found.setdefault(file.name.removesuffix(".po").replace("_", "-"), []).append(file)
    return found


class _Translator(Renderer):
    def __init__(self, language: Language, names: Sequence[str], reader: int | None) -> None:
        self._language = language
        self._names = names
        self._reader = reader

    def template_for(self, text: Text) -> tuple[str, PluralRule]:
        if translated := self._language.translations.get((text.key, text.template)):
            return translated, self._language.plural_form
        return super().template_for(text)

    def player(self, player: Player) -> tuple[str, bool]:
        if player.seat == self._reader:
            return self.render(YOU), True
        return self._names[player.seat] if self._names else player, False

    def cards(self, cards: CardList) -> str:
        if self._language is ENGLISH:
            return cards
        texts = [
            JOKER if card == JOKER else CARD_OF_SUIT[card[-1]](rank=card[:-1])
            for card in cards.split()
        ]
        return " ".join(map(self.render, texts))
