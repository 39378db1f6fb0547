"""The generated reference misses no name that the code can send."""

import ast
import re

import pytest

from cardhall_games import events, movements, views
from cardhall_games.errors import CommonReason
from cardhall_runtime.errors import Reasons
from scripts import generate_docs
from tests.docs.pages import ROOT

RAISERS = {"BadSetup", "Unreadable", "IllegalMove"}


@pytest.fixture(scope="module")
def listed():
    page = generate_docs.pages()[generate_docs.DOCS / "reference.md"]
    return set(re.findall(r"^\| `([^`]+)` \|", page, re.MULTILINE))


def plain_reasons(source):
    """Those given to a rules error as a string, or as a constant that is named for itself."""
    if not any(name in source for name in RAISERS):
        return
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(raiser), [ast.Constant(name) | ast.Name(name), *_]):
                if raiser in RAISERS and name.isupper():
                    yield name


def constants_of(module):
    return {value for name, value in vars(module).items() if name.isupper() and type(value) is str}


def test_every_reason_raised_as_a_plain_string_is_listed(listed):
    sources = (
        path for top in ("libs", "services", "clients") for path in (ROOT / top).rglob("*.py")
    )
    raised = {name for path in sources for name in plain_reasons(path.read_text("utf-8"))}
    assert not raised - listed, "explain these in scripts/generate_docs.py"
    explained = generate_docs.BAD_INPUT.keys() | generate_docs.OFFLINE.keys()
    assert not explained - raised, "nothing raises these: take them out of scripts/generate_docs.py"


def test_the_search_for_reasons_finds_each_way_of_writing_one():
    source = 'BadSetup("ONE", why); Unreadable(TWO, why); Unreadable(reason, why); print("NO")'
    assert set(plain_reasons(source)) == {"ONE", "TWO"}


def test_every_name_that_all_games_share_is_listed(listed):
    shared = constants_of(events) | constants_of(views) | constants_of(movements)
    shared |= set(CommonReason)
    assert not shared - listed, "explain these in scripts/generate_docs.py"


def test_every_list_of_refusals_is_listed(listed):
    assert {each.name for reasons in Reasons.__subclasses__() for each in reasons} <= listed
