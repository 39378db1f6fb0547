"""Every `cardhall ...` in the manual, in a block or in a sentence, has real commands and flags."""

import re

import pytest
import typer

from cardhall_cli.main import app
from tests.docs.pages import PAGES, blocks_in, prose_of, text_of

# Where a command can begin: a line, a pipe, a substitution, a path or variables before it.
COMMAND = re.compile(r"(?:^|[|;&(]|bin/)\s*(?:[A-Z_]+=\S* +)*cardhall +([^|;&)>#]*)")


@pytest.fixture(scope="module")
def cardhall():
    return typer.main.get_command(app)


def command_lines(text):
    in_blocks = [line for block in blocks_in(text, "sh") for line in block.lines]
    in_sentences = re.findall(r"`([^`]+)`", prose_of(text))
    return [words for line in in_blocks + in_sentences for words in COMMAND.findall(line)]


def mistakes(command, line):
    words = [word.strip("[]…") for word in line.split() if word not in ("…", "...")]
    for word in words:
        if word.startswith("-") or not hasattr(command, "commands"):
            break
        if word.isupper():  # it stands for any command, so its flags can't be known
            return []
        if word not in command.commands:
            return [word]
        _, command, _ = command.resolve_command(typer.Context(command), [word])
    known = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    flags = [word.partition("=")[0] for word in words if re.match(r"--?[a-z]", word)]
    return [flag for flag in flags if flag not in {*known, "-h", "--help"}]


@pytest.mark.parametrize("page", PAGES)
def test_every_command_and_flag_exists(cardhall, page):
    lines = command_lines(text_of(page))
    assert not {line: unknown for line in lines if (unknown := mistakes(cardhall, line))}


def test_unknown_commands_and_flags_are_found(cardhall):
    text = "Try `cardhall deal` or `cardhall admin frown`.\n```sh\n"
    text += "A=1 cardhall serve --port 1 --fast | tail -n 1\ncardhall play big-two --json\n```"
    found = [mistakes(cardhall, line) for line in command_lines(text)]
    assert found == [["--fast"], [], ["deal"], ["frown"]]
