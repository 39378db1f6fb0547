"""Every name that a release offered to programs and operators still exists."""

import ast
import re
from importlib.util import find_spec

import pytest

from tests.compatibility.releases import TODAY
from tests.docs.pages import blocks_in

pytestmark = pytest.mark.compatibility

KINDS = [
    "python",
    "command",
    "flag",
    "setting",
    "metric",
    "reason",
    "entry-point",
    "module",
    "game",
]
# The manual names these without saying which module has them.
ALSO_IN_THE_MANUAL = ["cardhall_bots.strategy:Effort", "cardhall_games.testing:Fault"]


def manual_of(version):
    pages = [version.source / "README.md", *version.source.glob("docs/**/*.md")]
    return "\n".join(page.read_text(encoding="utf-8") for page in pages)


def python_names_used_by(release):
    """As MODULE:NAME, what its manual and its examples import or mention."""
    manual = manual_of(release)
    programs = [block.code for block in blocks_in(manual, "python")]
    programs += [
        path.read_text(encoding="utf-8") for path in release.source.glob("examples/**/*.py")
    ]
    imported = [
        f"{node.module}:{name.name}"
        for program in programs
        for node in ast.walk(ast.parse(program))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("cardhall")
        for name in node.names
    ]
    mentioned = map(":".join, re.findall(r"`(cardhall_[\w.]+)\.(\w+)`", manual))
    names = {*imported, *mentioned, *ALSO_IN_THE_MANUAL}
    return sorted(name for name in names if not name.startswith("cardhall_sevens"))


@pytest.fixture(scope="module")
def names(release):
    """The release's names, and today's."""
    used = python_names_used_by(release)
    released = set(release.run("list_names.py", *used).splitlines())
    assert {f"python {name}" for name in used} <= released
    return released, set(TODAY.run("list_names.py", *used).splitlines())


@pytest.mark.parametrize("kind", KINDS)
def test_no_released_name_is_gone(names, kind):
    released, today = names
    of_this_kind = {name for name in released if name.startswith(f"{kind} ")}
    assert of_this_kind
    assert sorted(of_this_kind - today) == []


def test_the_manuals_python_m_targets_exist(release):
    modules = set(re.findall(r"python -m ([\w.]*\w)", manual_of(release)))
    assert modules
    assert [module for module in modules if not find_spec(module)] == []


def test_the_manuals_make_targets_exist(release):
    targets = set(re.findall(r"(?:^|`)make ([a-z-]+)", manual_of(release), re.MULTILINE))
    makefile = (TODAY.source / "Makefile").read_text()
    assert targets
    assert targets - set(re.findall(r"^([a-z-]+):", makefile, re.MULTILINE)) == set()


def capitalised_words_in_the_code_of(version):
    patterns = ["libs/**/*.py", "services/**/*.py", "clients/**/*.py", "deploy/*.*", "*.yml"]
    paths = [path for pattern in patterns for path in version.source.glob(pattern)]
    code = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    return set(re.findall(r"\b[A-Z]+(?:_[A-Z0-9]+)+\b", code))


def test_the_manuals_other_variables_and_reasons_are_still_in_the_code(release):
    """Some are plain strings, such as CARDHALL_HOME, UNKNOWN_GAME and those that compose reads."""
    promised = set(re.findall(r"\w+", manual_of(release))) & capitalised_words_in_the_code_of(
        release
    )
    # A setting's variable need not be written out anywhere; the test above covers those.
    settings = set(
        re.findall(r"^\| `(\w+)` \| (?:engine|matchmaker|bots)", manual_of(release), re.M)
    )
    assert {"CARDHALL_HOME", "UNKNOWN_GAME"} <= promised
    assert promised - settings - capitalised_words_in_the_code_of(TODAY) == set()
