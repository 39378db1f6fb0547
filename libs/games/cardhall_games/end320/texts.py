"""What EnD320 says to its players."""

from cardhall_games.texts import texts_of

text = texts_of("end320")

# What a hand is worth. `working` is arithmetic, such as "38 x 4 + 7".

END_HAND = text("hand", "{points} points as a {counted}-card hand")
END_HAND_WORKED = text("hand_worked", "{points} points ({working}) as a {counted}-card hand")

# Events: betting

ROUND_STARTS = text("round", "Round {round} of {rounds}.")
EXTRA_ROUND_STARTS = text("extra_round", "Extra round {round} of at most {rounds}.")
ANTES = text("antes", "{player:# antes|You ante} {chips}.")
ANTES_ALL = text("antes_all", "{player:# antes|You ante} {chips} and {player:is|are} all in.")
CHECKS = text("checks", "{player:# checks|You check}.")
CALLS = text("calls", "{player:# calls|You call} {chips}.")
CALLS_ALL = text("calls_all", "{player:# calls|You call} {chips} and {player:is|are} all in.")
BETS = text("bets", "{player:# bets|You bet} {chips}.")
BETS_ALL = text("bets_all", "{player:# bets|You bet} {chips} and {player:is|are} all in.")
RAISES = text("raises", "{player:# raises|You raise} to {chips}.")
RAISES_ALL = text(
    "raises_all", "{player:# raises|You raise} to {chips} and {player:is|are} all in."
)
FOLDS = text("folds", "{player:# folds|You fold}.")
TAKES_BACK = text("takes_back", "{player:# takes|You take} back {chips} that nobody called.")

# Events: discarding

TURNED = text("turned", "{cards} is turned up as the add-on card.")
DISCARDS = text("discards", "{player:# discards|You discard} {cards}.")
STANDS = text("stands", "{player:# keeps|You keep} all six cards.")
DRAWS = text("draws", "{player:# draws|You draw} {count}.")
GETS = text("gets", "{player:# gets|You get} {cards}.")

# Events: the end of a deal

SHOWS = text("shows", "{player:# shows|You show} {cards} for {points} points.")
TIED = text("tied", "The best hands tie on {points} points, so there is one more round.")
TAKES_POT = text("pot", "{player:# takes|You take} {chips} from the pot.")
TAKES_MAIN_POT = text("main_pot", "{player:# takes|You take} {chips} from the main pot.")
TAKES_SIDE_POT = text("side_pot", "{player:# takes|You take} {chips} from a side pot.")
SAT_OUT = text("out", "{player:# is|You are} out.")
FOLDED_AND_LOSES = text("folded", "{player:#|You} folded, and {player:loses|lose} {chips}.")
WINS_UNSEEN = text(
    "last_in",
    "{player:# is|You are} the last one in, and {player:wins|win} {chips} without showing.",
)
WINS = text("wins", "{player:# shows|You show} {hand}, and {player:wins|win} {chips}.")
LOSES = text("loses", "{player:# shows|You show} {hand}, and {player:loses|lose} {chips}.")
BREAKS_EVEN = text("even", "{player:# shows|You show} {hand}, and {player:breaks|break} even.")
LOSES_ALL = text(
    "loses_all", "{player:# shows|You show} {hand}, and {player:is|are} out after losing {chips}."
)
DEAL_OVER = text("over", "Deal {deal} is over.")

# The table

ADD_ON = text("label.add_on", "Add-on card")
POT = text("label.pot", "Pot")
SIDE_POT = text("label.side_pot", "Side pot")
BET = text("label.bet", "Bet")
STAKED = text("label.staked", "In pot")
OUT_IN = text("label.out_in", "Last deal")
COUNTED = text("label.counted", "Counted cards")
SHOWN = text("label.shown", "Shown")
BY_WORTH = text("order.worth", "by worth")

