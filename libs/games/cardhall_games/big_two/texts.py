"""What Big Two says to its players."""

from cardhall_games.texts import texts_of

text = texts_of("big-two")

# What a play is called

KINDS = {
    "single": text("kind.single", "single"),
    "pair": text("kind.pair", "pair"),
    "triple": text("kind.triple", "triple"),
    "run": text("kind.run", "run"),
    "flush": text("kind.flush", "flush"),
    "full_house": text("kind.full_house", "full house"),
    "four_of_a_kind": text("kind.four_of_a_kind", "four of a kind"),
    "running_flush": text("kind.running_flush", "running flush"),
}
PLAY_NAME = text("play_name", "{kind}, {detail}")
RUN_NAME = text("run_name", "{kind}, {rank} high")

# Events

OPENS = text("opens", "{player:# holds|You hold} the lowest card dealt, and {player:leads|lead}.")
PLAYS_SINGLE = text("single", "{player:# plays|You play} {cards}.")
PLAYS = text("plays", "{player:# plays|You play} {cards} ({name}).")
PASSES = text("passes", "{player:# passes|You pass}.")
LEADS = text("leads", "All the others have passed, so {player:# leads|you lead}.")
WINS = text("wins", "{player:# wins|You win} deal {deal}.")
NONE_LEFT = text("none_left", "{player:# has|You have} no cards left: 0 points.")
SOME_LEFT = text(
    "some_left", "{player:# has|You have} {count:# card|# cards} left: {points:# point|# points}."
)
DOUBLED = text(
    "doubled", "{player:# has|You have} {count} cards left, which count double: {points} points."
)
TREBLED = text(
    "trebled", "{player:# has|You have} {count} cards left, which count treble: {points} points."
)

# The table

TO_BEAT = text("label.to_beat", "To beat")
LAST_PLAY = text("label.last_play", "Last play")
HAS_PASSED = text("status.passed", "passed")
LAST_CARD = text("status.last_card", "last card")

# Prompts

PLAY = text("choice.play", "play")
LEAD = text("prompt.lead", "Lead a single, a pair, a triple or a five-card play.")
LEAD_WITH = text(
    "prompt.lead_with", "Lead a single, a pair, a triple or a five-card play that holds {card}."
)
BEAT = text("prompt.beat", "Beat {cards} with {count:# card|# cards}, or pass.")
CANNOT_BEAT = text("prompt.cannot_beat", "You can't beat {cards}: pass.")

# Refusals

NEEDS_TWO_PACKS = text("refusal.needs_two_packs", "packs must be 2 for {seats} players, not 1")
MUST_LEAD = text("refusal.must_lead", "you lead, and may not pass: play 1, 2, 3 or 5 cards")
MUST_OPEN = text(
    "refusal.must_open",
    "the first play must hold the lowest card dealt: play {card}, alone or with others",
)
WRONG_SIZE = text(
    "refusal.wrong_size", "a {kind} is on the table: play {count:# card|# cards} or pass"
)
TOO_LOW = text(
    "refusal.too_low", "{cards} ({name}) does not beat {table} ({table_name}): play higher or pass"
)
NO_PLAY = text("refusal.no_play", "{cards} is no play: play 1, 2, 3 or 5 cards")
NO_PLAY_OF_SIZE = {
    2: text("refusal.no_pair", "{cards} is no play: two cards must be of one rank"),
    3: text("refusal.no_triple", "{cards} is no play: three cards must be of one rank"),
    5: text(
        "refusal.no_five",
        "{cards} is no play: five cards must be a run, a flush, a full house, or four of a kind "
        "and any other",
    ),
}
