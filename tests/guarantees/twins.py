"""Two deals, and one list of moves, that differ only in cards that one seat cannot know.

What a seat cannot know is worked out here from the rule book, never from the views under test.
"""

from dataclasses import dataclass
from random import Random

from cardhall_games.chance import Chance
from cardhall_games.errors import IllegalMove
from cardhall_games.events import DEAL_ENDED
from cardhall_games.khanhoo.hands import best_arrangement
from cardhall_games.match import Match
from tests.guarantees.dealing import Stacked, deal_end, play_any_move

_TRIES = 120


@dataclass
class Twins:
    game: object
    seats: int
    options: dict
    observer: int
    seed: bytes
    moves: list  # of (seat, move)
    piles: list


def make_twins(game, seats, options, number, *, whole_deal, rival_verb=None):
    """Short of a whole deal, the moves stop where the observer is asked.

    With `rival_verb`, some seat other than the observer makes such a move.
    """
    for attempt in range(100):
        rng = Random(f"{game.id} {seats} {number} {attempt}")
        seed, observer = rng.randbytes(8), rng.randrange(seats)
        match = Match.start(game, seats, Chance(seed), options)
        pile = list(Chance(seed).shuffle(game.pack(match.options), 1))
        moves = _script(match, observer, rng, whole_deal)
        rival_verbs = {move.verb for seat, move in moves if seat != observer}
        if not moves or (rival_verb and rival_verb not in rival_verbs):
            continue
        twins = Twins(game, seats, options, observer, seed, moves, [pile])
        twins.piles.append(_stir(twins, rng, whole_deal))
        if _still_differ(twins):
            return twins
    raise AssertionError("no two such deals were found")


def _script(match, observer, rng, whole_deal):
    moves, length = [], rng.randrange(1, 30)
    while not deal_end(match):
        if not whole_deal and len(moves) >= length and observer in match.asked:
            return moves
        moves.append(play_any_move(match, rng, sensible=len(moves) > length))
    return moves if whole_deal else []


def _still_differ(twins):
    """After the last move, something is left to leak: in Khanhoo, a card in a rival's hand."""
    states = []
    for pile in twins.piles:
        match = Match.start(twins.game, twins.seats, Stacked(twins.seed, pile), twins.options)
        for seat, move in twins.moves:
            match.play(seat, move)
        states.append(ended.end_state if (ended := deal_end(match)) else match.state)
    first, second = states
    return first.hands != second.hands if twins.game.id == "khanhoo" else first != second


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
    """Cards turned up, who leads, the seat's own cards throughout, and those shown at the end."""
    game, seats = twins.game, twins.seats
    match = Match.start(game, seats, Stacked(twins.seed, pile), twins.options)
    upcard = {"ramchi": 51, "end320": 6 * seats, "woodward": 10 * seats}.get(game.id)
    facts = [upcard and pile[upcard], match.asked, match.hand(twins.observer)]
    if "must_open_with_lowest" in twins.options and match.asked == [twins.observer]:
        facts.append(min(pile[: 13 * seats]))
    hands = []
    for number, (seat, move) in enumerate(twins.moves, 1):
        if number == len(twins.moves):
            hands = [match.hand(each) for each in range(seats)]
        if move.verb == "five":
            facts.append(match.state.stock[:1])  # it is turned up
        try:
            step = match.play(seat, move)
        except IllegalMove:
            return None
        has_ended = any(event.kind == DEAL_ENDED for event in step.events)
        if has_ended != (whole_deal and number == len(twins.moves)):
            return None
        facts.append(match.hand(twins.observer))
    return facts + (_shown_at_the_end(twins, hands, match) if whole_deal else [])


def _shown_at_the_end(twins, hands, match):
    """`hands` are as they were before the last move."""
    last_seat, last_move = twins.moves[-1]
    match twins.game.id:
        case "woodward":
            return hands
        case "khanhoo":
            return [hands[last_seat], *(best_arrangement(hand).melds for hand in hands)]
        case "end320":
            folded = {seat for seat, move in twins.moves if move.verb == "fold"}
            still_in = [hand for seat, hand in enumerate(hands) if seat not in folded]
            drew_last = [match.hand(last_seat)] if last_move.cards else []
            return still_in + drew_last if len(still_in) > 1 else []
        case _:
            return []
