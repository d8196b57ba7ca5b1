"""Every link between the pages leads somewhere."""

import re

import pytest

from tests.support.servers import ROOT


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_to_files_and_headings(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.is_file(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("page", ["architecture.md", "interface.md", "data.md"])
def test_the_files_that_a_page_names_are_there(page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    for name in re.findall(r"`([\w/]+\.(?:py|txt))`", text):
        found = (path for top in ("core", "tg_bot", "tests") for path in (ROOT / top).rglob("*"))
        assert any(path.match(name) for path in found), name
