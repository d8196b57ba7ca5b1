"""A message's text as a tree, so that the page can build it without parsing any markup."""

import re
from collections import deque

from ..markup import Entity, RichText
from ..wire import Json, present

# Telegram's apps make a link of a bare address, which is how an invitation is passed on.
_ADDRESS = re.compile(r"(?:https?://|\bt\.me/)[^\s<>]*[^\s<>.,;:!?)»]")


def spans(content: RichText) -> list[str | Json]:
    """Plain strings, and `{kind, url, unix, format, children}` for each styled stretch."""
    addresses = [
        Entity(
            "text_link", *found.span(), url=found[0] if "://" in found[0] else f"https://{found[0]}"
        )
        for found in _ADDRESS.finditer(content.text)
    ]
    styled = [entity for entity in content.entities if entity.kind != "url"]
    # Of two that cover the same text, what can be tapped goes inside.
    entities = sorted(
        [*styled, *addresses],
        key=lambda entity: (entity.start, -entity.end, entity.kind == "bot_command"),
    )
    return _between(content.text, 0, len(content.text), deque(entities), in_link=False)


def _between(
    text: str, start: int, end: int, entities: deque[Entity], *, in_link: bool
) -> list[str | Json]:
    nodes: list[str | Json] = []
    while entities and entities[0].start < end:
        entity = entities.popleft()
        is_link = entity.kind in ("text_link", "bot_command")
        if is_link and in_link:
            continue
        stop = min(entity.end, end)  # a command or an address may run out of a tag
        children = _between(text, entity.start, stop, entities, in_link=in_link or is_link)
        nodes += [
            text[start : entity.start],
            present(
                kind=entity.kind,
                url=entity.url,
                unix=entity.unix_time,
                format=entity.time_format,
                children=children,
            ),
        ]
        start = stop
    return [node for node in (*nodes, text[start:end]) if node]
