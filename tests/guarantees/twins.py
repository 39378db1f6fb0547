"""Two deals, and one list of moves, that differ only in cards that one seat cannot know.

What a seat cannot know is worked out here from the rule book, never from the views under test.
"""

from dataclasses import dataclass
from random import Random

from cardhall_games.chance import Chance
from cardhall_games.errors import IllegalMove
from cardhall_games.events import DEAL_ENDED
from cardhall_games.match import Match
from cardhall_wire.records import RecordingChance

_TRIES = 120


class Stacked(RecordingChance):
    """The seed's luck, but for the order of the first deal."""

    def __init__(self, seed, pile):
        super().__init__(seed)
        self._pile = tuple(pile)

    def shuffle(self, some, deal, number=0):
        return self._pile if (deal, number) == (1, 0) else super().shuffle(some, deal, number)


@dataclass
class Twins:
    game: object
    seats: int
    options: dict
    observer: int
    seed: bytes
    moves: list  # of (seat, move)
    piles: list


def make_twins(game, seats, options, number, *, whole_deal):
    """Short of a whole deal, the moves stop where the observer is asked."""
    for attempt in range(100):
        rng = Random(f"{game.id} {seats} {number} {attempt}")
        seed, observer = rng.randbytes(8), rng.randrange(seats)
        match = Match.start(game, seats, Chance(seed), options)
        pile = list(Chance(seed).shuffle(game.pack(match.options), 1))
        moves = _script(match, observer, rng, whole_deal)
        twins = Twins(game, seats, options, observer, seed, moves, [pile])
        if moves and (other := _stir(twins, rng, whole_deal)) != pile:
            twins.piles.append(other)
            return twins
    raise AssertionError("no two such deals were found")


def _script(match, observer, rng, whole_deal):
    moves, length = [], rng.randrange(1, 30)
    while not _deal_has_ended(match):
        if not whole_deal and len(moves) >= length and observer in match.asked:
            return moves
        seat = rng.choice(match.asked)
        # A five turns up the top of the stock, which a twin would have to match.
        choices = [move for move in match.game.moves(match.state, seat) if move.verb != "five"]
        verb = rng.choice(sorted({move.verb for move in choices}))
        move = rng.choice([move for move in choices if move.verb == verb])
        if (
            len(moves) > length
            and (sensible := match.game.suggested_move(match.state, seat)).verb != "five"
        ):
            move = sensible
        moves.append((seat, move))
        match.play(seat, move)
    return moves if whole_deal else []


def _deal_has_ended(match):
    return any(event.kind == DEAL_ENDED for event in match.events)


def _stir(twins, rng, whole_deal):
    """Swap cards two at a time, keeping each swap that the observer could not tell."""
    pile = twins.piles[0]
    known = _knowable(twins, pile, whole_deal)
    for _ in range(_TRIES):
        one, other = rng.sample(range(len(pile)), 2)
        swapped = list(pile)
        swapped[one], swapped[other] = pile[other], pile[one]
        if _knowable(twins, swapped, whole_deal) == known:
            pile = swapped
    return pile


def _knowable(twins, pile, whole_deal):
    """The upcard, who leads, the seat's own cards throughout, and the hands shown at the end."""
    game, seats = twins.game, twins.seats
    match = Match.start(game, seats, Stacked(twins.seed, pile), twins.options)
    upcard = {"ramchi": 51, "end320": 6 * seats, "woodward": 10 * seats}.get(game.id)
    facts = [upcard and pile[upcard], match.asked, match.hand(twins.observer)]
    if "must_open_with_lowest" in twins.options and match.asked == [twins.observer]:
        facts.append(min(pile[: 13 * seats]))
    hands = []
    for seat, move in twins.moves:
        if _deal_has_ended(match):
            return None
        hands = [match.hand(each) for each in range(seats)]
        try:
            match.play(seat, move)
        except IllegalMove:
            return None
        facts.append(match.hand(twins.observer))
    if _deal_has_ended(match) != whole_deal:
        return None
    if whole_deal:
        facts += [hands[seat] for seat in _shown_at_the_end(twins)]
        if game.id == "end320" and twins.moves[-1][1].verb == "discard":
            facts.append(match.hand(twins.moves[-1][0]))  # the last to draw shows those cards too
    return facts


def _shown_at_the_end(twins):
    seats = set(range(twins.seats))
    if twins.game.id == "end320":
        still_in = seats - {seat for seat, move in twins.moves if move.verb == "fold"}
        return sorted(still_in) if len(still_in) > 1 else []
    return sorted(seats) if twins.game.id in ("khanhoo", "woodward") else []
