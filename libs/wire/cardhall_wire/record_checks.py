"""The checks of a record that need no game's rules. They apply to a record of any version."""

from itertools import zip_longest

from cardhall.v1.record_pb2 import Record, Shuffle
from cardhall_games.cards import CARD_BY_TEXT, spell
from cardhall_games.chance import Chance
from cardhall_games.notation import quote
from cardhall_games.seeding import commit_to, mix_seed
from cardhall_wire.cards import cards_from_wire


class RecordMismatch(Exception):
    """A record makes a false claim. The message names the first one."""


def check_commitment(record: Record, shown: str | None = None) -> None:
    """`shown` is the commitment that the table published before the deal, if that is known."""
    if shown is not None and record.commitment != shown.strip().lower():
        raise RecordMismatch(
            "the record's commitment is not the one that was shown before the deal"
        )
    commitment = commit_to(
        _secret_of(record),
        table_id=record.table,
        game=record.game,
        rules_version=record.rules_version,
        seats=len(record.occupants),
        options=record.options,
    )
    if commitment != record.commitment:
        raise RecordMismatch(
            "the commitment is not the hash of this secret, table, game, seats and options, "
            f"which is {commitment}"
        )


def seed_of(record: Record) -> bytes:
    seats = len(record.occupants)
    if len(record.randomness) != seats:
        raise RecordMismatch(f"randomness is given for {len(record.randomness)} of {seats} seats")
    # The seed joins the seats' texts with line breaks, so one inside a text would be ambiguous.
    if any("\n" in added for added in record.randomness):
        raise RecordMismatch("a seat's randomness holds a line break")
    return mix_seed(_secret_of(record), table_id=record.table, randomness=record.randomness)


def check_shuffles(record: Record) -> None:
    """Each shuffle must be in the seed's order. Only the rules know which cards it should hold."""
    chance = Chance(seed_of(record))
    for shuffle in record.shuffles:
        texts = shuffle.cards.split()
        if CARD_BY_TEXT.keys() >= set(texts):  # a newer game may have other cards
            pile = chance.shuffle(cards_from_wire(texts), shuffle.deal, shuffle.number)
            real = Shuffle(deal=shuffle.deal, number=shuffle.number, cards=spell(pile))
            compare_shuffles(shuffle, real)


def compare_shuffles(recorded: Shuffle, real: Shuffle) -> None:
    if (recorded.deal, recorded.number) != (real.deal, real.number):
        raise RecordMismatch(f"{shuffle_name(recorded)} stands where {shuffle_name(real)} should")
    pairs = zip_longest(recorded.cards.split(), real.cards.split(), fillvalue="nothing")
    for position, (claimed, card) in enumerate(pairs, 1):
        if claimed != card:
            raise RecordMismatch(
                f"{shuffle_name(real)} has {quote(claimed)} as card {position}, "
                f"but the seed gives {card}"
            )


def shuffle_name(shuffle: Shuffle) -> str:
    which = f"reshuffle {shuffle.number}" if shuffle.number else "the shuffle"
    return f"{which} of deal {shuffle.deal}"


def _secret_of(record: Record) -> bytes:
    try:
        return bytes.fromhex(record.secret)
    except ValueError:
        raise RecordMismatch(f"the secret {quote(record.secret)} is not hexadecimal") from None
