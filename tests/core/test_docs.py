"""docs/rules.md says what the code does."""

import re
from pathlib import Path

from core.cards import ZOMBIES

RULES = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")


def test_the_table_of_cards_pairs_them_as_the_deck_does():
    for zombie in ZOMBIES:
        item = zombie.opposite.title() if zombie.opposite else "none"
        assert re.search(rf"\| {zombie.symbol} \| {item} \| \w+ \| {zombie.title()} \|", RULES)
