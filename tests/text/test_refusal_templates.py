"""Reads the source, to check that every refusal that a player can meet can be translated."""

import ast
from pathlib import Path

import pytest

from cardhall_text.text import field_names

ROOT = Path(__file__).parents[2]
FOLDERS = ("libs/games", "libs/runtime", "libs/wire", "services/engine", "services/matchmaker")
RULES_ERRORS = ("IllegalMove", "Unreadable", "BadSetup")
# Only the offline referee meets these, and it speaks English.
OFFLINE_FILES = ("scenario.py",)
OFFLINE_REASONS = ("'BAD_LAYOUT'", "'BAD_QUESTION'")


def is_plain_string(node):
    match node:
        case ast.JoinedStr() | ast.BinOp(left=ast.Constant(str()) | ast.JoinedStr()):
            return True
        case ast.Call(ast.Attribute(ast.Constant(str()), "format")):
            return True
        case ast.IfExp(_, one, other):
            return is_plain_string(one) or is_plain_string(other)
    return isinstance(node, ast.Constant) and isinstance(node.value, str) and bool(node.value)


def problems_in(source):
    nodes = list(ast.walk(ast.parse(source)))
    assignments = sorted((n for n in nodes if isinstance(n, ast.Assign)), key=lambda n: n.lineno)

    def value_of(node):
        """For a variable, what was last assigned to it further up."""
        earlier = [
            each.value
            for each in assignments
            if each.lineno < node.lineno and ast.unparse(each.targets[0]) == ast.unparse(node)
        ]
        return earlier[-1] if isinstance(node, ast.Name) and earlier else node

    def check_arguments(template, call):
        given = {each.arg: each.value for each in call.keywords if each.arg != "retry_after"}
        if tuple(sorted(given)) != field_names(template):
            yield call.lineno, "the arguments don't match the template"
        if any(map(is_plain_string, given.values())):
            yield call.lineno, "an argument is English"

    for call in (node for node in nodes if isinstance(node, ast.Call)):
        match value_of(call.func), call.args:
            case ast.Attribute(ast.Name("Reason" | "AnyCall"), name), [english] if name.isupper():
                if isinstance(english, ast.Constant):
                    yield from check_arguments(english.value, call)
                elif is_plain_string(value_of(english)):
                    yield call.lineno, "not a template"
            case ast.Attribute(ast.Name("Text"), "of"), [english]:
                if not isinstance(english, ast.Constant) and is_plain_string(value_of(english)):
                    yield call.lineno, "not a template"
            case ast.Call(ast.Attribute(ast.Name("Text"), "of"), [ast.Constant(template)]), _:
                yield from check_arguments(template, call)
            case ast.Name(name), [reason, message] if name in RULES_ERRORS:
                if ast.unparse(reason) not in OFFLINE_REASONS and is_plain_string(
                    value_of(message)
                ):
                    yield call.lineno, "not a template"


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_refusal_is_a_template_with_the_right_arguments(folder):
    paths = [path for path in (ROOT / folder).rglob("*.py") if path.name not in OFFLINE_FILES]
    assert paths
    assert not [
        f"{path}:{line}: {problem}"
        for path in paths
        for line, problem in problems_in(path.read_text(encoding="utf-8"))
    ]


@pytest.mark.parametrize(
    "source",
    [
        'Reason.BAD_CHAT(f"take out {word}")',
        'Reason.BAD_CHAT("take out " + word)',
        'Reason.BAD_CHAT("take out {}".format(word))',
        'message = f"take out {word}"\nAnyCall.BAD_REQUEST(message)',
        'Reason.BAD_CHAT("take out {word}")',
        'Reason.BAD_CHAT("take out {word}", word=word, count=2)',
        'Reason.BAD_CHAT("take out {word}", word="the last word")',
        'Text.of(f"take out {word}")',
        'Text.of("take out {word}")(words=word)',
        'message = Text.of("take out {word}")\nmessage(words=word)',
        'Unreadable(reason, f"{word} is no card")',
        'BadSetup("UNKNOWN_GAME", "there is no such game")',
    ],
)
def test_the_check_finds_a_refusal_that_cannot_be_translated(source):
    assert len(list(problems_in(source))) == 1
