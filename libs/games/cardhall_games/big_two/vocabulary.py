"""The names that Big Two puts on the wire, and what each means."""

from enum import StrEnum

from cardhall_games.big_two.texts import KINDS, text
from cardhall_games.game import Glossary
from cardhall_games.moves import Verb

PLAY, PASS = "play", "pass"
LEADING, FOLLOWING, OVER = "leading", "following", "over"
TABLE = "table"
DEALS = "deals"
LAST_CARD = "last_card"
OPENS, PLAYED, PASSED, LEADS = "opens", "played", "passed", "leads"


class Reason(StrEnum):
    NO_COMBINATION = "NO_COMBINATION"
    WRONG_SIZE = "WRONG_SIZE"
    TOO_LOW = "TOO_LOW"
    MUST_LEAD = "MUST_LEAD"
    MUST_OPEN_WITH_LOWEST = "MUST_OPEN_WITH_LOWEST"
    WRONG_KIND = "WRONG_KIND"
    MUST_GUARD = "MUST_GUARD"


VERBS = (
    Verb(
        name=PLAY,
        meaning=text("verb.play", "lead 1, 2, 3 or 5 cards, or beat the last play with as many"),
        example="play 3D 3H",
        key="l",
        max_groups=1,
        implied=True,
    ),
    Verb(
        name=PASS,
        meaning=text("verb.pass", "let the last play stand"),
        example="pass",
        key="p",
        declines=True,
    ),
)

GLOSSARY = Glossary(
    phases={
        LEADING: "The table is clear, and the player asked may make any play.",
        FOLLOWING: "The player asked beats the last play or passes.",
        OVER: "The match has ended.",
    },
    zones={TABLE: "The play to beat. Its seat is the player who made it."},
    counters={DEALS: "How many deals the match has. Shown when that is more than one."},
    events={
        OPENS: (
            "The seat leads first. It holds the lowest card dealt, which is not named, or under "
            "`winner_leads` it won the last deal."
        ),
        PLAYED: "The seat played the cards. The amount is how many it has left.",
        PASSED: "The seat passed.",
        LEADS: "All the others have passed, so the table is cleared and the seat leads.",
    },
    statuses={PASSED: "The turn skips this seat.", LAST_CARD: "The seat has one card left."},
    combinations={kind: f"A {words}." for kind, words in KINDS.items()},
    reasons={
        Reason.NO_COMBINATION: "The cards make no play.",
        Reason.WRONG_SIZE: "The play has more or fewer cards than the one on the table.",
        Reason.TOO_LOW: "The play does not beat the one on the table.",
        Reason.MUST_LEAD: "A leader may not pass.",
        Reason.MUST_OPEN_WITH_LOWEST: "By a house rule, the first play must hold the lowest card.",
        Reason.WRONG_KIND: "By a house rule, five cards beat only five of their own kind.",
        Reason.MUST_GUARD: "By a house rule, a last card on the left calls for the highest single.",
    },
)
