"""Telegram's HTML parse mode: marked-up text in, plain text and entities out."""

import re
from dataclasses import dataclass, replace

from .errors import Refusal, bad_request

_ENTITY_OF_TAG = {
    "a": "text_link",
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "span": "spoiler",
    "tg-spoiler": "spoiler",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
}
_HOLD_NO_LINKS = ("text_link", "text_mention", "code", "pre", "date_time")
_NAMED_CHARACTERS = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}

_CHARACTER = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#(\d{1,7})|#x([0-9a-fA-F]{1,6}));?")
_TAG_NAME = re.compile(r"</?([^\s>]*)")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
_TAG_END = re.compile(r"\s*>")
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
    text = ""
    entities: list[Entity] = []
    open_tags: list[tuple[str, Entity]] = []
    position = 0
    while tag := _TAG_NAME.search(html, position):
        text += _unescape(html[position : tag.start()])
        if tag[0].startswith("</"):
            position = _read_end_tag(html, tag, open_tags[-1][0] if open_tags else None)
            entities.append(replace(open_tags.pop()[1], end=len(text)))
        else:
            position, attributes = _read_start_tag(html, tag)
            name = tag[1].lower()
            open_tags.append((name, _open_entity(name, attributes, len(text))))
    if open_tags:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{open_tags[-1][0]}"')
    return _finish(text + _unescape(html[position:]), entities)


def _read_start_tag(html: str, tag: re.Match[str]) -> tuple[int, dict[str, str]]:
    name, position = tag[1].lower(), tag.end()
    if position == len(html):
        raise _unparsable(f"Unclosed start tag {_where(tag)}")
    if name not in _ENTITY_OF_TAG:
        raise _unparsable(f'Unsupported start tag "{name}" {_where(tag)}')
    attributes = {}
    while attribute := _ATTRIBUTE.match(html, position):
        attributes[attribute[1]] = _unescape(attribute[2] or attribute[3] or attribute[4] or "")
        position = attribute.end()
    if not (end := _TAG_END.match(html, position)):
        raise _unparsable(f"Unclosed start tag {_where(tag)}")
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _unparsable(f'Tag "span" must have class "tg-spoiler" {_where(tag)}')
    return end.end(), attributes


def _read_end_tag(html: str, tag: re.Match[str], expected: str | None) -> int:
    name = tag[1].lower()
    if expected is None:
        raise _unparsable(f"Unexpected end tag {_where(tag)}")
    if not (end := _TAG_END.match(html, tag.end())):
        raise _unparsable(f"Unclosed end tag {_where(tag)}")
    if name and name != expected:
        raise _unparsable(
            f'Unmatched end tag {_where(tag)}, expected "</{expected}>", found "</{name}>"'
        )
    return end.end()


def _open_entity(tag: str, attributes: dict[str, str], start: int) -> Entity:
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
    return Entity(_ENTITY_OF_TAG[tag], start, start)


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


def _unescape(text: str) -> str:
    return _CHARACTER.sub(_character, text) if "&" in text else text


def _character(reference: re.Match[str]) -> str:
    if reference[1]:
        return _NAMED_CHARACTERS[reference[1]]
    code = int(reference[2]) if reference[2] else int(reference[3], 16)
    if 0xD800 <= code <= 0xDFFF:
        raise _unparsable("Text contains invalid Unicode characters after decoding HTML entities")
    return chr(code) if 0 < code < 0x10FFFF else reference[0]


def _where(tag: re.Match[str]) -> str:
    return f"at byte offset {len(tag.string[: tag.start()].encode())}"


def _unparsable(reason: str) -> Refusal:
    return bad_request(f"can't parse entities: {reason}")
