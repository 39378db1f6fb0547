"""The version of the record format, and the shuffles that a record lists."""

from collections.abc import Iterable

from cardhall.v1.record_pb2 import Shuffle
from cardhall_games.cards import Card, Cards, spell
from cardhall_games.chance import Chance

RECORD_FORMAT = 1


class RecordingChance(Chance):
    """A Chance that keeps a list of the shuffles that it has made."""

    def __init__(self, seed: bytes) -> None:
        super().__init__(seed)
        self.shuffles: list[Shuffle] = []

    def shuffle(self, some: Iterable[Card], deal: int, number: int = 0) -> Cards:
        pile = super().shuffle(some, deal, number)
        self.shuffles.append(Shuffle(deal=deal, number=number, cards=spell(pile)))
        return pile
