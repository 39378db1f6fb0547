"""Every name that EnD320 puts on the wire, and what it means."""

from enum import StrEnum

from cardhall_games import texts as common
from cardhall_games.end320.texts import text
from cardhall_games.game import Glossary
from cardhall_games.moves import Verb

CHECK = Verb(
    name="check",
    meaning=text("verb.check", "Stay in, when there is nothing to call."),
    example="check",
    key="k",
    declines=True,
)
CALL = Verb(
    name="call",
    meaning=text("verb.call", "Match the highest bet, or go all in if you have too few chips."),
    example="call",
    key="c",
)
RAISE = Verb(
    name="raise",
    meaning=text("verb.raise", "Bet or raise, to this total for the round of betting."),
    example="raise 20",
    key="b",
    aliases=("bet",),
    takes_amount=True,
)
ALL_IN = Verb(
    name="allin",
    meaning=text("verb.allin", "Bet every chip that you have."),
    example="allin",
    key="a",
)
FOLD = Verb(name="fold", meaning=text("verb.fold", "Give up this deal."), example="fold", key="f")
DISCARD = Verb(
    name="discard",
    meaning=text(
        "verb.discard",
        "Swap one card, or several if the first is a draw card. The last is the add-on card.",
    ),
    example="discard 4H 9C 3S",
    key="d",
    aliases=("swap",),
    max_groups=1,
    ordered=True,
    implied=True,
)
FIVE = Verb(
    name="five",
    meaning=text("verb.five", "Swap a 5 or a joker, and turn a new add-on card from the stock."),
    example="five 5S",
    key="v",
    max_groups=1,
)
STAND = Verb(
    name="stand",
    meaning=text("verb.stand", "Keep all six cards, where may_stand is set."),
    example="stand",
    key="s",
    declines=True,
)
BETTING_VERBS = (CHECK, CALL, RAISE, ALL_IN, FOLD)
DISCARD_VERBS = (DISCARD, FIVE, STAND)


class Phase(StrEnum):
    BETTING = "betting"
    DISCARDING = "discarding"
    SHOWDOWN = "showdown"
    OVER = "over"


class Status(StrEnum):
    FOLDED = "folded"
    ALL_IN = "all_in"
    OUT = "out"
    ROUND = "round"
    EXTRA_ROUND = "extra_round"
    WORKING = "working"


class Reason(StrEnum):
    BET_TO_CALL = "BET_TO_CALL"
    NOTHING_TO_CALL = "NOTHING_TO_CALL"
    RAISE_TOO_SMALL = "RAISE_TOO_SMALL"
    NOT_ENOUGH_CHIPS = "NOT_ENOUGH_CHIPS"
    BETTING_NOT_REOPENED = "BETTING_NOT_REOPENED"
    NOT_A_DRAW_CARD = "NOT_A_DRAW_CARD"
    NOT_A_FIVE = "NOT_A_FIVE"
    MUST_DISCARD = "MUST_DISCARD"


class EventKind(StrEnum):
    ANTED = "anted"
    TURNED = "turned"
    ROUND_STARTED = "round_started"
    CHECKED = "checked"
    CALLED = "called"
    RAISED = "raised"
    FOLDED = "folded"
    HANDED_BACK = "handed_back"
    DISCARDED = "discarded"
    STOOD = "stood"
    DREW = "drew"
    RECEIVED = "received"
    SHOWED = "showed"
    TIED = "tied"
    WON_POT = "won_pot"


# Zones
PILE = "pile"
STOCK = "stock"
SHOWN = "shown"

# Counters
POT = "pot"
SIDE_POT = "side_pot"
BET = "bet"
STAKED = "staked"
OUT_IN = "out_in"
POINTS = "points"
COUNTED = "counted"

# Facts
ROUND = "round"
ROUNDS = "rounds"
DOUBLED = "doubled"
DOUBLINGS = "doublings"
ADDED_LAST = "added_last"

LABELS = {
    "rounds": text("label.rounds", "Rounds"),
    "jokers": text("label.jokers", "Jokers"),
    "end_hand": text("label.end_hand", "End hand size"),
    "chips": common.CHIPS,
    "ante": text("label.ante", "Ante"),
    "deals": common.DEALS,
    "draw_cards": text("label.draw_cards", "Black draw cards"),
    "even": text("label.even", "Even"),
    "odd": text("label.odd", "Odd"),
    "aces_double_add_on": text("label.aces_double_add_on", "Aces double the add-on card"),
    "may_stand": text("label.may_stand", "May keep all six"),
}

