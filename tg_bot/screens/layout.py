"""Putting a message together. Whatever is not `Markup` is escaped, so people's text stays text."""

import re
from collections.abc import Iterable, Sequence
from html import unescape
from typing import Literal

from markupsafe import Markup

from tg_bot.content import Button, Keyboard, Screen

MAX_TEXT, MAX_CAPTION = 4096, 1024
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_TAG = re.compile("<[^>]*>")

Line = str | None | Literal[False]
Row = Sequence[Button | None]


def screen(*paragraphs: Line | Iterable[Line], rows: Iterable[Row] = ()) -> Screen:
    """Each paragraph is a line or several. Empty lines, paragraphs and rows are left out."""
    return Screen(str(_text(paragraphs)), keyboard(rows))


def folded(*paragraphs: Line | Iterable[Line]) -> Line:
    """Telegram shows their first lines, and the rest at a tap."""
    text = _text(paragraphs)
    return text and Markup("<blockquote expandable>{}</blockquote>").format(text)


def keyboard(rows: Iterable[Row]) -> Keyboard:
    filled = (tuple(button for button in row if button) for row in rows)
    return tuple(row for row in filled if row)


def in_pairs(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[start : start + 2] for start in range(0, len(buttons), 2)]


def dotted(*parts: Line) -> Markup:
    return _join(" · ", parts)


def spaced(*parts: Line) -> Markup:
    return _join(" ", parts)


def listed(parts: Iterable[Line]) -> Markup:
    return _join(", ", parts)


def places(results: Sequence[int]) -> list[str]:
    """Of results with the best first. Equals share a place, and only one's own has a medal."""
    shared = [results.index(result) + 1 for result in results]
    medals = {place: medal for place, medal in _MEDALS.items() if shared.count(place) == 1}
    return [medals.get(place, f"{place}.") for place in shared]


def bold(text: str) -> Markup:
    return Markup("<b>{}</b>").format(text)


def italic(text: str) -> Markup:
    return Markup("<i>{}</i>").format(text)


def mention(person: int, name: str) -> Markup:
    """Notifies them even if they have no username."""
    return Markup('<a href="tg://user?id={}">{}</a>').format(person, name)


def relative_time(unix: int, words: str) -> Markup:
    """Telegram's apps keep it up to date by themselves. Older ones show the words."""
    return Markup('<tg-time unix="{}" format="r">{}</tg-time>').format(unix, words)


def local_time(unix: int, words: str) -> Markup:
    """Telegram's apps show it in the reader's own time zone. Older ones show the words."""
    return Markup('<tg-time unix="{}" format="wDt">{}</tg-time>').format(unix, words)


def plain(line: str) -> str:
    """For a page, which takes no markup."""
    return line.striptags() if isinstance(line, Markup) else line


def length(message: Screen) -> int:
    """In UTF-16 units, which are never fewer than the characters that Telegram counts."""
    return len(unescape(_TAG.sub("", message.html)).encode("utf-16-le", "replace")) // 2


def _text(paragraphs: Iterable[Line | Iterable[Line]]) -> Markup:
    return _join("\n\n", (p if isinstance(p, str) else _join("\n", p) for p in paragraphs if p))


def _join(separator: str, parts: Iterable[Line]) -> Markup:
    return Markup(separator).join([part for part in parts if part])
