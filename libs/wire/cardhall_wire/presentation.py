"""How a client wants a table put to it: its language, and the extras that it asked for."""

from msgspec import Struct

from cardhall.v1.cards_pb2 import Extras
from cardhall.v1.text_pb2 import Phrase
from cardhall_text.languages import ENGLISH, Language
from cardhall_text.phrases import phrase_of


class Presentation(Struct, frozen=True, cache_hash=True):
    """The flags are those of `Extras` in the protos."""

    language: Language = ENGLISH
    details: bool = False
    movements: bool = False
    picking: bool = False
    phrases: bool = False
    you: bool = False
    open_hands: bool = False  # no extra sets it: it is only for a match that has ended

    @staticmethod
    def of(extras: Extras, language: Language = ENGLISH) -> "Presentation":
        asked = Presentation(
            language, extras.details, extras.movements, extras.picking, extras.phrases, extras.you
        )
        return PLAIN if asked == PLAIN else asked  # so that `is PLAIN` finds the usual case

    def say(self, text: str) -> str:
        return self.language.say(text)

    def phrase(self, text: str) -> Phrase | None:
        return phrase_of(text) if self.phrases else None


PLAIN = Presentation()
FOR_BOTS = Presentation(details=True)
