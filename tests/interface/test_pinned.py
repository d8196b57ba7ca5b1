"""`pinned.txt` is what `describe.py` found in the first release. Lines are added, never changed."""

import ast
import re
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

from tests.interface.describe import shape
from tg_bot.moved import MOVED

PINNED = (Path(__file__).parent / "pinned.txt").read_text("utf-8").splitlines()


def arguments(text):
    """By name: its place, or its kind if it has none, and its default."""
    found = ast.parse(f"def f{text}: ...").body[0].args
    by_place = found.posonlyargs + found.args
    defaults = [None] * (len(by_place) - len(found.defaults)) + found.defaults + found.kw_defaults
    places = [*range(len(by_place)), *["keyword"] * len(found.kwonlyargs)]
    named = zip(by_place + found.kwonlyargs, places, defaults, strict=True)
    rest = {"*": found.vararg, "**": found.kwarg}
    return {one.arg: (place, default and ast.unparse(default)) for one, place, default in named} | {
        stars: (stars, "()") for stars, one in rest.items() if one
    }


def still_fits(was, now):
    """Whether every call that was right still is, and gives the same kind of result."""
    if not (was.startswith("(") and now.startswith("(")):
        return was in ("", now)
    (was, _, old_result), (now, _, new_result) = was.partition(" -> "), now.partition(" -> ")
    old, new = arguments(was), arguments(now)
    are_kept = all(
        name in new and place in ("keyword", new[name][0]) and default in (None, new[name][1])
        for name, (place, default) in old.items()
    )
    return are_kept and old_result == new_result and all(new[n][1] for n in new.keys() - old.keys())


def test_every_public_name_is_there_with_its_arguments_and_result():
    broken = []
    for line in PINNED:
        name, was = re.fullmatch(r"([\w.:]+)(.*)", line).groups()
        try:
            now = shape(resolve_name(name))
        except (ImportError, AttributeError):
            now = None
        if now is None or not still_fits(was, now):
            broken.append(f"{line} is now {now or 'gone'}")
    assert broken == []


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        ("(a, b=1, c=None) -> int", True),
        ("(a=0, b=1, *, c=2) -> int", True),
        ("(a, b=1, *, c) -> int", False),
        ("(a, c=0, b=1) -> int", False),
        ("(a, b=2) -> int", False),
        ("(a, b) -> int", False),
        ("(x, b=1) -> int", False),
        ("(a, b=1) -> str", False),
        ("", False),
    ],
)
def test_only_an_optional_argument_may_be_added(now, fits):
    assert still_fits("(a, b=1) -> int", now) is fits


@pytest.mark.parametrize("old", MOVED)
def test_an_old_path_gives_the_very_things_of_its_heir(old):
    heir = import_module(MOVED[old][0])
    names = [name for name in vars(heir) if not name.startswith("_")]
    assert names and all(getattr(import_module(old), n) is getattr(heir, n) for n in names)


def test_a_name_is_patched_through_its_old_path(monkeypatch):
    monkeypatch.setattr("tg_bot.handlers.throttle.PERSON", "patched")
    assert import_module("tg_bot.worker.throttle").PERSON == "patched"
