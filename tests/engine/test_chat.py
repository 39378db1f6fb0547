"""Chat can't act on a screen, or be laid out to look like another line."""

import pytest

from cardhall_runtime.text import without_padding
from tests.engine.driver import refused


@pytest.mark.parametrize(
    "padding",
    [
        "\u3000" * 34,
        " " * 70,
        "\u00a0\u2003" * 20,
        "\u2800" * 70,
        "\u3164" * 34,
        " \u200d" * 70,
        " \ufe0f\U0001d159" * 30,
    ],
    ids=["ideographic", "spaces", "other spaces", "Braille", "Hangul", "joined", "mixed"],
)
def test_padding_becomes_one_space(padding):
    assert without_padding(f"x.{padding}ann plays 2S") == "x. ann plays 2S"


async def test_others_get_a_message_without_its_padding(hall):
    player, other, *_ = await hall.table()
    await player.call("SendChat", text="x." + "\u3000" * 34 + "ann plays 2S")
    assert (await other.events())[-1].text == "x. ann plays 2S"


async def test_real_writing_arrives_as_it_was_sent(hall):
    player, other, *_ = await hall.table()
    text = "Well.  Played\u3000好牌 می\u200cخواهم tuyệt བསྒྲུབས 👩\u200d👩\u200d👧 ♥\ufe0f"
    await player.call("SendChat", text=text)
    assert (await other.events())[-1].text == text


async def test_what_acts_on_a_screen_or_shows_nothing_is_refused(hall):
    player, *_ = await hall.table()
    acting = "\r\t\x08\x7f\x85\x9b\u2028\u2029\u2066\u200f"
    stacks = ["z" + "\u0301" * 9, "z" + "\u0301\u200d" * 9]
    for text in (*(f"a{each}b" for each in acting), *stacks, "\u3164\u2800", "\u200d"):
        with refused("BAD_CHAT"):
            await player.call("SendChat", text=text)
