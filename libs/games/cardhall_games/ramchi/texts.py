"""What Ramchi says to its players."""

from cardhall_games.texts import texts_of

text = texts_of("ramchi")

# What a combination is called

KINDS = {
    "unrelated": text("kind.unrelated", "unrelated"),
    "flush": text("kind.flush", "flush"),
    "straight": text("kind.straight", "straight"),
    "straight_flush": text("kind.straight_flush", "straight flush"),
}
HIGH = text("high", "{kind}, {rank} high")
RAMCHI = text("ramchi", "{kind}, Ramchi")
ACE_TWO_THREE = text("a23", "{kind}, ace two three")
THREE = text("three", "three {ranks}")
FOUR = text("four", "four {ranks}")

# Events

TURNED_UP = text("turned_up", "{cards} lies face up.")
SWAPS = text("swaps", "{player:# swaps|You swap} {given} for {cards}.")
NOBODY_SWAPS = text("nobody_swaps", "Nobody swaps.")
WINS_OUTRIGHT = text(
    "outright", "{player:# shows|You show} {cards}, and {player:wins|win} the deal outright."
)
SHOWS = text("shows", "{player:# shows|You show} {cards} ({name}).")
WINS_ROUND = text(
    "wins", "{player:# wins|You win} round {round}, and {player:takes|take} {chips:# chip|# chips}."
)
WINS_TIED_ROUND = text(
    "wins_tied",
    "{player:# wins|You win} round {round} as the first of equals, "
    "and {player:takes|take} {chips:# chip|# chips}.",
)
OFFERS_TO_STOP = text("stops", "{player:# offers|You offer} to stop.")

# A seat's score for the deal. `result` is UP, DOWN or EVEN.

WON_NONE = text("won_none", "{player:# wins|You win} no round: {result}.")
WON_ONE = text("won_one", "{player:# wins|You win} round {round}: {result}.")
WON_SEVERAL = text("won_several", "{player:# wins|You win} rounds {rounds:, | and }: {result}.")
HOLDS_FOUR = text("holds", "{player:# holds|You hold} {name}: {result}.")
PAYS_FOR_FOUR = text("pays", "{player:# pays|You pay} for {name}: {result}.")
UP = text("up", "up {chips:# chip|# chips}")
DOWN = text("down", "down {chips:# chip|# chips}")
EVEN = text("even", "even")

DEALS_NEXT = text("next", "Deal {deal} is over, and {player:# deals|you deal} next.")
ONE_IS_BROKE = text("broke", "Deal {deal} is over, and {loser:# has|you have} no chips left.")
TWO_ARE_BROKE = text("two_broke", "Deal {deal} is over, and {losers: and } have no chips left.")
ALL_STOP = text("all_stop", "Deal {deal} is over, and all three have offered to stop.")
WAS_THE_LAST = text("last", "Deal {deal} is over, and it was the last.")

# The table

FACE_UP = text("label.face_up", "Face up")
TOOK = text("label.took", "Took")
ROUND = text("label.round", "Round {round}")
ROUND_PAYS = text("label.round_pays", "Round {round}: {chips:# chip|# chips} from each")
WAITING = text("status.waiting", "waiting for the others")

# Prompts and previews

SWAP_OR_KEEP = text("prompt.swap", "Swap your {card} for the face-up {upcard}, or pass to keep it.")
ONLY_PASS = text("prompt.only_pass", "Only the holder of {card} may swap: pass.")
MAKE_THREES = text(
    "prompt.arrange", "Make up to 5 threes. Best first, they win 1, 2, 3, 4, 5 from each."
)
SWAP = text("choice.swap", "swap for {upcard}")
KEEP = text("choice.keep", "keep {card}")
ARRANGE = text("choice.arrange", "arrange")
WOULD_SWAP = text("preview.swap", "swap {card} for {upcard}")
WOULD_ARRANGE = text("preview.arrange", "{names: / }")
WOULD_STOP = text("preview.stop", "{names: / }, and offer to stop")

# Refusals

SWAP_FIRST = text("refusal.swap_first", "the swap comes before arranging: swap or pass")
PASS_FIRST = text("refusal.pass_first", "the swap comes before arranging: pass")
CANNOT_SWAP = text("refusal.cannot_swap", "only the holder of {card} may swap: pass")
TIME_TO_ARRANGE = text(
    "refusal.time_to_arrange", "it is time to arrange: make one to five combinations of three cards"
)
NOT_THREE = text("refusal.not_three", "{cards} is not three cards: each combination has three")
PAIR_AND_ODD_CARD = text(
    "refusal.pair",
    "{cards} is a pair with an odd card, which is no combination: change a card or leave it out",
)
TWO_OF_A_SUIT = text(
    "refusal.two_of_a_suit",
    "{cards} is two of a suit outside a straight, which is no combination: "
    "change a card or leave it out",
)
CANNOT_COMPLETE = text(
    "refusal.cannot_complete",
    "the cards that you have left make no combination with {cards}: change a card or leave it out",
)
