"""The network's inputs: a row of numbers for the position that each move leaves."""

from collections.abc import Sequence
from math import exp, log

from cardhall_bots.big_two.learned.appraisal import (
    Splits,
    Threats,
    answers_to,
    appraise,
    share_above,
    split,
    threats_to,
)
from cardhall_bots.big_two.learned.knowledge import (
    FOUR_OF_A_KIND,
    HAS_PASSED,
    HELD,
    HOLDS_BACK,
    LAST_LEAD,
    LAST_SINGLE,
    NO_PLAY,
    NOTES_A_SEAT,
    PASSED_FIVE,
    PASSED_PAIR,
    PASSED_SINGLE,
    POWERS,
    RANKS,
    SKIPPED,
    Knowledge,
    Rules,
    height_of,
    kind_of,
    places_of,
    power_of,
    shape_of,
    size_of,
)
from cardhall_bots.learning.network import Floats
from cardhall_games.big_two.state import HAND_SIZE

# A count or a number of expected answers is given as the band that it falls in.
_HELD_BANDS = (1.5, 2.5, 3.5, 4.5, 5.5, 7.5, 9.5)
_ANSWER_BANDS = (0.001, 0.3, 0.7, 1.2, 2.2, 4.2, 8.2, 16.2)
_PER_RIVAL, _BANDS = 19, len(_ANSWER_BANDS) + 1

# Where each group of columns starts. Those before _RANKS are the same for every move.
_RULES = 0
_UNSEEN = _RULES + 10 + len(Rules._fields)
_RIVALS = _UNSEEN + RANKS + 1
_GREED = _RIVALS + 3 * _PER_RIVAL
_RANKS = _GREED + 5
_CARDS = _RANKS + 3 * RANKS
_CHOICES = _CARDS + 16 + _BANDS
_PARTS = _CHOICES + 9
_SPLIT = _PARTS + 2 * _BANDS + 10
_TABLE = _SPLIT + 20
_RACE = _TABLE + 15 + _BANDS
INPUTS = _RACE + 14


def describe_moves(known: Knowledge, moves: Sequence[int], rows: Floats) -> None:
    """Fills in a row for each move, which is a play from the hand or NO_PLAY."""
    threats, rivals = threats_to(known), _rivals_to_watch(known)
    splits = appraise(known, threats)
    rows[:] = 0
    _describe_rules(known, threats, rows[0])
    for slot in range(3):
        if rivals[slot] >= 0:
            _describe_rival(known, threats, rivals[slot], rows[0, _RIVALS + slot * _PER_RIVAL :])
    _describe_greed(known, threats, rows[0, _GREED:])
    for number in range(len(moves)):
        move, row = moves[number], rows[number]
        for column in range(_RANKS if number else 0):
            row[column] = rows[0, column]
        left = (1 << len(known.hand)) - 1 ^ places_of(move)
        split(known.plays, splits, left)
        _describe_cards(known, threats, left, row)
        _describe_choices(known, splits, left, row[_CHOICES:])
        _describe_split(known, splits, left, row)
        _describe_table(known, threats, splits, move, left, row[_TABLE:])
        _describe_race(known, threats, rivals, move, row[_RACE:])


def _rivals_to_watch(known: Knowledge) -> tuple[int, int, int]:
    """The next player, the one before, and whoever else has fewest cards. -1 is nobody."""
    seat, seats, shortest = known.seat, known.seats, -1
    for step in range(2, seats - 1):
        other = (seat + step) % seats
        if shortest < 0 or _held(known, other) < _held(known, shortest):
            shortest = other
    return (seat + 1) % seats, (seat - 1) % seats if seats > 2 else -1, shortest


def _describe_rules(known: Knowledge, threats: Threats, row: Floats) -> None:
    row[_RULES + known.seats - 2] = 1
    row[_RULES + 7] = threats.held[0]
    row[_RULES + 8] = threats.full_hands / 3
    row[_RULES + 9] = log(known.bonus / 20)
    for number, rule in enumerate(known.rules):
        row[_RULES + 10 + number] = rule
    row[_RULES + 10] -= 1  # one pack is the usual
    for rank in range(RANKS):
        copies = 0
        for power in range(4 * rank, 4 * rank + 4):
            copies += known.unseen[power]
        row[_UNSEEN + rank] = copies / (2 * known.rules.packs) - 1
    row[_UNSEEN + RANKS] = threats.unseen / POWERS


