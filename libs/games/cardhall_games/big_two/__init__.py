"""Big Two: be the first to play all your cards."""

from cardhall_games.big_two.game import BigTwo

GAME = BigTwo()
