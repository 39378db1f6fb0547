"""What Sevens says to its players. `locales/` has the translations."""

from cardhall_games.texts import texts_of

text = texts_of("sevens")

PLAYS = text("plays", "{player:# plays|You play} {cards}.")
PASSES = text("passes", "{player:# passes|You pass}.")
IS_OUT = text("is_out", "{player:# is|You are} out.")
SCORES = text("scores", "{player:# scores|You score} {points}.")

ROW = text("row", "{suit:capitalised}")
CARDS = text("cards", "Cards")
CARDS_LEFT = text("cards_left", "Cards left")

PLAY = text("play", "play")
PLAY_CARD = text("play_card", "play {card}")
ASK_TO_PLAY = text("ask_to_play", "Play a seven, or the next card in a row.")
ASK_TO_PASS = text("ask_to_pass", "Nothing in your hand fits, so pass.")

DOES_NOT_FIT = text("does_not_fit", "that doesn't fit: play one card, a seven or the next in a row")
MUST_PLAY = text("must_play", "you must play if you can: {card} fits")
