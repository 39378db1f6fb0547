"""The names that Woodward Special puts on the wire, and what each means."""

from enum import StrEnum

from cardhall_games.game import Glossary
from cardhall_games.moves import Verb

DRAW, TAKE, BUY, PASS, LAY, ADD, DISCARD = "draw", "take", "buy", "pass", "lay", "add", "discard"
LOW, HIGH = "low", "high"

STOCK, PILE, SET, RUN = "stock", "discards", "set", "run"

MAIN_POT, ROUND_POT, TURNS_LEFT = "main_pot", "round_pot", "turns_left"
CENTS, HAND_POINTS, MISSING = "cents", "hand_points", "missing"

ANTED, TURNED_UP, DREW, RECEIVED, TOOK = "anted", "turned_up", "drew", "received", "took"
BOUGHT, UNSOLD, LAID, ADDED, DISCARDED = "bought", "unsold", "laid", "added", "discarded"
WENT_OUT, STALLED, WON_MAIN_POT = "went_out", "stalled", "won_main_pot"


class Phase(StrEnum):
    DRAW = "draw"
    BUY = "buy"
    PLAY = "play"
    OVER = "over"


class Reason(StrEnum):
    ALREADY_DOWN = "ALREADY_DOWN"
    NOT_DOWN = "NOT_DOWN"
    WRONG_CONTRACT = "WRONG_CONTRACT"
    ALL_WILD = "ALL_WILD"
    NOT_A_SET = "NOT_A_SET"
    NOT_A_RUN = "NOT_A_RUN"
    NO_SUCH_MELD = "NO_SUCH_MELD"
    DOES_NOT_FIT = "DOES_NOT_FIT"
    ONE_CARD_ONLY = "ONE_CARD_ONLY"


VERBS = (
    Verb(name=DRAW, meaning="Draw the top card of the stock.", example="draw", key="d"),
    Verb(name=TAKE, meaning="Take the top discard.", example="take", key="t"),
    Verb(name=BUY, meaning="Offer to buy the top discard, out of turn.", example="buy", key="b"),
    Verb(name=PASS, meaning="Decline to buy.", example="pass", key="p", declines=True),
    Verb(
        name=LAY,
        meaning="Lay down the round's whole contract, each run from low to high.",
        example="lay 5H 5S 5D / 9C 10C 2H QC",
        key="l",
        aliases=("lay down",),
        max_groups=3,
        ordered=True,
    ),
    Verb(
        name=ADD,
        meaning="Add a card to anyone's meld. A wild on a run goes high unless you say low.",
        example="add 8C to 2",
        key="a",
        max_groups=1,
        takes_target=True,
        modifiers=(LOW, HIGH),
    ),
    Verb(
        name=DISCARD,
        meaning="Discard a card, which ends the turn.",
        example="discard KS",
        key="x",
        max_groups=1,
    ),
)

GLOSSARY = Glossary(
    phases={
        Phase.DRAW: "The player in turn draws from the stock or takes the top discard.",
        Phase.BUY: "A sealed step: those who may buy the top discard say whether they will.",
        Phase.PLAY: "The player in turn may lay down and add to melds, and then discards.",
        Phase.OVER: "Round 5 has been scored and the main pot paid.",
    },
    zones={
        STOCK: "The face-down cards to draw from.",
        PILE: "The discard pile. Its top card is shown, and the rest are counted.",
        SET: "A meld of one rank. `target` is its number, and `seat` laid it down.",
        RUN: "A meld in one suit, low to high. Its label says what each wild stands for.",
    },
    counters={
        MAIN_POT: "The cents that go to the lowest total after round 5.",
        ROUND_POT: "The cents that go to the winner of this round.",
        TURNS_LEFT: "Turns until the round ends with no winner. Shown only when few are left.",
        CENTS: "A seat's balance, which starts at 0 and may go below it.",
        HAND_POINTS: "Private: what the seat would score if the round ended now.",
        MISSING: "Private: how many cards the hand lacks for the contract, if any.",
    },
    events={
        ANTED: "Every seat paid `amount` cents into a pot.",
        TURNED_UP: "`cards` starts the discard pile.",
        DREW: "`seat` drew from the stock.",
        RECEIVED: "Private: `cards` is what `seat` drew.",
        TOOK: "`seat` took `cards` from the discard pile.",
        BOUGHT: "`seat` bought `cards` from the discard pile for `amount` cents.",
        UNSOLD: "Nobody who was asked wanted to buy `cards`.",
        LAID: "`seat` laid down `cards` as meld number `target`. There is one for each meld.",
        ADDED: "`seat` added `cards` to meld number `target`.",
        DISCARDED: "`seat` discarded `cards`.",
        WENT_OUT: "`seat` has no cards left, and takes the round pot of `amount` cents.",
        STALLED: "The round has no winner: the cards or the turns ran out.",
        WON_MAIN_POT: "`seat` takes `amount` cents from the main pot.",
    },
    reasons={
        Reason.ALREADY_DOWN: "A player lays down once a round, and starts no further melds.",
        Reason.NOT_DOWN: "Only a player who has laid down may add to melds.",
        Reason.WRONG_CONTRACT: "The melds are not exactly the contract's, in number and size.",
        Reason.ALL_WILD: "A meld needs one card that isn't wild.",
        Reason.NOT_A_SET: "Three cards were laid that are not of one rank.",
        Reason.NOT_A_RUN: "Four cards were laid that are not in a row, low to high, in one suit.",
        Reason.NO_SUCH_MELD: "No meld on the table has that number.",
        Reason.DOES_NOT_FIT: "The card can't go on that meld, or on that end of it.",
        Reason.ONE_CARD_ONLY: "Cards are added and discarded one at a time.",
    },
)
