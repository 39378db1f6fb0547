"""EnD320, a betting game invented by Kawsar Uddin. `rules.md` has the rules."""

from cardhall_games.end320.game import EnD320

GAME = EnD320()
