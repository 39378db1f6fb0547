"""The names that Ramchi puts on the wire, and what each means."""

from enum import StrEnum

from cardhall_games import texts as common
from cardhall_games.game import Glossary
from cardhall_games.moves import Verb
from cardhall_games.options import Flag, Number
from cardhall_games.ramchi.arrangements import MOST_COMBINATIONS
from cardhall_games.ramchi.combinations import Kind
from cardhall_games.ramchi.state import Phase
from cardhall_games.ramchi.texts import text

SWAP, PASS, ARRANGE = "swap", "pass", "arrange"
STOP = "stop"
UPCARD, TAKEN, COMBINATION = "upcard", "taken", "combination"
DEALS = "deals"
WAITING = "waiting"
TURNED_UP, SWAPPED, NOT_SWAPPED = "turned_up", "swapped", "not_swapped"
FOUR_OF_A_KIND, SHOWED, WON_ROUND = "four_of_a_kind", "showed", "won_round"
OFFERED_TO_STOP = "offered_to_stop"


class Reason(StrEnum):
    NO_TWO_OF_DIAMONDS = "NO_TWO_OF_DIAMONDS"
    WRONG_SIZE = "WRONG_SIZE"
    NO_COMBINATION = "NO_COMBINATION"


OPTIONS = (
    Number("chips", text("option.chips", "each player's chips at the start"), 50, 1, 10_000),
    Number("deals", text("option.deals", "the most deals in a match"), 10, 1, 500),
    Flag(
        "four_of_a_kind",
        text("option.four_of_a_kind", "four of a kind wins the deal outright"),
        default=True,
    ),
)

LABELS = {
    "chips": common.CHIPS,
    "deals": common.DEALS,
    "four_of_a_kind": text("label.four_of_a_kind", "Four of a kind wins outright"),
    STOP: text("label.stop", "Offer to stop"),
}

VERBS = (
    Verb(
        name=SWAP,
        meaning=text("verb.swap", "exchange 2D for the face-up card"),
        example="swap",
        key="s",
    ),
    Verb(
        name=PASS,
        meaning=text("verb.pass", "leave the face-up card"),
        example="pass",
        key="p",
        declines=True,
    ),
    Verb(
        name=ARRANGE,
        meaning=text(
            "verb.arrange", "make one to five combinations; stop at the end offers to end the match"
        ),
        example="arrange AS AH AD / 2C 3C 5C",
        key="a",
        max_groups=MOST_COMBINATIONS,
        modifiers=(STOP,),
        implied=True,
    ),
)

GLOSSARY = Glossary(
    phases={
        Phase.SWAPPING: "A sealed step: all three are asked, and the holder of 2D may swap it.",
        Phase.ARRANGING: "A sealed step: each player makes one to five combinations.",
        Phase.OVER: "The match has ended or, in the table at a deal's end, that deal has.",
    },
    zones={
        UPCARD: "The card that lies face up.",
        TAKEN: "The card for which this seat swapped 2D. It is also counted in the hand.",
        COMBINATION: "One of a seat's combinations: private once made, public at the deal's end.",
    },
    counters={DEALS: "The most deals that the match can have."},
    events={
        TURNED_UP: "The last card of the pack lies face up.",
        SWAPPED: "The seat gave 2D for the face-up card, which is the event's card.",
        NOT_SWAPPED: "The holder of 2D, who stays unknown, kept it.",
        FOUR_OF_A_KIND: "The seat showed these four cards, and took the amount in chips.",
        SHOWED: "The seat showed these cards. The target is the round.",
        WON_ROUND: "The seat's cards won the round in the target, and the amount in chips.",
        OFFERED_TO_STOP: "The seat offered to end the match after this deal.",
    },
    statuses={WAITING: "In your own area: you have answered, and others have not."},
    combinations={
        Kind.UNRELATED.id: "Three ranks in three suits that make no straight.",
        Kind.FLUSH.id: "Three cards of one suit.",
        Kind.STRAIGHT.id: "Three ranks in a row, or 2 3 5, in mixed suits.",
        Kind.STRAIGHT_FLUSH.id: "A straight in one suit.",
        Kind.THREE_OF_A_KIND.id: "Three cards of one rank.",
        FOUR_OF_A_KIND: "Four cards of one rank, which win the deal outright.",
    },
    reasons={
        Reason.NO_TWO_OF_DIAMONDS: "Only the holder of 2D may swap.",
        Reason.WRONG_SIZE: "A group in the arrangement has more or fewer than three cards.",
        Reason.NO_COMBINATION: "Three cards in the arrangement make no combination.",
    },
)
