"""What Khanhoo says to its players."""

from cardhall_games.texts import texts_of

text = texts_of("khanhoo")

# What a meld is called

KINDS = {
    "sequence": text("kind.sequence", "sequence"),
    "aces": text("kind.aces", "aces"),
    "triplet": text("kind.triplet", "triplet"),
    "royal_assembly": text("kind.royal_assembly", "royal assembly"),
    "court_meld": text("kind.court_meld", "court meld"),
    "khanhoo": text("kind.khanhoo", "khanhoo"),
    "double_aces": text("kind.double_aces", "double aces"),
    "double_triplet": text("kind.double_triplet", "double triplet"),
    "double_royal": text("kind.double_royal", "double royal"),
    "double_khanhoo": text("kind.double_khanhoo", "double khanhoo"),
}
MELD = text("meld", "{kind} {cards} ({points})")
MELD_NAME = text("meld_name", "{kind:capitalised}")
GOING_OUT = text("going_out", "Going out")

# Events

DRAWS = text("draws", "{player:# draws|You draw} from the stock.")
GETS = text("gets", "{player:# gets|You get} {cards}.")
TAKES = text("takes", "{player:# takes|You take} {cards}.")
SHOWS = text(
    "shows",
    "{player:# shows|You show} the other {cards} and {player:passes|pass} the card to "
    "{left:#|you}.",
)
DISCARDS = text("discards", "{player:# discards|You discard} {cards}.")
GOES_OUT = text("goes_out", "{player:# discards|You discard} {cards} and {player:goes|go} out.")
NO_BUMP = text("no_bump", "Nobody bumps {cards}.")
BUMPS = text("bumps", "{player:# bumps|You bump} {cards} for a meld of {points:# point|# points}.")
YIELDS = text("yields", "{player:# yields|You yield} {cards}.")
LAYS = text("lays", "{player:# gets|You get} {card} and {player:lays|lay} face up: {meld}.")
SCORES = text("scores", "{player:# scores|You score} {points:# point|# points}: {melds:, }.")
SCORES_OUT = text(
    "scores_out", "{player:# scores|You score} {points} points: {melds:, }, going out ({bonus})."
)
SCORES_NOTHING = text("scores_nothing", "{player:# scores|You score} 0 points: no melds.")
WENT_OUT = text("went_out", "Deal {deal} ends: {player:#|you} went out.")
NOBODY_OUT = text("nobody_out", "Deal {deal} ends: nobody went out in {count} discards.")

# The table

PILE = text("label.pile", "Discard")
MELD_LABEL = text("label.meld", "{kind:capitalised} ({points})")
TARGET = text("label.target", "Target")
DISCARDS_LEFT = text("label.discards_left", "Discards left")
BUMPS_FOR = text("label.bumps_for", "Bumps for")
IN_MELDS = text("label.in_melds", "In melds")
PLAYS_NEXT = text("status.plays_next", "plays next")
CAN_GO_OUT = text("status.can_go_out", "you can go out with {card}")

# Prompts

DRAW = text("choice.draw", "draw")
TAKE = text("choice.take", "take {card}")
SHOW = text("choice.show", "show {card}")
DISCARD = text("choice.discard", "discard")
GO_OUT = text("choice.go_out", "go out")
BUMP = text("choice.bump", "bump {card}")

