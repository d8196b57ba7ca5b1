"""Telegram's HTML parse mode: marked-up text in, plain text and entities out."""

import re
from dataclasses import dataclass, replace
from html.parser import HTMLParser

from .errors import Refusal, bad_request

_HOLD_NO_LINKS = ("text_link", "text_mention", "date_time")

_STRAY_AMPERSAND = re.compile(r"&(?!#|(?:lt|gt|amp|quot)(?![A-Za-z]))")
_USER_LINK = re.compile(r"tg://user\?id=(\d{1,18})")
_UNIX_TIME = re.compile(r"[0-9]{1,10}")
_TIME_FORMAT = re.compile(r"[rR]|[tTdDwW]*")

# What Telegram makes a link of, unasked. This errs towards finding one: any ending is a domain.
_LABEL = r"[\w~\u200c\u200d-]+"
_DOMAIN = rf"(?:{_LABEL}\.)+[^\W\d_]{{2,}}(?!\w)"
_PATH = r"""(?:[:/?#][^\s<>"«»]*[^\s<>"«».,;:!?)])?"""
_OF_A_BOT = r"(?:@[A-Za-z0-9_]{3,32})?"

# Of two that begin at the same place, the first counts.
_LINKS = {
    "email": rf"(?<![\w.+-])[\w.+-]+@{_DOMAIN}",
    "url": rf"(?<![\w/#@])(?:(?:(?:https?|ftp)://)?{_DOMAIN}|(?:tg|ton)://\w+){_PATH}",
    "bot_command": rf"(?<![\w/<>])/[A-Za-z0-9_]{{1,64}}{_OF_A_BOT}(?![\w/<>])",
    "mention": r"(?<!\w)@[A-Za-z0-9_]{4,32}(?!\w)",
    "hashtag": r"(?<!\w)#(?=\w*[^\W\d_])\w+",
    "cashtag": r"(?<![\w$])\$[A-Z]{1,8}(?![\w$])",
    "phone_number": r"(?<![\w+])\+\d(?:[ ()-]*\d){6,14}(?!\d)",
}
_ANY_LINK = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _LINKS.items()))


@dataclass(frozen=True, slots=True)
class Entity:
    """A styled stretch of text, measured in code points."""

    kind: str
    start: int
    end: int
    url: str | None = None
    user_id: int | None = None
    unix_time: int | None = None
    time_format: str | None = None


@dataclass(frozen=True, slots=True)
class RichText:
    text: str = ""
    entities: tuple[Entity, ...] = ()


def parse_plain(text: str) -> RichText:
    return _finish(text, [])


def parse_html(html: str) -> RichText:
    """Parse `html`, or refuse it as Telegram does. A stray `&` or `>` is text; a `<` never is."""
    reader = _Reader()
    reader.feed(_STRAY_AMPERSAND.sub("&amp;", html))  # Telegram knows only four names
    reader.close()
    if html.count("<") != 2 * len(reader.closed):
        raise _unparsable("Unclosed tag")
    return _finish(reader.text, reader.closed)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.closed: list[Entity] = []
        self._open: list[tuple[str, Entity]] = []

    def handle_data(self, data: str) -> None:
        self.text += data

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        self._open.append((tag, _open_entity(tag, attributes, len(self.text))))

    def handle_endtag(self, tag: str) -> None:
        if not self._open or self._open[-1][0] != tag:
            raise _unparsable(f'Unexpected end tag "{tag}"')
        self.closed.append(replace(self._open.pop()[1], end=len(self.text)))


def _open_entity(tag: str, attributes: dict[str, str], start: int) -> Entity:
    """Of the tags that the bot writes. Telegram has more."""
    if tag == "a":
        url = attributes.get("href", "")
        if user := _USER_LINK.fullmatch(url):
            return Entity("text_mention", start, start, user_id=int(user[1]))
        return Entity("text_link", start, start, url=url)
    if tag == "tg-time":
        unix, form = attributes.get("unix", ""), attributes.get("format", "")
        if not _TIME_FORMAT.fullmatch(form):
            raise _unparsable("Invalid date format used")
        moment = int(unix) if _UNIX_TIME.fullmatch(unix) else 0
        return Entity("date_time", start, start, unix_time=moment, time_format=form)
    if tag == "blockquote" and "expandable" in attributes:
        return Entity("expandable_blockquote", start, start)
    if tag in ("b", "i"):
        return Entity("bold" if tag == "b" else "italic", start, start)
    raise _unparsable(f'Unsupported start tag "{tag}"')


def _finish(text: str, entities: list[Entity]) -> RichText:
    """Trim the text, find its links, and drop the entities that cover nothing."""
    trimmed = text.strip()
    shift = len(text) - len(text.lstrip())
    kept = []
    for entity in entities:
        start, end = max(entity.start - shift, 0), min(entity.end - shift, len(trimmed))
        if start < end and entity.url != "" and entity.unix_time != 0:
            kept.append(replace(entity, start=start, end=end))
    whole = [entity for entity in kept if entity.kind in _HOLD_NO_LINKS]
    for link in _ANY_LINK.finditer(trimmed):
        start, end = link.span()
        if not any(entity.start < end and start < entity.end for entity in whole):
            kept.append(Entity(link.lastgroup or "", start, end))
    kept.sort(key=lambda entity: (entity.start, -entity.end))
    return RichText(trimmed, tuple(kept))


def _unparsable(reason: str) -> Refusal:
    return bad_request(f"can't parse entities: {reason}")
