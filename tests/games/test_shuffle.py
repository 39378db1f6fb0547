import hashlib
import hmac
import itertools
import json
import math
import re
from collections import Counter
from pathlib import Path

import pytest

from cardhall_games.cards import PACK, cards, spell
from cardhall_games.chance import Chance, _below
from cardhall_games.seeding import commit_to, mix_seed

PAGE = (Path(__file__).parents[2] / "docs" / "shuffle.md").read_text(encoding="utf-8")
VECTOR = dict(re.findall(r"^\| (.+?) \| `([^`]+)` \|$", PAGE, re.MULTILINE))
SECRET, SEED = bytes.fromhex(VECTOR["secret"]), bytes.fromhex(VECTOR["seed"])
RANDOMNESS = json.loads(VECTOR["randomness"])
SHUFFLES = [
    ("shuffle:1:0 of one pack", 1, 0, spell(reversed(PACK))),
    ("shuffle:2:1 of JK KS 5H 5H 5D AC", 2, 1, "JK KS 5H 5H 5D AC"),
]


def test_the_code_gives_the_documented_vectors():
    table = {"table_id": "t1", "game": "end320", "rules_version": 1, "seats": 3}
    options = {"rounds": 2, "may_stand": False, "deals": 5}
    assert commit_to(SECRET, options=options, **table) == VECTOR["commitment"]
    assert mix_seed(SECRET, table_id="t1", randomness=RANDOMNESS) == SEED
    assert Chance(SEED).first_dealer(3) == int(VECTOR["first dealer"])
    for name, deal, number, pile in SHUFFLES:
        assert spell(Chance(SEED).shuffle(cards(pile), deal, number)) == VECTOR[name]


def documented_words(label):
    for block in itertools.count():
        digest = hmac.new(SEED, f"{label}:{block}".encode(), "sha256").digest()
        yield from (int.from_bytes(digest[at : at + 4], "big") for at in range(0, 32, 4))


def documented_below(bound, words):
    return next(word for word in words if word < 2**32 - 2**32 % bound) % bound


def test_following_the_page_gives_its_vectors():
    fields = [VECTOR[name] for name in ("table", "game", "rules version", "seats", "options")]
    promise = "\n".join(["cardhall-commitment-1", *fields, VECTOR["secret"]])
    assert hashlib.sha256(promise.encode()).hexdigest() == VECTOR["commitment"]
    mixed = "\n".join(["cardhall-seed-1", VECTOR["table"], *RANDOMNESS])
    assert hmac.new(SECRET, mixed.encode(), "sha256").digest() == SEED
    first_words = itertools.islice(documented_words("shuffle:1:0"), 3)
    assert " ".join(map(str, first_words)) == VECTOR["first words of shuffle:1:0"]
    assert documented_below(3, documented_words("dealer")) == int(VECTOR["first dealer"])
    order = [rank + suit for rank in ["A", *map(str, range(2, 11)), *"JQK"] for suit in "DCHS"]
    for name, deal, number, text in SHUFFLES:
        pile = sorted(text.split(), key=[*order, "JK"].index)
        words = documented_words(f"shuffle:{deal}:{number}")
        for i in range(len(pile) - 1, 0, -1):
            j = documented_below(i + 1, words)
            pile[i], pile[j] = pile[j], pile[i]
        assert " ".join(pile) == VECTOR[name]


def test_a_word_that_would_favour_low_numbers_is_dropped():
    assert _below(52, iter([2**32 - 48, 2**32 - 49])) == 51


def chances(count):
    return (Chance(mix_seed(SECRET, table_id=str(n), randomness=[])) for n in range(count))


def looks_uniform(outcomes, kinds, freedom):
    """Chi-squared, two-sided, within about 3.3 standard deviations (Wilson and Hilferty)."""
    counts = Counter(outcomes)
    expected = counts.total() / kinds
    statistic = sum(count**2 for count in counts.values()) / expected - counts.total()
    spread = 2 / (9 * freedom)
    return abs((statistic / freedom) ** (1 / 3) - 1 + spread) < 3.3 * math.sqrt(spread)


def test_every_order_of_five_cards_is_equally_likely():
    assert looks_uniform((chance.shuffle(PACK[:5], 1) for chance in chances(24_000)), 120, 119)


def test_every_card_is_equally_likely_at_every_position():
    placed = (
        pair for deal in range(1, 5001) for pair in enumerate(Chance(SEED).shuffle(PACK, deal))
    )
    assert looks_uniform(placed, 52 * 52, 52 * 51)


@pytest.mark.parametrize("seats", [3, 7])
def test_every_seat_is_equally_likely_to_deal_first(seats):
    assert looks_uniform((chance.first_dealer(seats) for chance in chances(7000)), seats, seats - 1)


def test_the_classic_biased_shuffle_would_be_noticed():
    def swap_with_any(deal):
        pile, words = list(range(5)), documented_words(str(deal))
        for i in range(5):
            j = documented_below(5, words)
            pile[i], pile[j] = pile[j], pile[i]
        return tuple(pile)

    assert not looks_uniform(map(swap_with_any, range(24_000)), 120, 119)
