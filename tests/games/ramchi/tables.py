"""Made-up tables of Ramchi."""

from cardhall_games.cards import PACK, cards, spell, without
from cardhall_games.ramchi import GAME
from cardhall_games.testing import deal, play


def holding(*named, upcard, options=None, **keys):
    """Each hand holds the cards named. The others are shared so as to add no four of a kind."""
    hands = [list(cards(own.replace("/", " "))) for own in named]
    spare = without(PACK, [*cards(upcard), *(card for hand in hands for card in hand)])
    for card in spare:
        with_room = [hand for hand in hands if len(hand) < 17]
        min(with_room, key=lambda h: (sum(c.rank is card.rank for c in h) == 3, len(h))).append(
            card
        )
    options = {"deals": 1} | (options or {})
    return deal(GAME, *map(spell, hands), upcard=upcard, options=options, **keys)


def arranging(*named, options=None, **keys):
    """A table past the swap, which was skipped."""
    options = {"four_of_a_kind": False} | (options or {})
    return holding(*named, upcard="2D", options=options, **keys)


def shown(*arrangements, stops=(), **keys):
    """A table at which these arrangements have been made."""
    match = arranging(*arrangements, **keys)
    for seat, text in enumerate(arrangements):
        play(match, f"{seat} arrange {text} {'stop' if seat in stops else ''}")
    return match
