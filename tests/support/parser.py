"""Telegram's own parser, from TDLib. It needs no account and no network."""

import json
from dataclasses import replace
from functools import cache

from tg_bot.playground.markup import Entity, parse_html

try:
    import tdjson
except ModuleNotFoundError:  # it is not built for every system
    tdjson = None
else:
    tdjson.td_execute(b'{"@type": "setLogVerbosityLevel", "new_verbosity_level": 0}')

# TDLib's kinds of entity, by the Bot API's names.
MARKUP = {
    "Bold": "bold",
    "Italic": "italic",
    "ExpandableBlockQuote": "expandable_blockquote",
    "TextUrl": "text_link",
    "MentionName": "text_mention",
    "DateTime": "date_time",
}
LINKS = {
    "Mention": "mention",
    "Hashtag": "hashtag",
    "Cashtag": "cashtag",
    "BotCommand": "bot_command",
    "Url": "url",
    "EmailAddress": "email",
}
HOLD_NO_LINKS = ("text_link", "text_mention", "date_time")


def html_sent(tg):
    """Every text and caption that has come to the stand-in as HTML, shown or not."""
    for call in tg.calls:
        fields = call.params.get("media", call.params)
        if fields.get("parse_mode") == "HTML":
            yield fields.get("text") or fields.get("caption", "")
        for result in call.params.get("results", ()):
            yield result["input_message_content"]["message_text"]


@cache
def parsed(html):
    """What the stand-in makes of it. Fails if Telegram refuses it, or reads it otherwise."""
    if not tdjson:
        return parse_html(html)
    theirs = _ask("parseTextEntities", text=html, parse_mode={"@type": "textParseModeHTML"})
    ours, text = parse_html(html), theirs["text"]
    assert ours.text == text.strip(), html

    markup = _entities(text, theirs, MARKUP)
    assert markup == {
        replace(entity, time_format=None)
        for entity in ours.entities
        if entity.kind in MARKUP.values()
    }, html

    # The stand-in may find a link where Telegram finds none, but must miss none.
    whole = [entity for entity in markup if entity.kind in HOLD_NO_LINKS]
    for link in _entities(text, _ask("getTextEntities", text=text), LINKS):
        if not any(entity.start < link.end and link.start < entity.end for entity in whole):
            assert link in ours.entities, (link, html)
    return ours


def _ask(method, **request):
    answer = json.loads(tdjson.td_execute(json.dumps({"@type": method} | request).encode()))
    assert answer["@type"] != "error", f"{answer['message']} in {request['text']!r}"
    return answer


def _entities(text, answer, kinds):
    """TDLib counts in UTF-16, and the stand-in in the code points of the trimmed text."""
    units = text.encode("utf-16-le")

    def place(offset):
        return min(len(units[: 2 * offset].decode("utf-16-le").lstrip()), len(text.strip()))

    return {
        Entity(
            kinds[name],
            place(entity["offset"]),
            place(entity["offset"] + entity["length"]),
            *map(entity["type"].get, ("url", "user_id", "unix_time")),
        )
        for entity in answer["entities"]
        if (name := entity["type"]["@type"].removeprefix("textEntityType")) in kinds
    }
