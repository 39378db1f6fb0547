"""Written by scripts/fit_end320.py."""

# For the terms of `match_chance.standing`, and of `match_chance.skill`.
STANDING = (0.67, 2.2, 0.36, 0.5)
SKILL = (0.8, -0.19, -0.1)
