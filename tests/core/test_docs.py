"""docs/rules.md says what the code does."""

import re
from pathlib import Path

from core.cards import ZOMBIES

RULES = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")


def test_the_example_plays_a_whole_game(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", RULES, re.DOTALL)
    exec(example, {})
    assert re.fullmatch(r"Seat \d wins: \w+", capsys.readouterr().out.splitlines()[-1])


def test_the_table_of_cards_pairs_them_as_the_deck_does():
    for zombie in ZOMBIES:
        item = zombie.opposite.title() if zombie.opposite else "none"
        assert re.search(rf"\| {zombie.symbol} \| {item} \| \w+ \| {zombie.title()} \|", RULES)


def test_the_lobby_example_deals_a_game_and_refuses_a_guest(capsys):
    page = (Path(__file__).parents[2] / "docs" / "interface.md").read_text(encoding="utf-8")
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], {})
    assert capsys.readouterr().out == "3 play\nNOT_HOST\n"
