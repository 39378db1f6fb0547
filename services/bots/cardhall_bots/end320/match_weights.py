"""Written by scripts/fit_end320.py."""

# For the terms of `match_chance.standing`, and of `match_chance.skill`.
STANDING = (1.0, 1.0, 0.5, 1.0)
SKILL = (0.4, 0.5, 0.2)