def _describe_rival(known: Knowledge, threats: Threats, seat: int, row: Floats) -> None:
    notes, own = known.notes, seat * NOTES_A_SEAT
    row[0] = notes[own + HELD] / HAND_SIZE
    row[1] = notes[own + HAS_PASSED]
    row[2] = known.table != NO_PLAY and known.played_by == seat
    row[3] = notes[own + PASSED_FIVE] > 0
    for number, note in enumerate((PASSED_SINGLE, PASSED_PAIR, LAST_SINGLE, LAST_LEAD)):
        if notes[own + note]:
            row[4 + number] = 0.25 + share_above(threats, notes[own + note] - 1)
    row[8 + _band(notes[own + HELD], _HELD_BANDS)] = 1
    row[16] = notes[own + HOLDS_BACK]
    row[17] = _unseen_among(known, notes[own + SKIPPED]) / threats.unseen
    row[18] = _unseen_among(known, ~notes[own + SKIPPED]) < notes[own + HELD]


def _describe_greed(known: Knowledge, threats: Threats, row: Floats) -> None:
    """Whether the rivals may all be playing their lowest cards whenever they can."""
    skipped_by_all, holding_back, skips = -1, 0, 0
    undealt = threats.unseen
    for step in range(1, known.seats):
        own = (known.seat + step) % known.seats * NOTES_A_SEAT
        skipped_by_all &= known.notes[own + SKIPPED]
        holding_back += known.notes[own + HOLDS_BACK]
        skips += _count(known.notes[own + SKIPPED])
        undealt -= known.notes[own + HELD]
    held_back = _unseen_among(known, skipped_by_all)
    row[0], row[1] = holding_back / (known.seats - 1), held_back / threats.unseen
    if not holding_back and held_back <= undealt:
        row[2], row[3] = 1, 4 * skips / (POWERS * (known.seats - 1))
        row[4] = 3 * (1 - threats.unseen / (POWERS * known.rules.packs - len(known.hand)))


def _describe_cards(known: Knowledge, threats: Threats, left: int, row: Floats) -> None:
    """The ranks that are kept, and how those cards stand among the unseen ones."""
    count = copies = 0
    rank = -1
    for place in range(len(known.hand)):
        if left >> place & 1:
            power = known.hand[place]
            copies = copies + 1 if power // 4 == rank else 0
            rank = power // 4
            row[_RANKS + 3 * rank + min(copies, 2)] += 1
            if count < 3:
                row[_CARDS + count] = share_above(threats, power)
            row[_CARDS + 3], row[_CARDS + 4] = share_above(threats, power), row[_CARDS + 3]
            row[_CARDS + 16 + _band(threats.sets_above[power], _ANSWER_BANDS)] += 0.5
            count += 1
    row[_CARDS + 5] = count / HAND_SIZE
    row[_CARDS + 6] = count >= HAND_SIZE
    row[_CARDS + 7] = count >= 12
    row[_CARDS + 8 + _band(count, _HELD_BANDS)] = 1


def _describe_choices(known: Knowledge, splits: Splits, left: int, row: Floats) -> None:
    """By size, the strongest play that is kept and how many cards are in one, however it splits."""
    in_pairs = in_triples = in_fives = 0
    gone = places_of(~left)
    for number, play in enumerate(known.plays):
        if not play & gone:
            places, shape = places_of(play), shape_of(play)
            in_pairs |= places if shape == 1 else 0
            in_triples |= places if shape == 2 else 0
            in_fives |= places if shape == 3 else 0
            if known.rules.bombs and kind_of(play) >= FOUR_OF_A_KIND:
                row[8] = 1
            if splits.control[number] > row[shape]:
                row[shape] = splits.control[number]
    for shape, places in enumerate((left & ~(in_pairs | in_fives), in_pairs, in_triples, in_fives)):
        row[4 + shape] = _count(places) / 5


