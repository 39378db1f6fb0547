"""Brings each language's catalogue up to date with the English in the source.

python scripts/update_catalogues.py        every catalogue
python scripts/update_catalogues.py fr     those, and a new one for French
"""

import ast
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from cardhall_text.languages import paragraphs
from cardhall_text.text import DECLARED

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "libs/text/cardhall_text/locales"

_BUILT_IN = "cardhall_games."
_REASON_LISTS = ("Reason", "AnyCall")


def english() -> Iterator[tuple[str | None, str]]:
    """The key, if it has one, and the English of every text that players can be sent."""
    import_module("cardhall_engine.service")
    # A plug-in is never loaded: it would declare texts that belong in its own catalogue.
    entries = sorted(entry_points(group="cardhall.games"), key=lambda entry: entry.name)
    games = [entry.load() for entry in entries if entry.module.startswith(_BUILT_IN)]
    for entry in entry_points(group="cardhall.evaluators"):
        if entry.module.startswith("cardhall_bots."):
            entry.load()
    yield from ((key, text.template) for key, text in sorted(DECLARED.items()))
    for path in sorted([*ROOT.glob("libs/**/*.py"), *ROOT.glob("services/**/*.py")]):
        for call in refusals_in(path):
            if isinstance(call.args[0], ast.Constant):
                yield None, str(call.args[0].value)
    for game in games:
        yield from ((None, paragraph) for paragraph in paragraphs(game.rules_page))


def refusals_in(path: Path) -> Iterator[ast.Call]:
    """Calls such as `Reason.BAD_CHAT("…")` and `Text.of("…")`, whose English has no key."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.Call(ast.Attribute(ast.Name(owner), name), [_, *_]):
                if (owner in _REASON_LISTS and name.isupper()) or (owner, name) == ("Text", "of"):
                    yield node


def update(path: Path) -> None:
    old = Catalog()
    if path.exists():
        with path.open("rb") as file:
            old = read_po(file)
    new = Catalog(
        locale=path.stem,
        header_comment=old.header_comment if path.exists() else "#",
        project="Cardhall",
        fuzzy=False,
    )
    for key, template in english():
        translated = old.get(template, key)
        new.add(template, translated.string if translated else "", context=key).flags.clear()
    with path.open("wb") as file:
        file.write(_header(new).encode())
        write_po(file, new, width=0, omit_header=True)


def _header(catalog: Catalog) -> str:
    """Babel's own has dates and placeholders, which would change or mislead."""
    fields = (
        f"Language: {catalog.locale_identifier}",
        "Content-Type: text/plain; charset=utf-8",
        f"Plural-Forms: {catalog.plural_forms}",
    )
    lines = [catalog.header_comment, 'msgid ""', 'msgstr ""', *(f'"{each}\\n"' for each in fields)]
    return "\n".join(lines) + "\n\n"


if __name__ == "__main__":
    for catalogue in {*LOCALES.glob("*.po"), *(LOCALES / f"{tag}.po" for tag in sys.argv[1:])}:
        update(catalogue)
