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
RUN_SPAN = text("run_span", "{kind}, {first} to {last}")

# Events

OPENS = text("opens", "{player:# holds|You hold} the lowest card dealt, and {player:leads|lead}.")
WINNER_OPENS = text(
    "winner_opens", "{player:# won|You won} the last deal, and {player:leads|lead}."
)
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
LEAD_NO_TRIPLES = text("prompt.lead_no_triples", "Lead a single, a pair or a five-card play.")
LEAD_WITH_NO_TRIPLES = text(
    "prompt.lead_with_no_triples", "Lead a single, a pair or a five-card play that holds {card}."
)
LEAD_GUARDING = text(
    "prompt.lead_guarding", "Lead. The next player has one card, so a single must be {card}."
)
BEAT_OR_BOMB = text(
    "prompt.beat_or_bomb", "Beat {cards} with {count:# card|# cards} or a bomb, or pass."
)
BEAT_KIND = text("prompt.beat_kind", "Beat {cards} with a higher {kind}, or pass.")
BEAT_KIND_OR_BOMB = text(
    "prompt.beat_kind_or_bomb", "Beat {cards} with a higher {kind} or a bomb, or pass."
)
BEAT_BOMB = text("prompt.beat_bomb", "Beat {cards} with a higher bomb, or pass.")
ONLY_BOMB = text("prompt.only_bomb", "Beat {cards} with a bomb, or pass.")
GUARD = text("prompt.guard", "The next player has one card, so you must beat {cards} with {card}.")
GUARD_OR_BOMB = text(
    "prompt.guard_or_bomb",
    "The next player has one card, so you must beat {cards} with {card} or a bomb.",
)

# Refusals

NEEDS_TWO_PACKS = text("refusal.needs_two_packs", "packs must be 2 for {seats} players, not 1")
MUST_LEAD = text("refusal.must_lead", "you lead, and may not pass: play 1, 2, 3 or 5 cards")
MUST_LEAD_NO_TRIPLES = text(
    "refusal.must_lead_no_triples", "you lead, and may not pass: play 1, 2 or 5 cards"
)
MUST_PLAY_HIGHEST = text(
    "refusal.must_play_highest",
    "the next player has one card, so a single must be your highest: {card}",
)
MAY_NOT_PASS = text(
    "refusal.may_not_pass", "the next player has one card, so you may not pass: play {card}"
)
MUST_OPEN = text(
    "refusal.must_open",
    "the first play must hold the lowest card dealt: play {card}, alone or with others",
)
WRONG_SIZE = text(
    "refusal.wrong_size", "a {kind} is on the table: play {count:# card|# cards} or pass"
)
WRONG_SIZE_OR_BOMB = text(
    "refusal.wrong_size_or_bomb",
    "a {kind} is on the table: play {count:# card|# cards} or a bomb, or pass",
)
WRONG_KIND = text(
    "refusal.wrong_kind",
    "at this table a {kind} can't be played on a {table_kind}: play a higher {table_kind} or pass",
)
TOO_LOW = text(
    "refusal.too_low", "{cards} ({name}) does not beat {table} ({table_name}): play higher or pass"
)
NO_PLAY = text("refusal.no_play", "{cards} is no play: play 1, 2, 3 or 5 cards")
NO_PLAY_WITHOUT_TRIPLES = text(
    "refusal.no_play_without_triples", "{cards} is no play at this table: play 1, 2 or 5 cards"
)
NO_RUN_HERE = text("refusal.no_run_here", "{cards} is no run at this table: see its rules")
NO_FIVE_WITHOUT_FLUSHES = text(
    "refusal.no_five_without_flushes",
    "{cards} is no play at this table: five cards must be a run, a full house, or four of a kind "
    "and any other",
)
NO_PLAY_OF_SIZE = {
    2: text("refusal.no_pair", "{cards} is no play: two cards must be of one rank"),
    3: text("refusal.no_triple", "{cards} is no play: three cards must be of one rank"),
    5: text(
        "refusal.no_five",
        "{cards} is no play: five cards must be a run, a flush, a full house, or four of a kind "
        "and any other",
    ),
}
