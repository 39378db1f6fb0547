"""How a seat stands in the match. A lead is over one rival, in points, and positive when ahead."""

import math

_LARGEST_EXPONENT = 30.0


def winning_chance(leads: list[int], spread: float) -> float:
    """A softmax, in which a lead of `spread` makes a win e times as likely. At 0, it is decided."""
    if not spread:
        return 0.0 if min(leads) < 0 else 1 / (1 + leads.count(0))
    odds_against = 0.0
    for lead in leads:
        odds_against += math.exp(min(-lead / spread, _LARGEST_EXPONENT))
    return 1 / (1 + odds_against)


def standing_features(leads: list[int], spread: float) -> tuple[float, ...]:
    chance, least = winning_chance(leads, spread), min(leads)
    return (
        chance,
        math.log((chance + 0.002) / (1.002 - chance)) / 2,
        4 * chance * (1 - chance),
        math.tanh(least / 4),
        math.tanh(least / 12),
        math.tanh((least + 8) / 5),
        math.tanh((least - 8) / 5),
        math.tanh(leads[0] / 12),
        math.tanh(leads[-1] / 12),
        1.0 * (leads[0] == least),
        5 / spread,
    )
