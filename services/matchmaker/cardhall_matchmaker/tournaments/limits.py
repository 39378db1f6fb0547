"""The limits on tournaments and seasons. docs/api.md and the protos state them."""

# With both of these at their limit, a whole view is within the 4 MB that gRPC clients accept.
MOST_ENTRANTS = 2000
MOST_ROUNDS = 30

MOST_UNFINISHED = 20  # tournaments that one player owns, and also that one player is entered in
MOST_MADE_IN_A_DAY = 100  # by one player
MOST_ORGANISERS = 8
MOST_CORRECTIONS = 200  # in one tournament
LONGEST_BREAK_SECONDS = 24 * 60 * 60
LONGEST_NAME = 60
LONGEST_NOTE = 200

MOST_SEASONS = 20  # that one player owns
MOST_NIGHTS = 100  # in one season
