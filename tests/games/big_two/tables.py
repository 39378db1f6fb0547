"""Made-up tables of Big Two."""

from cardhall_games.big_two import GAME
from cardhall_games.big_two.state import HouseRules
from cardhall_games.cards import PACK, cards, spell, without
from cardhall_games.testing import deal, play

STANDARD = HouseRules().ranking
in_order = STANDARD.in_order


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


def shed(match, seat, *plays):
    """The seat leads each of these, and everyone else passes."""
    for text in plays:
        others = [(seat + step) % match.seats for step in range(1, match.seats)]
        play(match, f"{seat} {text}", *(f"{other} pass" for other in others))


def last_card_on_the_left(led="4D", **options):
    """Seat 0 has one card left. Seat 2, who holds 3H to AH and 4C, must guard and answer `led`."""
    match = deal(
        GAME,
        "3D 3C 5D 6D 7D 8D 9D 10D JD QD KD AD 5S",
        "4D 2D 2S 5C 6C 7C 8C 9C 10C JC QC KC AC",
        "4C 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH",
        options={"guard_last_card": True, **options},
    )
    shed(match, 0, "5D 6D 7D 8D 9D", "10D JD QD KD AD", "3D")
    play(match, "0 3C", "1 2S", "2 pass", "0 pass", f"1 {led}")
    return match
