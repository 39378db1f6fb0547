"""Big Two's house rules, and the regional styles that set several of them at once."""

from cardhall_games.big_two.ranking import RUNS
from cardhall_games.big_two.texts import text
from cardhall_games.options import Flag, Number, OneOf, Options

STYLES: dict[str, Options] = {
    "standard": {},
    "hong_kong": {
        "runs": "ace_high",
        "flushes": "by_rank",
        "must_open_with_lowest": True,
        "heavy_penalties": True,
        "deal_all": True,
        "winner_leads": True,
    },
    "taiwan": {
        "suit_order": "cdhs",
        "runs": "two_high",
        "flushes": "none",
        "must_open_with_lowest": True,
        "pass_locks_out": True,
        "same_kind": True,
        "bombs": True,
        "deal_all": True,
    },
    "pusoy_dos": {
        "suit_order": "cshd",
        "runs": "in_order",
        "must_open_with_lowest": True,
        "deal_all": True,
        "winner_leads": True,
    },
}


def _added_flag(name: str, meaning: str, default: bool = False) -> Flag:
    return Flag(name, text(f"option.{name}", meaning), default, added_later=True)


def _added_choice(name: str, meaning: str, *choices: str) -> OneOf:
    """The first choice is the default."""
    return OneOf(name, text(f"option.{name}", meaning), choices[0], choices, added_later=True)


OPTIONS = (
    Number("deals", text("option.deals", "deals in a match"), 1, 1, 50),
    Number(
        "packs",
        text("option.packs", "packs of cards: 5 to 8 players need 2, and fewer may choose it"),
        None,
        1,
        2,
    ),
    Flag(
        "must_open_with_lowest",
        text("option.must_open_with_lowest", "the first play must hold the lowest card dealt"),
    ),
    Flag(
        "pass_locks_out", text("option.pass_locks_out", "who passes stays out until the next lead")
    ),
    Flag(
        "heavy_penalties",
        text("option.heavy_penalties", "10 to 12 cards left count double, and 13 or more treble"),
    ),
    OneOf(
        "style",
        text("option.style", "one common way to play in a region, which sets the other rules"),
        "standard",
        tuple(STYLES),
        added_later=True,
        presets=STYLES,
    ),
    _added_choice(
        "suit_order", "the suits, from low to high", "dchs", "cdhs", "cshd", "dhsc", "dhcs"
    ),
    _added_choice("runs", "which runs there are, and their order", *RUNS),
    _added_choice(
        "flushes", "how flushes are compared, if they are a play", "by_suit", "by_rank", "none"
    ),
    _added_flag("triples", "three of a rank may be played alone", default=True),
    _added_flag("same_kind", "five cards beat only five of their own kind, bombs aside"),
    _added_flag("bombs", "four of a kind and a running flush beat plays of any size"),
    _added_flag("deal_all", "three players with one pack share all of it"),
    _added_flag("winner_leads", "the winner of a deal leads the next, with any play"),
    _added_flag(
        "guard_last_card", "if the next player has one card, a single must be your highest"
    ),
)

LABELS = {
    name: text(f"label.{name}", english)
    for name, english in {
        "deals": "Deals",
        "packs": "Packs",
        "must_open_with_lowest": "Open with the lowest card",
        "pass_locks_out": "A pass locks you out",
        "heavy_penalties": "Heavy penalties",
        "style": "Style",
        "standard": "standard",
        "hong_kong": "Hong Kong",
        "taiwan": "Taiwan",
        "pusoy_dos": "Pusoy Dos",
        "suit_order": "Suits, low to high",
        "dchs": "♦ ♣ ♥ ♠",
        "cdhs": "♣ ♦ ♥ ♠",
        "cshd": "♣ ♠ ♥ ♦",
        "dhsc": "♦ ♥ ♠ ♣",
        "dhcs": "♦ ♥ ♣ ♠",
        "runs": "Runs",
        "wrap": "wrap around",
        "in_order": "JQKA2 high",
        "poker": "as in poker",
        "two_high": "23456 high",
        "ace_high": "A2345 high",
        "flushes": "Flushes",
        "by_suit": "suit first",
        "by_rank": "ranks first",
        "none": "none",
        "triples": "Triples",
        "same_kind": "Follow the same kind",
        "bombs": "Bombs",
        "deal_all": "Three share the pack",
        "winner_leads": "The winner leads",
        "guard_last_card": "Guard the last card",
    }.items()
}
