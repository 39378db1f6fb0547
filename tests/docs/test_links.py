"""Every relative link in the manual leads somewhere."""

import re

import pytest

from tests.docs.pages import PAGES, ROOT, prose_of

LINK = re.compile(r"""\]\(([^)\s]+)[^)]*\)|(?:src|href)="([^"]+)"|^\[[^\]]+\]: +(\S+)""", re.M)


def anchors_of(path):
    headings = re.findall(r"^#+ +(.+)", prose_of(path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(path):
    for groups in LINK.findall(prose_of(path.read_text(encoding="utf-8"))):
        link = "".join(groups)
        if re.match(r"[a-z]+:", link):
            continue
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        names_a_heading = anchor and target.suffix == ".md"
        if not target.exists() or (names_a_heading and anchor not in anchors_of(target)):
            yield link


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert not list(broken_links(ROOT / page))


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A `b`, c\n[1](#a-b-c) [2](page.md#d) ![3](gone.svg) [4](https://example.org)"
    )
    assert list(broken_links(page)) == ["page.md#d", "gone.svg"]
