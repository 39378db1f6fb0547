"""A match's luck, with a note of each shuffle that it was asked for."""

from collections.abc import Iterable

from cardhall.v1.record_pb2 import Shuffle
from cardhall_games.cards import Card, Cards, spell
from cardhall_games.chance import Chance


class NotingChance(Chance):
    def __init__(self, seed: bytes) -> None:
        super().__init__(seed)
        self.shuffles: list[Shuffle] = []

    def shuffle(self, some: Iterable[Card], deal: int, number: int = 0) -> Cards:
        pile = super().shuffle(some, deal, number)
        self.shuffles.append(Shuffle(deal=deal, number=number, cards=spell(pile)))
        return pile
