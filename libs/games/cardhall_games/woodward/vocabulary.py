"""The names that Woodward Special puts on the wire, and what each means."""

from enum import StrEnum

from cardhall_games.game import Glossary
from cardhall_games.moves import Verb
from cardhall_games.options import Flag, Number
from cardhall_games.woodward.texts import text

DRAW, TAKE, BUY, PASS, LAY, ADD, DISCARD = "draw", "take", "buy", "pass", "lay", "add", "discard"
LOW, HIGH = "low", "high"

STOCK, PILE, SET, RUN = "stock", "discards", "set", "run"
LEFT_IN_HAND = "left_in_hand"

MAIN_POT, ROUND_POT, TURNS_LEFT = "main_pot", "round_pot", "turns_left"
CENTS, HAND_POINTS, MISSING = "cents", "hand_points", "missing"

CONTRACT, LAID_DOWN, HOLDS_CONTRACT = "contract", "laid_down", "holds_contract"

SETS, RUNS, CARDS_IN_SET, CARDS_IN_RUN = "sets", "runs", "set_size", "run_size"
ROUNDS, WILD_RANK = "rounds", "wild_rank"

ANTED, TURNED_UP, DREW, RECEIVED, TOOK = "anted", "turned_up", "drew", "received", "took"
BOUGHT, UNSOLD, LAID, ADDED, DISCARDED = "bought", "unsold", "laid", "added", "discarded"
WENT_OUT, STALLED, WON_MAIN_POT = "went_out", "stalled", "won_main_pot"


class Phase(StrEnum):
    DRAW = "draw"
    BUY = "buy"
    PLAY = "play"
    SCORED = "scored"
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


def _cents(name: str, meaning: str, default: int) -> Number:
    return Number(name, text(f"option.{name}", meaning), default, 0, 10_000)


OPTIONS = (
    Flag(
        "buy_before_laying_down",
        text("option.buy_before_laying_down", "Anyone may buy, not only those who have laid down."),
    ),
    _cents("main_stake", "Cents that each player puts in the main pot.", 25),
    _cents("round_ante", "Cents that each player pays before a round.", 5),
    _cents("buy_price", "Cents that it costs to buy a discard.", 5),
)

LABELS = {
    "buy_before_laying_down": text("label.buy_before_laying_down", "Buy before laying down"),
    "main_stake": text("label.main_stake", "Main stake"),
    "round_ante": text("label.round_ante", "Round ante"),
    "buy_price": text("label.buy_price", "Price of a discard"),
    LOW: text("label.low", "low end"),
    HIGH: text("label.high", "high end"),
    CENTS: text("unit.cents", "cents"),
}

VERBS = (
    Verb(
        name=DRAW,
        meaning=text("verb.draw", "Draw the top card of the stock."),
        example="draw",
        key="d",
    ),
    Verb(name=TAKE, meaning=text("verb.take", "Take the top discard."), example="take", key="t"),
    Verb(
        name=BUY,
        meaning=text("verb.buy", "Offer to buy the top discard, out of turn."),
        example="buy",
        key="b",
    ),
    Verb(
        name=PASS,
        meaning=text("verb.pass", "Decline to buy."),
        example="pass",
        key="p",
        declines=True,
    ),
    Verb(
        name=LAY,
        meaning=text("verb.lay", "Lay down the round's whole contract, each run from low to high."),
        example="lay 5H 5S 5D / 9C 10C 2H QC",
        key="l",
        aliases=("lay down",),
        max_groups=3,
        ordered=True,
    ),
    Verb(
        name=ADD,
        meaning=text(
            "verb.add", "Add a card to anyone's meld. A wild on a run goes high unless you say low."
        ),
        example="add 8C to 2",
        key="a",
        max_groups=1,
        takes_target=True,
        modifiers=(LOW, HIGH),
    ),
    Verb(
        name=DISCARD,
        meaning=text("verb.discard", "Discard a card, which ends the turn."),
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
        Phase.SCORED: "Only in the view of a round's end: the hands are scored and paid for.",
        Phase.OVER: "Round 5 has been scored and the main pot paid.",
    },
    zones={
        STOCK: "The face-down cards to draw from.",
        PILE: "The discard pile. Its top card is shown, and the rest are counted.",
        SET: "A meld of one rank. `target` is its number, and `seat` laid it down.",
        RUN: "A meld in one suit, low to high. `target` and `seat` are as for a set.",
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
        ANTED: "Every seat paid `amount` cents into the pot that `payments` names.",
        TURNED_UP: "`cards` starts the discard pile.",
        DREW: "`seat` drew from the stock.",
        RECEIVED: "Private: `cards` is what `seat` drew.",
        TOOK: "`seat` took `cards` from the discard pile.",
        BOUGHT: "`seat` bought `cards` from the pile, and paid `amount` cents into the round pot.",
        UNSOLD: "Nobody who was asked wanted to buy `cards`.",
        LAID: "`seat` laid down `cards` as meld number `target`, which is also in `sets`. "
        "There is one for each meld.",
        ADDED: "`seat` added `cards` to meld number `target`. `sets` has the meld as it now is.",
        DISCARDED: "`seat` discarded `cards`.",
        WENT_OUT: "`seat` has no cards left, and takes the round pot of `amount` cents.",
        STALLED: "The round has no winner: the cards or the turns ran out.",
        WON_MAIN_POT: "`seat` takes `amount` cents from the main pot.",
    },
    statuses={
        CONTRACT: "The middle names the round and its contract. Its facts have the numbers.",
        LAID_DOWN: "The seat has laid down in this round.",
        HOLDS_CONTRACT: "Private: the hand holds the contract, and has yet to lay it down.",
    },
    facts={
        SETS: "How many sets the round's contract has.",
        RUNS: "How many runs the round's contract has.",
        CARDS_IN_SET: "How many cards a set has when it is laid down.",
        CARDS_IN_RUN: "How many cards a run has when it is laid down.",
        ROUNDS: "The number of the last round.",
        WILD_RANK: "The rank that is wild, where the ace is 1.",
    },
    combinations={
        SET: "Cards of one rank. A wild stands for the card of that rank in the wild's own suit.",
        RUN: "Cards in a row in one suit. A wild stands for the card whose place it fills.",
        LEFT_IN_HAND: "In the `sets` of `scored`: the cards of a hand that have one value.",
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
