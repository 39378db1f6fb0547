"""The names that Khanhoo puts on the wire, and what each means."""

from enum import StrEnum

from cardhall_games.game import Glossary
from cardhall_games.khanhoo import texts
from cardhall_games.khanhoo.melds import Kind
from cardhall_games.khanhoo.state import OUT_BONUS, Phase
from cardhall_games.khanhoo.texts import text
from cardhall_games.moves import Verb
from cardhall_games.options import Number

DRAW, TAKE, SHOW = "draw", "take", "show"
DISCARD, OUT = "discard", "out"
BUMP, PASS = "bump", "pass"

STOCK, PILE, MELD, BEST_MELD = "stock", "discards", "meld", "best_meld"
TARGET, DISCARDS_LEFT, CLAIM, POINTS = "target", "discards_left", "claim", "points"
PLAYS_NEXT, CAN_GO_OUT = "plays_next", "can_go_out"
LOOSE_CARDS, OUT_POINTS = "loose_cards", "out_points"
GOING_OUT = "going_out"

DREW, DREW_CARD, TOOK, SHOWED = "drew", "drew_card", "took", "showed"
DISCARDED, WENT_OUT = "discarded", "went_out"
NOT_BUMPED, CLAIMED, YIELDED, BUMPED = "not_bumped", "claimed", "yielded", "bumped"


class Reason(StrEnum):
    WRONG_SIZE = "WRONG_SIZE"
    NO_TWIN = "NO_TWIN"
    JUST_TAKEN = "JUST_TAKEN"
    MUST_GO_OUT = "MUST_GO_OUT"
    CANNOT_GO_OUT = "CANNOT_GO_OUT"
    NOT_A_BUMP = "NOT_A_BUMP"
    BUMP_TOO_LOW = "BUMP_TOO_LOW"


OPTIONS = (Number("target", text("option.target", "The points that end the match."), 50, 1, 500),)

LABELS = {"target": texts.TARGET}

VERBS = (
    Verb(
        name=DRAW,
        meaning=text("verb.draw", "Take the top card of the stock."),
        example="draw",
        key="d",
    ),
    Verb(name=TAKE, meaning=text("verb.take", "Take the top discard."), example="take", key="t"),
    Verb(
        name=DISCARD,
        meaning=text("verb.discard", "End your turn by discarding a card."),
        example="discard 5H",
        key="x",
        max_groups=1,
        implied=True,
    ),
    Verb(
        name=OUT,
        meaning=text("verb.out", "Discard a card and go out, with all your other cards in melds."),
        example="out 5H",
        key="g",
        max_groups=1,
    ),
    Verb(
        name=BUMP,
        meaning=text(
            "verb.bump",
            "Claim the discard for a meld with two cards of your hand, or contest a claim.",
        ),
        example="bump 2H 2D",
        key="b",
        aliases=("contest",),
        max_groups=1,
    ),
    Verb(
        name=PASS,
        meaning=text("verb.pass", "Decline to bump, or yield to another player's bump."),
        example="pass",
        key="p",
        aliases=("yield",),
        declines=True,
    ),
    Verb(
        name=SHOW,
        meaning=text(
            "verb.show",
            "With four players, show the discard's twin and pass the discard to your left.",
        ),
        example="show",
        key="s",
    ),
)

GLOSSARY = Glossary(
    phases={
        Phase.DRAW: "With two or three players: one draws from the stock or takes the discard.",
        Phase.TAKE: "With four players: one takes the discard, or shows its twin.",
        Phase.TAKE_PASSED: "With four players: one must take the card that was passed on.",
        Phase.DISCARD: "A player discards, and may go out.",
        Phase.BUMP: "Sealed: all but the discarder and the next player may claim the discard.",
        Phase.CONTEST: "The next player matches the best claim, or yields.",
        Phase.OVER: "The match has ended.",
    },
    zones={
        STOCK: "The cards left to draw, face down. With four players there is none.",
        PILE: "The top discard, over a count of the rest. While it may be bumped, "
        "`seat` is the discarder.",
        MELD: "A meld that the seat bumped. It lies face up and never changes.",
        BEST_MELD: "Private: a meld of the hand's best arrangement, or of its best way out.",
    },
    counters={
        TARGET: "The points that end the match.",
        DISCARDS_LEFT: "How many more discards end the deal with nobody out.",
        CLAIM: "In a contest, the points of the meld that this seat claims the discard for.",
        POINTS: "Private: the points of the best melds and the seat's face-up melds together.",
    },
    events={
        DREW: "`seat` drew from the stock.",
        DREW_CARD: "Private: `cards` is the card that `seat` drew.",
        TOOK: "`seat` took the discard, `cards`.",
        SHOWED: "`seat` showed the twin of the discard, `cards`, and passed the discard left.",
        DISCARDED: "`seat` discarded `cards`.",
        WENT_OUT: "`seat` discarded `cards` and went out.",
        NOT_BUMPED: "Nobody claimed the discard, `cards`.",
        CLAIMED: "`seat` made the best claim to the discard, `cards`, for `amount` points.",
        YIELDED: "`seat`, the next player, did not contest the claim to `cards`.",
        BUMPED: "`seat` laid `cards` face up for `amount` points. The first is the discard. "
        "The one set is the meld.",
    },
    statuses={
        PLAYS_NEXT: "While a discard may be bumped: the seat whose turn is next, who may contest.",
        CAN_GO_OUT: "Private: the seat must discard, and has a way to go out.",
    },
    facts={
        LOOSE_CARDS: "Private: how many cards of the hand are in none of the best melds.",
        OUT_POINTS: "Private: what the seat's best way out scores, when it can go out.",
    },
    combinations={
        **{kind.id: f"{kind.label.capitalize()}, worth {kind.points}." for kind in Kind},
        GOING_OUT: f"The {OUT_BONUS} points for going out. It has no cards, and is the last of the "
        "sets of `scored`, after the seat's face-up melds and then those from its hand.",
    },
    reasons={
        Reason.WRONG_SIZE: "A discard is one card, and a bump is two.",
        Reason.NO_TWIN: "The seat does not hold the discard's twin.",
        Reason.JUST_TAKEN: "With four players, the card just taken or its twin was discarded.",
        Reason.MUST_GO_OUT: "The last card of a hand is discarded with `out`.",
        Reason.CANNOT_GO_OUT: "The other cards do not all form melds.",
        Reason.NOT_A_BUMP: "The three cards make no meld, or only a sequence.",
        Reason.BUMP_TOO_LOW: "The contesting meld is worth less than the claim.",
    },
)