DRAW_OR_TAKE = text("prompt.draw_or_take", "Draw from the stock, or take {card}.")
TAKE_OR_SHOW = text(
    "prompt.take_or_show", "Take {card}, or show your own {card} to pass it to your left."
)
MUST_TAKE = text("prompt.must_take", "You must take {card}.")
DISCARD_ANY = text("prompt.discard", "Discard a card.")
DISCARD_OTHER = text("prompt.discard_other", "Discard a card other than {barred}.")
OUT_WITH_LAST = text(
    "prompt.out_with_last", "Go out with {card} for {points} points: it is your last card."
)
OUT_OR_DISCARD = text(
    "prompt.out_or_discard",
    "Go out with {card} for {points} points, or discard a card and play on.",
)
OUT_OR_DISCARD_OTHER = text(
    "prompt.out_or_discard_other",
    "Go out with {card} for {points} points, or discard a card other than {barred} and play on.",
)
BUMP_OR_PASS = text("prompt.bump", "Bump {card} with two cards that make a meld with it, or pass.")
CANNOT_BUMP = text("prompt.cannot_bump", "You can't bump {card}: pass.")
CONTEST = text(
    "prompt.contest",
    "{card} is bumped for {points:# point|# points}: bump it for as much or more, or pass.",
)
CANNOT_CONTEST = text(
    "prompt.cannot_contest",
    "{card} is bumped for {points:# point|# points}: you can't match that, so pass.",
)

# Previews

WOULD_DRAW = text("preview.draw", "draw from the stock")
WOULD_SHOW = text("preview.show", "show your {card} and pass the other on")
WOULD_DISCARD = text(
    "preview.discard", "discard {card}, keeping {points:# point|# points} in melds"
)
WOULD_GO_OUT = text("preview.out", "go out for {points} points")
WOULD_BUMP = text("preview.bump", "{kind} {cards}, {points:# point|# points}")
WOULD_PASS = text("preview.pass", "let {card} go")
PICK_PAIR = text("missing.pair", "pick two cards that make a meld with {discard}")
PICK_THIRD = text("missing.third", "pick one more card to make a meld with {discard} and {card}")

# Refusals

MOVES = {  # the `verb` of NOT_NOW
    verb: text(f"move.{verb}", verb)
    for verb in ("draw", "take", "show", "discard", "out", "bump", "pass")
}
NOT_NOW = {
    "draw": text(
        "refusal.phase.draw", "you can't {verb} now: draw from the stock, or take the discard"
    ),
    "take": text(
        "refusal.phase.take",
        "you can't {verb} now: take the discard, or show its twin to pass it on",
    ),
    "take_passed": text(
        "refusal.phase.take_passed", "you can't {verb} now: take the card that was passed to you"
    ),
    "discard": text("refusal.phase.discard", "you can't {verb} now: discard a card, or go out"),
    "bump": text(
        "refusal.phase.bump", "you can't {verb} now: bump the discard with two cards, or pass"
    ),
    "contest": text(
        "refusal.phase.contest",
        "you can't {verb} now: contest the bump with one of your own, or pass",
    ),
}
NO_TWIN = text("refusal.no_twin", "you have no other {card} to show: take the card")
MUST_GO_OUT = text(
    "refusal.must_go_out", '{card} is your last card, so you go out: write "out {card}"'
)
JUST_TAKEN = text(
    "refusal.just_taken", "you just took {card}: discard neither it nor its twin, unless you go out"
)
CANNOT_GO_OUT = text(
    "refusal.cannot_go_out", "without {card}, your cards don't all form melds: discard, and play on"
)
OUT_WITH_ANOTHER = text(
    "refusal.out_with_another",
    "without {card}, your cards don't all form melds: go out with {other}",
)
DISCARD_IS_ONE = text("refusal.discard_is_one", "a discard is one card, not {count}: choose one")
BUMP_IS_TWO = text(
    "refusal.bump_is_two",
    "a bump names the two cards of your hand that go with {discard}: name two",
)
NOT_A_BUMP = text(
    "refusal.not_a_bump",
    "{discard} with {cards} is no meld that can be bumped: "
    "make one that is not a sequence, or pass",
)
BUMP_TOO_LOW = text(
    "refusal.bump_too_low",
    "your meld is worth {points:# point|# points}: make one worth {least} or more, or pass",
)
NO_PARTNER = text(
    "refusal.no_partner",
    "no card of yours goes with {card} to bump {discard}: begin with another, or pass",
)
