"""For a game's own tests: made-up deals, and the properties that every game must have."""

from cardhall_games.testing.scripts import deal, play, refusal

__all__ = ["deal", "play", "refusal"]
