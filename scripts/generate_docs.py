"""Writes docs/reference.md and docs/rules/ from the code."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from cardhall_engine import reasons as engine
from cardhall_engine.table import events as table_events
from cardhall_games import events, movements, views
from cardhall_games.errors import CommonReason
from cardhall_games.moves import Verb
from cardhall_games.options import Option, option_text
from cardhall_games.registry import AnyGame, all_games
from cardhall_matchmaker import reasons as matchmaker
from cardhall_runtime.errors import AnyCall, Reasons

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "<!-- Written by scripts/generate_docs.py: change the code, then run `make generate`. -->"

# What all games share has no glossary of its own. tests/docs/ holds these to the code.
ZONES = {
    views.HAND: "A seat's cards: counted in `View.seats`, and shown in `Update.private_view`.",
    movements.DECK: "In movements only: where the cards of a new deal come from.",
    movements.ASIDE: "In movements only: where cards go once they are out of play.",
    views.NEW: "In the private view: the cards just added to the hand.",
}
COUNTERS = {views.TOTAL: "A seat's points or chips. It is the seat's first counter."}
EVENTS = {
    events.DEAL_STARTED: "A deal begins. The seat is its dealer, and the amount its number.",
    events.DEALT: "The cards are the seat's hand as dealt. Only that seat is told.",
    events.RESHUFFLED: "The discards became a new stock. The amount is its size.",
    events.SCORED: "At the end of a deal. The amount is the change in the seat's total.",
    events.DEAL_ENDED: "The deal is over.",
}
ILLEGAL = {
    CommonReason.MATCH_OVER: "The table has ended.",
    CommonReason.NOT_YOUR_TURN: "The seat is not being asked.",
    CommonReason.WRONG_VERB: "The game has no such verb, or doesn't take it at this point.",
    CommonReason.MALFORMED_MOVE: "The move lacks a part that its verb needs, or has one too many.",
    CommonReason.CARD_NOT_HELD: "The move names a card that is not in the hand.",
}
BAD_INPUT = {
    "UNKNOWN_GAME": "No game has that id or name.",
    "UNKNOWN_RULES_VERSION": "The match uses rules that this version of Cardhall lacks.",
    "BAD_PLAYER_COUNT": "The game is not for that many players.",
    "UNKNOWN_OPTION": "The game has no option of that name.",
    "BAD_OPTION_VALUE": "The option can't have that value, or not at this table.",
    "UNREADABLE_MOVE": "The move is empty or too long, or its text is no move.",
    "UNREADABLE_CARD": "Text that should be a card is not one.",
}
OFFLINE = {
    "BAD_QUESTION": "The game can't judge such a hand, round or comparison.",
    "BAD_LAYOUT": "No shuffle could give the scenario's deal.",
    "BAD_SEAT": "A scenario's move doesn't begin with one of the table's seats.",
    "CARD_NOT_IN_PACK": "A card is named more often than the pack has it.",
}


def table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    heads = list(heads)
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in (heads, *rows)]
    head, *body = [f"| {line} |" for line in lines]
    return "\n".join([head, "|---" * len(heads) + "|", *body]) if body else ""


def meanings(head: str, by_name: Mapping[str, str]) -> str:
    return table([head, "Meaning"], ([f"`{name}`", text] for name, text in by_name.items()))


def refusals(reasons: type[Reasons]) -> str:
    rows = ([f"`{each.name}`", f"`{each.code.name}`", each.meaning] for each in reasons)
    return table(["Reason", "Code", "Meaning"], rows)


def verb_row(verb: Verb) -> list[str]:
    cards = "cards" if verb.max_groups == 1 else f"up to {verb.max_groups} groups of cards"
    parts = [
        verb.max_groups and cards + (", in order" if verb.ordered else ""),
        verb.takes_amount and "`amount`",
        verb.takes_target and "`target`",
        verb.modifiers and "optionally " + " or ".join(f"`{each}`" for each in verb.modifiers),
    ]
    takes = "; ".join(part for part in parts if isinstance(part, str))
    also = ", ".join(f"`{alias}`" for alias in verb.aliases)
    return [f"`{verb.name}`", takes, f"`{verb.example}`", also, verb.meaning]


def option_row(option: Option) -> list[str]:
    default = "by table" if option.default is None else f"`{option_text(option.default)}`"
    return [f"`{option.name}`", option.allowed, default, option.meaning]


def game_section(game: AnyGame) -> Iterator[str]:
    least, most = game.seats[0], game.seats[-1]
    players = f"{least} players"
    if most > least:
        players = f"{least} to {most} players ({game.default_seats} by default)"
    yield f"## {game.name}"
    yield (
        f"`{game.id}`: {players}; the {'fewest' if game.lowest_wins else 'most'} {game.total_unit} "
        f"win. [The rules](rules/{game.id}.md) are at version {game.rules_version}."
    )
    yield table(["Verb", "Takes", "As text", "Also typed", "Meaning"], map(verb_row, game.verbs))
    yield table(["Option", "Values", "Default", "Meaning"], map(option_row, game.options))
    yield meanings("Phase", game.glossary.phases)
    yield meanings("Zone", game.glossary.zones)
    yield meanings("Counter", game.glossary.counters)
    yield meanings("Fact", game.glossary.facts)
    yield meanings("Status", game.glossary.statuses)
    yield meanings("Combination", game.glossary.combinations)
    yield meanings("Event", game.glossary.events)
    yield meanings("Reason", game.glossary.reasons)


def reference(games: list[AnyGame]) -> Iterator[str]:
    sections = ["Every game", *(game.name for game in games), "Refusals"]
    yield "# Reference"
    yield "The names that the server sends and accepts. [The API](api.md) says how to use them."
    yield " · ".join(f"[{name}](#{name.lower().replace(' ', '-')})" for name in sections)
    yield "## Every game"
    yield "A move refused for a reason here, or in a game's section, is `FAILED_PRECONDITION`."
    yield meanings("Zone", ZONES)
    yield meanings("Counter", COUNTERS)
    yield meanings("Event", EVENTS | table_events.MEANINGS)
    yield meanings("Reason", {reason.value: text for reason, text in ILLEGAL.items()})
    for game in games:
        yield from game_section(game)
    yield "## Refusals"
    yield from ("### Any call", refusals(AnyCall))
    yield from ("### Tables", refusals(engine.Reason))
    yield from ("### Players, lobbies, the queue and matches", refusals(matchmaker.Reason))
    yield from ("### Settings and text", "These are `INVALID_ARGUMENT`.")
    yield meanings("Reason", BAD_INPUT)
    yield from ("### Offline", "Only hands and scenarios to be judged get these.")
    yield meanings("Reason", OFFLINE)


def pages() -> dict[Path, str]:
    """The text of every generated page. A game that another package adds has none."""
    games = [game for game in all_games() if type(game).__module__.startswith("cardhall_games.")]
    texts = {DOCS / "rules" / f"{game.id}.md": game.rules_page for game in games}
    texts[DOCS / "reference.md"] = "\n\n".join(filter(None, reference(games)))
    return {path: f"{NOTICE}\n\n{text.strip()}\n" for path, text in texts.items()}


def main() -> None:
    written = pages()
    for stale in set(DOCS.glob("rules/*.md")) - set(written):
        stale.unlink()
    for path, text in written.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
