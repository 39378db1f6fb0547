"""Lists and compares plays, in code that numba can compile. A test holds it to the real rules.

These plays have more bits than those of `knowledge`, above the others, which order each kind.
"""

import numpy as np

from cardhall_bots.big_two.learned.knowledge import (
    FLUSH,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    MOST_CARDS,
    NO_PLAY,
    RANKS,
    RUN,
    RUNNING_FLUSH,
    Rules,
    kind_of,
    make_play,
    places_of,
    shape_of,
)
from cardhall_bots.learning.network import Ints
from cardhall_games.big_two.ranking import Ranking
from cardhall_games.cards import PACK

MOST_PLAYS = 10_000  # 18 cards have fewer sets of up to five than this, leaving out those of four
_STRENGTH = MOST_CARDS + 9


def runs_of(ranking: Ranking) -> Ints:
    """By a set of ranks, as bits: 0 unless it is a run, or else 16 * (level + 1) + its decider."""
    height = {card.rank: ranking.power[card] // 4 for card in PACK}
    runs = np.zeros(1 << RANKS, np.int64)
    for ranks, run in ranking.runs.items():
        runs[sum(1 << height[rank] for rank in ranks)] = 16 * (run.level + 1) + height[run.decider]
    return runs


def list_plays(hand: Ints, rules: Rules, runs: Ints, plays: Ints) -> int:
    """Writes every play of a hand, which is in order, into `plays`. Returns how many there are."""
    count, size = 0, len(hand)
    for a in range(size):
        plays[count] = _play(0, hand[a], hand[a], 1 << a)
        count += 1
        for b in range(a + 1, size):
            two = 1 << a | 1 << b
            if hand[a] // 4 == hand[b] // 4:
                plays[count] = _play(1, hand[b], hand[b] << 6 | hand[a], two)
                count += 1
            for c in range(b + 1, size):
                if hand[a] // 4 == hand[c] // 4 and not rules.no_triples:
                    strength = hand[c] << 12 | hand[b] << 6 | hand[a]
                    plays[count] = _play(2, hand[c], strength, two | 1 << c)
                    count += 1
                for d in range(c + 1, size):
                    for e in range(d + 1, size):
                        five = hand[a], hand[b], hand[c], hand[d], hand[e]
                        ranks = 0
                        for power in five:
                            ranks |= 1 << power // 4
                        play = _five_card_play(five, ranks, runs[ranks], rules)
                        if play != NO_PLAY:
                            plays[count] = play | two | 1 << c | 1 << d | 1 << e
                            count += 1
    return count


def beats(play: int, table: int, rules: Rules) -> bool:
    kind = kind_of(play)
    if kind == kind_of(table):
        return play >> _STRENGTH > table >> _STRENGTH
    is_higher_five = shape_of(play) == shape_of(table) and not rules.same_kind
    is_bomb = rules.bombs == 1 and kind >= FOUR_OF_A_KIND
    return kind > kind_of(table) and (is_higher_five or is_bomb)


def greedy_move(moves: Ints, is_lead: bool) -> int:
    """The move that `easy` makes, of these legal ones."""
    chosen, least = NO_PLAY, (0, 0, 0, 0)
    for move in moves:
        lacks_lowest, shape = (1 - move % 2, shape_of(move)) if is_lead else (0, 0)
        order = lacks_lowest, -shape, kind_of(move), move >> _STRENGTH
        if move != NO_PLAY and (chosen == NO_PLAY or order < least):
            chosen, least = move, order
    return chosen


def close_up(play: int, removed: int) -> int:
    """The same play, in a hand that no longer has the places `removed`."""
    places = places_of(play)
    play ^= places
    while removed:
        below = (removed & -removed) - 1
        places = places & below | places >> 1 & ~below
        removed = (removed & removed - 1) >> 1
    return play | places


def _five_card_play(
    five: tuple[int, int, int, int, int], ranks: int, run: int, rules: Rules
) -> int:
    a, b, c, d, e = five
    ranks &= ranks - 1
    if not ranks & ranks - 1:  # two ranks at most
        copies = strength = top = 0
        for power in (e, d, c, b, a):
            if power // 4 == c // 4 and copies < 4:
                copies, strength, top = copies + 1, strength << 6 | power, max(top, power)
        return _play(FULL_HOUSE if copies == 3 else FOUR_OF_A_KIND, top, strength, 0)
    one_suit = not ((a ^ b) | (a ^ c) | (a ^ d) | (a ^ e)) & 3
    if run:
        top = 0
        for power in five:
            if power // 4 == run % 16:
                top = power
        return _play(RUNNING_FLUSH if one_suit else RUN, top, run // 16 << 6 | top, 0)
    if not one_suit or rules.no_flushes:
        return NO_PLAY
    order = e // 4 << 16 | d // 4 << 12 | c // 4 << 8 | b // 4 << 4 | a // 4
    return _play(FLUSH, e, order << 2 | e % 4 if rules.flushes_by_rank else e % 4 << 20 | order, 0)


def _play(kind: int, power: int, strength: int, places: int) -> int:
    return strength << _STRENGTH | make_play(kind, power, places)
