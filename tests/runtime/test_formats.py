import msgspec
import pytest

from cardhall_runtime.errors import Refusal
from cardhall_runtime.formats import Format


class Old(msgspec.Struct):
    name: str


class New(msgspec.Struct):
    names: list[str]


FIRST = Format("thing", Old)
SECOND = Format("thing", New, [lambda old: {"names": [old["name"]]}])


def test_an_old_value_is_migrated_as_it_is_read():
    assert SECOND.load(FIRST.dump(Old("Ann"))) == New(["Ann"])


def test_a_newer_value_is_refused_with_both_versions():
    with pytest.raises(Refusal, match="format 2, and this server reads up to 1") as caught:
        FIRST.load(SECOND.dump(New([])))
    assert caught.value.reason == "NEWER_DATA"


@pytest.mark.parametrize(
    "stored", [b"", b"\x00", b"\x01", b"\x01\xc1", FIRST.dump(Old("Ann"))[:-1]]
)
def test_a_damaged_value_is_named_as_such(stored):
    with pytest.raises(Refusal) as caught:
        FIRST.load(stored)
    assert caught.value.reason == "UNREADABLE_DATA"
