"""The manual's pages, and the code and links in them."""

import re
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("docs/**/*.md"))]

_FENCE = re.compile(r"^ *```(\w*)[^\n]*\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
_SAME_LANGUAGE = {"": "sh", "bash": "sh", "shell": "sh", "console": "sh", "py": "python"}


class Block(NamedTuple):
    line: int
    language: str
    code: str

    @property
    def lines(self):
        """With a line that ends in a backslash joined to the next."""
        return self.code.replace("\\\n", "").splitlines()


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks_in(text, language):
    """A block with no label counts as `sh`, so that leaving it off hides nothing."""
    return [
        Block(text.count("\n", 0, fence.start()) + 1, language, dedent(fence[2]))
        for fence in _FENCE.finditer(text)
        if _SAME_LANGUAGE.get(fence[1], fence[1]) == language
    ]


def prose_of(text):
    return _FENCE.sub("", text)