def _describe_split(known: Knowledge, splits: Splits, left: int, row: Floats) -> None:
    """The plays of the best split, and whether enough of them win tricks to carry the rest."""
    row[_SPLIT] = splits.total[left] / 5000
    parts, controls, all_but_weakest = 0, 0.0, 1.0
    weakest = second = third = 1.0
    while left:
        number = splits.best[left]
        play, control = known.plays[number], splits.control[number]
        shape, band = shape_of(play), _band(splits.answers[number], _ANSWER_BANDS)
        if shape < 2:
            row[_PARTS + shape * _BANDS + band] += 0.7
        else:
            row[_PARTS + 2 * _BANDS + 5 * (shape - 2) + min(band, 4)] += 1
        row[_SPLIT + 1 + shape] += 0.4
        all_but_weakest *= max(control, weakest)
        third = min(third, max(second, control))
        second = min(second, max(weakest, control))
        weakest = min(weakest, control)
        parts, controls, left = parts + 1, controls + control, left ^ places_of(play)
    row[_SPLIT + 5], row[_SPLIT + 6], row[_SPLIT + 7] = weakest, second, third
    row[_SPLIT + 8] = all_but_weakest
    row[_SPLIT + 9] = all_but_weakest == 1
    row[_SPLIT + 10] = (2 * controls - parts) / 4
    row[_SPLIT + 11] = 1 / (1 + exp(2 * parts - 4 * controls - 3))
    row[_SPLIT + 12 + min(max(parts, 1), 8) - 1] = 1


def _describe_table(
    known: Knowledge, threats: Threats, splits: Splits, move: int, left: int, row: Floats
) -> None:
    """The play that the next player faces, and what is kept to win the trick back."""
    table = known.table if move == NO_PLAY else move
    answers = answers_to(known, threats, table)
    row[shape_of(table)] = 1
    row[4] = kind_of(table) >= FOUR_OF_A_KIND
    row[5] = move == NO_PLAY
    row[6] = share_above(threats, power_of(table))
    if move != NO_PLAY:
        row[7] = exp(-answers)
        row[8] = exp(-answers / 4)
        row[9] = answers == 0
    weakest, strongest, higher = 1.0, 0.0, 0
    while left:
        number = splits.best[left]
        play = known.plays[number]
        if shape_of(play) == shape_of(table) and height_of(play) > height_of(table):
            weakest = min(weakest, splits.control[number])
            strongest, higher = max(strongest, splits.control[number]), higher + 1
        left ^= places_of(play)
    if higher:
        row[10], row[11], row[12], row[13] = 1, higher / 3, weakest, strongest
    row[14] = known.table == NO_PLAY
    row[15 + _band(answers, _ANSWER_BANDS)] = 1


def _describe_race(
    known: Knowledge, threats: Threats, rivals: tuple[int, int, int], move: int, row: Floats
) -> None:
    """Who may still answer that play, and who might go out on it or on the lead that it wins."""
    table = known.table if move == NO_PLAY else move
    owner = known.played_by if move == NO_PLAY else known.seat
    passes_stand = move == NO_PLAY or known.rules.pass_locks_out
    above, in_turn, willing, finishers = share_above(threats, power_of(table)), 0, 0, 0
    for step in range(1, known.seats):
        seat = (known.seat + step) % known.seats
        own = seat * NOTES_A_SEAT
        if seat == owner or (passes_stand and known.notes[own + HAS_PASSED]):
            continue
        declined = 0 < known.notes[own + PASSED_SINGLE + shape_of(table)] <= height_of(table)
        may_finish = _held(known, seat) == size_of(table)
        for slot in range(3):
            if seat == rivals[slot]:
                row[slot] = declined
                row[3 + slot] = may_finish * (0.25 + above)
        if not in_turn and _held(known, seat) == 1 == size_of(table):
            row[6] = above
        in_turn += 1
        willing += _held(known, seat) >= size_of(table) and not declined
        finishers += may_finish
    row[7], row[8], row[9], row[10] = in_turn / 3, willing / 3, not willing, finishers / 2
    if move == NO_PLAY:
        row[11], row[12] = 1 / _held(known, owner), _held(known, owner) / HAND_SIZE
        row[13] = not in_turn


def _unseen_among(known: Knowledge, powers: int) -> int:
    count = 0
    for power in range(POWERS):
        count += known.unseen[power] * (powers >> power & 1)
    return count


def _count(places: int) -> int:
    count = 0
    while places:
        places, count = places & places - 1, count + 1
    return count


def _held(known: Knowledge, seat: int) -> int:
    return known.notes[seat * NOTES_A_SEAT + HELD]


def _band(value: float, limits: tuple[float, ...]) -> int:
    band = 0
    for limit in limits:
        band += value > limit
    return band