IN_ROUND = text("status.round", "round {round} of {rounds}, {phase}")
IN_EXTRA_ROUND = text("status.extra_round", "extra round {round} of at most {rounds}, {phase}")
BETTING = text("phase.betting", "betting")
DISCARDING = text("phase.discarding", "discarding")
HAS_FOLDED = text("status.folded", "folded")
IS_ALL_IN = text("status.all_in", "all in")
IS_OUT = text("status.out", "out")
POINTS_FROM = text("status.points_from", "from {working}")

# Prompts. `amounts` is one number of chips, or a SPAN.

SPAN = text("span", "{least}-{most}")
CHECK_OR_BET = text("prompt.check_or_bet", "The pot is {pot}: check, bet {amounts} or fold.")
CALL_OR_RAISE = text(
    "prompt.call_or_raise", "The pot is {pot}: call {chips}, raise to {amounts} or fold."
)
CALL_OR_FOLD = text("prompt.call_or_fold", "The pot is {pot}: call {chips} or fold.")
DISCARD_ONE = text("prompt.discard_one", "Discard one card: you hold no draw card.")
DISCARD_SOME = {
    "even": text(
        "prompt.discard_even", "Discard one card, or more if the first is red, even or J Q K JK."
    ),
    "odd": text(
        "prompt.discard_odd", "Discard one card, or more if the first is red, 2, odd or J Q K JK."
    ),
}

CHECK = text("choice.check", "check")
CALL = text("choice.call", "call {chips}")
OPEN = text("choice.bet", "bet {amounts}")
RAISE = text("choice.raise", "raise to {amounts}")
ALL_IN = text("choice.all_in", "all in for {chips}")
FOLD = text("choice.fold", "fold")
DISCARD = text("choice.discard", "discard")
FIVE = text("choice.five", "play a five")
STAND = text("choice.stand", "keep all six")

# Previews

WOULD_CHECK = text("preview.check", "stay in for nothing")
WOULD_PAY = text("preview.pay", "put in {chips}, keeping {left}")
WOULD_GO_ALL_IN = text("preview.all_in", "go all in for {chips}")
WOULD_FOLD = text("preview.fold", "fold, leaving {chips} in the pot")
WOULD_STAND = text("preview.stand", "keep all six cards")
WOULD_DISCARD = text("preview.discard", "keep {points} points and draw {count}; add-on {card}")
WOULD_PLAY_FIVE = text("preview.five", "keep {points} points and draw 1; turn a new add-on card")

# Refusals

ANTE_TOO_HIGH = text(
    "refusal.ante_too_high",
    "ante must be a whole number from 1 to {chips}, each player's chips, not {ante}",
)
BETTING_IS_OVER = text(
    "refusal.betting_is_over", "this round's betting is over: discard one or more cards"
)
BET_FIRST = text("refusal.bet_first", "the betting comes first: check, bet or fold")
CALL_FIRST = text("refusal.call_first", "the betting comes first: call {chips} or fold")
BET_TO_CALL = text("refusal.bet_to_call", "there is a bet: call {chips} or fold")
NOTHING_TO_CALL = text("refusal.nothing_to_call", "there is nothing to call: check or bet")
CANNOT_RAISE = text("refusal.cannot_raise", "you have too few chips to raise: call {chips} or fold")
NOT_REOPENED = text(
    "refusal.not_reopened", "a short all-in doesn't let you raise again: call {chips} or fold"
)
TOO_LITTLE = text("refusal.too_little", "that is too little: {choice}")
TOO_MUCH = text("refusal.too_much", "that is more than you have: {choice}")
MUST_DISCARD = text("refusal.must_discard", "nobody may keep all six: discard at least one card")
NOT_A_FIVE = text("refusal.not_a_five", "five takes one 5 or joker: name one, or use discard")
NOT_A_DRAW_CARD = text(
    "refusal.not_a_draw_card",
    "{card} is no draw card: to discard several, "
    "begin with a red card or a 2, {numbers:, }, picture or joker",
)
