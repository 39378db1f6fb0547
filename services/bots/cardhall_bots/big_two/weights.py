"""Written by scripts/tune_big_two.py."""

# A weight for each feature in hand_value.py and policy.py, in the order there.
# fmt: off
WEIGHTS: dict[str, tuple[float, ...]] = {
    "hold single": (-2.19, 1.65, 2.02, 0.86),
    "hold pair": (-1.6, 1.34, 1.14, 1.61),
    "hold triple": (-0.82, 0.7, 0.54, 0.95),
    "hold five": (-0.8, -0.71, 0.63, 1.41),
    "lead": (1.56, 4.55, 2.12, 1.17, 1.39, 2.16, 1.02, 1.87, -1.38, 0.76, -4.31, -1.38, -0.28, 0.45,
        -0.72),
    "follow": (0.53, 1.09, 1.82, 1.53, 0.43, 1.44, 0.54, -0.56, -1.44, 0.38, -2.87, 0.83, -0.56,
        1.28, 0.14),
    "pass": (-0.48, -2.45, -3.06, -3.55, -0.08, -0.07, 0.27, -0.08),
}
