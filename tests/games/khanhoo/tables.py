"""Made-up deals that name only the cards that matter."""

from msgspec.structs import replace

from cardhall_games.cards import cards, spell, without
from cardhall_games.khanhoo import GAME
from cardhall_games.khanhoo.pack import PACK
from cardhall_games.testing import deal

GOES_OUT_FOR_13 = "KC QC JC AH AS AD 6H 6S 6D AS 2S 3S 4S 5S 6S"
SCORES_15 = "8H 8S 8D 8H 8S 8D JC 7D 7D 3H 4H 5H 6H 7H 9S"


def table(*hands, stock="", **keys):
    """Seat 0 begins. Hands are filled up with cards that no hand names, the joker last."""
    named = [list(cards(hand)) for hand in hands]
    taken = [*cards(stock), *(card for hand in named for card in hand)]
    spare = sorted(without(PACK, taken), key=lambda card: (card not in taken, -card))
    for _ in range(16):
        for seat, hand in enumerate(named):
            if len(hand) < 15 + (seat == 0):
                hand.append(spare.pop())
    return deal(GAME, *map(spell, named), dealer=len(hands) - 1, stock=stock, **keys)


def lay_face_up(match, seat, *melds):
    """As if the seat had bumped these melds, which it holds, earlier in the deal."""
    state, laid = match.state, tuple(map(cards, melds))
    hands = state.hands_with(seat, without(state.hands[seat], cards(" ".join(melds))))
    face_up = (*state.face_up[:seat], laid, *state.face_up[seat + 1 :])
    match.state = replace(state, hands=hands, face_up=face_up)


def against_four_triplets(hand, totals):
    """Seat 1 has eight points face up and only three hidden cards, so its score is nearly known."""
    triplets = "2H 2S 2D", "7H 7S 7D", "8H 8S 8D", "9H 9S 9D"
    match = table(hand, " ".join(triplets), totals=totals)
    lay_face_up(match, 1, *triplets)
    return match


def moves(match, seat):
    return [str(move) for move in GAME.moves(match.state, seat)]


def sentences(events):
    return [event.sentence("ABCD") for event in events]