GLOSSARY = Glossary(
    phases={
        Phase.BETTING: "A round of betting.",
        Phase.DISCARDING: "Each player still in takes a discard turn.",
        Phase.SHOWDOWN: "Only at a deal's end: the hands still in have been shown and paid.",
        Phase.OVER: "The match has ended or, at a deal's end, all but one have folded.",
    },
    zones={
        PILE: "The discard pile. Its top card is the add-on card.",
        STOCK: "The cards left to draw.",
        SHOWN: "Only at a deal's end: the hand that a seat showed.",
    },
    counters={
        POT: "Every chip put in during this deal, with side pots and this round's bets.",
        SIDE_POT: "A part of the pot that an all-in player can't win. There may be several.",
        BET: "What a seat has bet in this round of betting.",
        STAKED: "What a seat has put in during this deal, with its ante and its bet.",
        OUT_IN: "The deal in which a seat lost its last chip.",
        POINTS: "What your best end hand, or one that is shown, scores with the add-on card.",
        COUNTED: "How many cards of that end hand are counted.",
    },
    events={
        EventKind.ANTED: "A seat paid `amount` as its ante.",
        EventKind.TURNED: "The top of the stock, in `cards`, was turned up as the add-on card.",
        EventKind.ROUND_STARTED: "Round `amount` of the deal began.",
        EventKind.CHECKED: "A seat checked.",
        EventKind.CALLED: "A seat called, bringing its bet in this round to `amount`.",
        EventKind.RAISED: "A seat bet or raised, bringing its bet in this round to `amount`.",
        EventKind.FOLDED: "A seat folded.",
        EventKind.HANDED_BACK: "A seat took back `amount` that nobody called.",
        EventKind.DISCARDED: "A seat put `cards` on the pile, the last on top.",
        EventKind.STOOD: "A seat kept all six cards.",
        EventKind.DREW: "A seat drew `amount` cards from the stock.",
        EventKind.RECEIVED: "Private: the `cards` that a seat drew.",
        EventKind.SHOWED: "A seat showed `cards`, worth `amount` points.",
        EventKind.TIED: "The best hands tied on `amount` points, so an extra round is played.",
        EventKind.WON_POT: (
            "A seat took `amount` from pot `target`: 1 is the main pot. "
            "The payment always comes from `pot`, which includes the side pots."
        ),
    },
    statuses={
        Status.FOLDED: "The seat has given up this deal.",
        Status.ALL_IN: "The seat has put in every chip, and still takes discard turns.",
        Status.OUT: "The seat has no chips, and is dealt no more cards.",
        Status.ROUND: "In the middle: one of the deal's usual rounds is being played.",
        Status.EXTRA_ROUND: "In the middle: a tie is being played off.",
        Status.WORKING: "In your own area: the status gives the arithmetic behind your points.",
    },
    facts={
        ROUND: "The round being played, from 1. Extra rounds count on past `rounds`.",
        ROUNDS: "How many rounds a deal has, without extra rounds.",
        DOUBLED: "The sum of an end hand's cards, before any doubling.",
        DOUBLINGS: "How many times aces and jokers double that sum.",
        ADDED_LAST: "What the add-on card adds after the doubling.",
    },
    reasons={
        Reason.BET_TO_CALL: "A player can't check when there is a bet to call.",
        Reason.NOTHING_TO_CALL: "A player can't call when there is no bet.",
        Reason.RAISE_TOO_SMALL: "The bet or raise is below the least, and is not all in.",
        Reason.NOT_ENOUGH_CHIPS: "The player has too few chips for that bet or raise.",
        Reason.BETTING_NOT_REOPENED: "The player has acted, and faces less than a full raise.",
        Reason.NOT_A_DRAW_CARD: "The first of several discards is not a draw card.",
        Reason.NOT_A_FIVE: "`five` takes exactly one 5 or joker.",
        Reason.MUST_DISCARD: "Nobody may keep all six cards at this table.",
    },
)
