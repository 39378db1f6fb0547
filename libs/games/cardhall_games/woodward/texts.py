"""What Woodward Special says to its players."""

from cardhall_games.texts import texts_of

text = texts_of("woodward")

# What contracts and melds are called

CONTRACTS = {  # by the number of sets and of runs
    (2, 0): text("two_sets", "two sets"),
    (1, 1): text("set_run", "one set and one run"),
    (0, 2): text("two_runs", "two runs"),
    (3, 0): text("three_sets", "three sets"),
    (2, 1): text("two_sets_run", "two sets and one run"),
}
A_SET = text("a_set", "a set of {ranks}")
A_RUN = text("a_run", "a run from {low} to {high}")
SET = text("set", "Set")
RUN = text("run", "Run")
WORTH = text("worth", "{points:# point|# points} each")

# Events of a turn

DRAWS = text("draws", "{player:# draws|You draw} from the stock.")
GETS = text("gets", "{player:# gets|You get} {cards}.")
TAKES = text("takes", "{player:# takes|You take} {cards}.")
BUYS = text("buys", "{player:# buys|You buy} {cards} for {cents:# cent|# cents}.")
UNSOLD = text("unsold", "Nobody buys {cards}.")
LAYS = text("lays", "{player:# lays|You lay} down meld {number}, {meld}: {cards}.")
ADDS = text("adds", "{player:# adds|You add} {cards} to meld {number}.")
ADDS_AS = text("adds_as", "{player:# adds|You add} {cards} to meld {number}, as {place}.")
DISCARDS = text("discards", "{player:# discards|You discard} {cards}.")

# Events that begin and end a round

ROUND_STARTED = text("round", "Round {round}: {player:# deals|you deal}.")
STAKES = text("stakes", "Everyone puts {cents:# cent|# cents} in the main pot.")
ANTES = text("antes", "Everyone puts {cents:# cent|# cents} in the round pot.")
TURNED_UP = text("turned_up", "{cards} is turned up. The contract is {contract}.")
GOES_OUT = text("out", "{player:# goes|You go} out, and {player:takes|take} the round pot.")
OUT_OF_CARDS = text("out_of_cards", "{player:# finds|You find} no card left to draw.")
OUT_OF_TURNS = text("out_of_turns", "Nobody has gone out in {turns} turns.")
NONE_LEFT = text(
    "none_left", "{player:# has|You have} no cards left, and {player:scores|score} nothing."
)
SCORES = text("scores", "{player:# scores|You score} {points:# point|# points} for {cards}.")
PAYS = text(
    "pays",
    "{player:# scores|You score} {points:# point|# points} for {cards}, "
    "and {player:pays|pay} {winner:#|you} {points:# cent|# cents}.",
)
WINS = text(
    "wins",
    "{player:# wins|You win} round {round} and {cents:# cent|# cents}: "
    "{pot} from the round pot and {owed} for the cards left in hand.",
)
CARRIED_OVER = text(
    "carried_over",
    "Round {round} has no winner. The round pot of {cents:# cent|# cents} is carried over.",
)
INTO_MAIN_POT = text(
    "into_main_pot",
    "Round {round} has no winner. The round pot of {cents:# cent|# cents} goes into the main pot.",
)
HAS_LOWEST = text(
    "has_lowest",
    "{player:# has|You have} the lowest total, "
    "and {player:takes|take} {cents:# cent|# cents} from the main pot.",
)
SHARES_LOWEST = text(
    "shares_lowest",
    "{player:# shares|You share} the lowest total, "
    "and {player:takes|take} {cents:# cent|# cents} from the main pot.",
)

# The table

PILE = text("label.discards", "Discards")
SET_OF = text("label.set_of", "{ranks:capitalised}")
RUN_WITH = text("label.run_with", "Run {wilds: }")
STANDS_FOR = text("label.stands_for", "{wild}={card}")
CENTS = text("label.cents", "Cents")
ROUND_POT = text("label.round_pot", "Round pot")
MAIN_POT = text("label.main_pot", "Main pot")
TURNS_LEFT = text("label.turns_left", "Turns left")
HAND_POINTS = text("label.hand_points", "Points in hand")
CARDS_SHORT = text("label.cards_short", "Cards short")
ROUND_STATUS = text("status.contract", "Round {round} of {rounds}: {contract}; 2s are wild")
LAID_DOWN = text("status.laid_down", "laid down")
HOLDS_CONTRACT = text("status.holds_contract", "you hold the contract")

# Prompts and their choices

DRAW_OR_TAKE = text("prompt.draw", "Draw from the stock, or take {card}.")
TAKE_OR_END = text(
    "prompt.take_or_end",
    "Take {card}, or draw: the stock is spent, so that ends the round with no winner.",
)
MAY_BUY = text("prompt.buy", "You may buy {card} for {cents:# cent|# cents}, or pass.")
SHORT = text("prompt.short", "Discard a card. You are {count:# card|# cards} short of {contract}.")
MAY_LAY = text("prompt.lay", "You can lay down {contract}. Do so, or discard a card.")
MAY_ADD = text("prompt.add", "Add a card to a meld, or discard to end your turn.")
NOTHING_FITS = text("prompt.nothing_fits", "Nothing of yours fits a meld. Discard a card.")

