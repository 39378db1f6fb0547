import hashlib
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhall_runtime.errors import Refusal
from cardhall_runtime.packed_tables import pack, unpack

STORED = (
    "01c43878bbfd5d0e329b7c0456484d3ac2708435b54821356fd611260626204e04620520ce01e27c"
    "20ce03e274202e01e2a2234c4c95009a3e13eb"
)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.binary(), st.lists(st.binary(max_size=20).map(lambda rest: b"\x02" + rest)))
def test_a_table_is_unpacked_byte_for_byte(table, log):
    assert unpack(pack(table, log)) == (table, log)


def test_what_format_1_packed_still_opens():
    dictionary = files("cardhall_runtime").joinpath("compression-1.dictionary").read_bytes()
    assert hashlib.sha256(dictionary).hexdigest().startswith("add864aaecc6732c")
    assert unpack(bytes.fromhex(STORED)) == (b"big-two", [b"\x02", b"\x02a longer entry"])


def test_a_damaged_or_newer_table_is_named_as_such():
    packed = pack(b"table", [b"\x02entry"])
    cut_short = packed[:2] + bytes([packed[2] - 1]) + packed[3:-1]
    for stored, reason in [
        (packed[:-1] + bytes([packed[-1] ^ 1]), "UNREADABLE_DATA"),
        (cut_short, "UNREADABLE_DATA"),
        (b"\x02" + packed[1:], "NEWER_DATA"),
    ]:
        with pytest.raises(Refusal) as caught:
            unpack(stored)
        assert caught.value.reason == reason
