"""Write the Ramchi bots' table of usual opposition.

    python scripts/tabulate_ramchi.py

The first pass has greedy opponents. In each later one, two thirds search against the last table.
"""

import textwrap
from itertools import cycle
from pathlib import Path
from random import Random

from cardhall_bots.ramchi import usual_opposition
from cardhall_bots.ramchi.combination_index import combination_index
from cardhall_bots.ramchi.search import Payoffs, grades_to_beat
from cardhall_games.cards import PACK
from cardhall_games.chance import deal_hands
from cardhall_games.ramchi.combinations import best_four_of_a_kind, in_order
from cardhall_games.ramchi.state import HAND_SIZE, SEATS

DEALS = 8000
PASSES = 2
QUANTILES = 80

HEADING = '''"""Written by scripts/tabulate_ramchi.py."""

# A row for each round: evenly spaced quantiles of the better opposing combination's grade.
# fmt: off
USUAL_GRADES_TO_BEAT = (
'''


def pairs_of_opponents(rng: Random) -> list[list[int]]:
    """What two hands could make, in deals that reach the arranging."""
    pairs: list[list[int]] = []
    while len(pairs) < DEALS:
        hands, _ = deal_hands(tuple(rng.sample(PACK, len(PACK))), SEATS, HAND_SIZE)
        if not any(best_four_of_a_kind(in_order(hand)) for hand in hands):
            pairs.append([combination_index().within(hand) for hand in hands[1:]])
    return pairs


def main() -> None:
    rng = Random(1)
    pairs = pairs_of_opponents(rng)
    opposition = [
        grades_to_beat([combination_index().greedy(own) for own in pair]) for pair in pairs
    ]
    for _ in range(PASSES):
        payoffs = Payoffs(opposition)
        styles = cycle(
            [combination_index().greedy, payoffs.good_arrangement, payoffs.best_arrangement]
        )
        opposition = [
            grades_to_beat([style(own) for own in pair])
            for pair, style in zip(pairs, styles, strict=False)
        ]
    step, text = DEALS // QUANTILES, HEADING
    for grades in zip(*opposition, strict=True):
        row = f"{tuple(sorted(grades)[step // 2 :: step])},"
        text += textwrap.fill(row, 100, initial_indent=" " * 4, subsequent_indent=" " * 5) + "\n"
    Path(usual_opposition.__file__).write_text(text + ")\n", encoding="utf-8")


if __name__ == "__main__":
    main()