DRAW = text("choice.draw", "draw")
TAKE = text("choice.take", "take {card}")
BUY = text("choice.buy", "buy {card} for {cents:# cent|# cents}")
LAY = text("choice.lay", "lay down")
ADD = text("choice.add", "add to a meld")
DISCARD = text("choice.discard", "discard")

# Previews

DRAWING = text("preview.draw", "draw from the stock")
ENDING = text("preview.end_round", "end the round with no winner")
LAYING = text("preview.lay", "{melds:, }")
ADDING = text("preview.add", "add {card} to meld {number}")
ADDING_AS = text("preview.add_as", "add {card} to meld {number}, as {place}")
DISCARDING = text("preview.discard", "discard {card}")
GOING_OUT = text("preview.go_out", "{move}, and go out")

# Half a move

SET_LACKS = text("missing.set", "pick {count:# more card|# more cards} for meld {number}, a set")
RUN_LACKS = text(
    "missing.run",
    "pick {count:# more card|# more cards} for meld {number}, a run from low to high",
)
BEGINS_NO_SET = text(
    "refusal.begins_no_set", "{cards} can't become a set: a set is cards of one rank, and wilds"
)
BEGINS_NO_RUN = text(
    "refusal.begins_no_run",
    "{cards} can't begin a run: a run is four cards in a row in one suit, from low to high",
)
CANNOT_FINISH_SET = text(
    "refusal.cannot_finish_set", "your other cards can't make {cards} a set: choose another rank"
)
CANNOT_FINISH_RUN = text(
    "refusal.cannot_finish_run",
    "your other cards can't finish a run that begins with {cards}: pick the lowest card first",
)
LEAVES_TOO_FEW = text(
    "refusal.leaves_too_few", "your other cards can't finish {contract}: take a card back"
)
FITS_NO_MELD = text("refusal.fits_no_meld", "{card} fits no meld: choose another card, or discard")

# Refusals

MUST_DRAW = text(
    "refusal.must_draw", "a turn begins with a card: draw from the stock, or take the discard"
)
MUST_BID = text("refusal.must_bid", "the discard is for sale: buy it or pass")
MUST_PLAY = text(
    "refusal.must_play",
    "you have your card for this turn: lay down or add if you can, then discard",
)
ALREADY_DOWN = text(
    "refusal.already_down",
    "you have laid down this round: add to the melds on the table, or discard",
)
NOT_DOWN = text("refusal.not_down", "lay down your contract, {contract}, before you add to a meld")
WRONG_CONTRACT = text(
    "refusal.wrong_contract",
    "the contract is {contract}: lay exactly {sizes: / }, and add any others afterwards",
)
MELD_SIZE = text("refusal.meld_size", "{count:# card|# cards}")
NO_SUCH_MELD = text(
    "refusal.no_such_meld", "there is no meld {number}: choose one from 1 to {count}"
)
ONE_CARD_ONLY = {
    "add": text("refusal.add_one", "add one card at a time, not {count}"),
    "discard": text("refusal.discard_one", "discard one card at a time, not {count}"),
}

ALL_WILD = text("refusal.all_wild", "{cards} is all wilds: a meld needs one card that isn't a 2")
NO_SET = text("refusal.no_set", "{cards} is no set: a set is cards of one rank, and wilds")
MIXED_SUITS = text(
    "refusal.mixed_suits", "{cards} is no run: a run is all of one suit, wilds aside"
)
BELOW_ACE = text(
    "refusal.below_ace",
    "{cards} is no run: nothing lies below the ace, so put the wild at the high end",
)
ABOVE_KING = text(
    "refusal.above_king",
    "{cards} is no run: nothing lies above the king, so put the wild at the low end",
)
OUT_OF_ORDER = text(
    "refusal.out_of_order",
    "{cards} is no run: write it from low to high, with each wild in the place that it fills",
)
TURNS_CORNER = text(
    "refusal.turns_corner", "{cards} is no run: the ace is low only, and nothing turns the corner"
)
NOT_IN_A_ROW = text(
    "refusal.not_in_a_row", "{cards} is no run: its cards must be in a row, from low to high"
)

NOT_ON_SET = text("refusal.not_on_set", "{card} can't go on {meld}: it takes {ranks} and wilds")
NOT_ON_RUN = {  # by the end that was asked for
    "": text("refusal.not_on_run", "{card} can't go on {meld}: {advice}"),
    "low": text("refusal.not_low", "{card} can't go low on {meld}: {advice}"),
    "high": text("refusal.not_high", "{card} can't go high on {meld}: {advice}"),
}
RUN_IS_FULL = text("advice.full", "it is full, so try another meld")
RUN_TAKES = {  # by the ends that are open
    ("low",): text("advice.low", "it takes {low} low, or a wild there"),
    ("high",): text("advice.high", "it takes {high} high, or a wild there"),
    ("high", "low"): text("advice.both", "it takes {low} low or {high} high, or a wild there"),
}
