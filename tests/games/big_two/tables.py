"""Made-up tables of Big Two."""

from cardhall_games.big_two import GAME
from cardhall_games.big_two.combinations import in_order
from cardhall_games.cards import PACK, cards, spell, without
from cardhall_games.testing import deal


def suit(letter):
    return spell(in_order(card for card in PACK if card.text.endswith(letter)))


def by_suit(players=4, **keys):
    """Seat 0 holds the diamonds, and so leads. Then come clubs, hearts and spades."""
    return deal(GAME, *map(suit, "DCHSDCHS"[:players]), **keys)


def holding(*named, **keys):
    """Each hand holds the cards named, and is filled from the highest of the others."""
    packs = keys.get("options", {}).get("packs", 1 if len(named) <= 4 else 2)
    spare = list(in_order(without(PACK * packs, cards(" ".join(named)))))
    hands = [(*cards(own), *(spare.pop() for _ in range(13 - len(cards(own))))) for own in named]
    return deal(GAME, *map(spell, hands), **keys)
