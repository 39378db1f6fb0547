"""The moves that are worth playing out, each with the position that it leads to."""

from random import Random

from msgspec import Struct

from cardhall_bots.woodward import medium
from cardhall_bots.woodward.melding import Melding, ways_to_lay_down
from cardhall_bots.woodward.position import Position
from cardhall_games.cards import Card, Cards, without
from cardhall_games.moves import Move
from cardhall_games.woodward.melds import Meld
from cardhall_games.woodward.vocabulary import DISCARD, DRAW, TAKE

_MOST_LAY_DOWNS = 3


class Candidate(Struct, frozen=True):
    """A move and the cards at the end of its turn. For a draw or take, the cards as they are."""

    move: Move
    hand: Cards
    melds: tuple[Meld, ...]
    top: Card


def draw_candidates(position: Position) -> list[Candidate]:
    hand, melds, top = position.hand, position.melds, position.top
    return [Candidate(Move(verb), hand, melds, top) for verb in (DRAW, TAKE)]


def play_candidates(position: Position, rng: Random) -> list[Candidate]:
    """For a seat that has nothing to add, and can't go out. The likelier ways come first.

    A seat that holds the contract may lay it down, or keep it back and only discard.
    """
    lay_downs: dict[object, Candidate] = {}
    discards: list[Card] = []
    for move, after in ways_to_lay_down(position):
        if len(lay_downs) < _MOST_LAY_DOWNS:
            takes = frozenset(card for meld in after.melds for card in meld.takes())
            lay_downs.setdefault((after.stuck, takes), _laying(move, after))
            discards += reversed(after.stuck)
    candidates = list(lay_downs.values())
    for card in _distinct(discards or medium.discards_in_order(position, rng), position):
        kept = without(position.hand, (card,))
        candidates.append(Candidate(Move.of(DISCARD, card), kept, position.melds, card))
    return candidates


def _laying(move: Move, after: Melding) -> Candidate:
    *kept, costliest = after.stuck
    return Candidate(move, (*kept, *after.wilds), after.melds, costliest)


def _distinct(some: list[Card], position: Position) -> list[Card]:
    """The first card of each kind. Suits matter only in a round with runs."""
    kinds: dict[int, Card] = {}
    for card in some:
        kinds.setdefault(card if position.contract.runs else card.rank, card)
    return list(kinds.values())
