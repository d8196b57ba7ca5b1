"""The t.me links that lead to the bot."""

import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import parse_qs

_LINK = re.compile(r"(?:https?://)?t\.me/(\w+)/?(?:\?(.*))?")
_PAYLOAD = re.compile(r"[A-Za-z0-9_-]{0,64}")
_APP_PAYLOAD = re.compile(r"[A-Za-z0-9_-]{0,512}")


@dataclass(frozen=True, slots=True)
class BotLink:
    action: Literal["open", "start", "startgroup", "startapp"]
    payload: str = ""


def parse_bot_link(url: str, bot_username: str) -> BotLink | None:
    """What `url` does, or None if it leads elsewhere. A bad payload only opens the chat."""
    link = _LINK.fullmatch(url)
    if not link or link[1].lower() != bot_username.lower():
        return None
    query = parse_qs(link[2] or "", keep_blank_values=True)
    for action in ("start", "startgroup"):
        if action in query and _PAYLOAD.fullmatch(query[action][0]):
            return BotLink(action, query[action][0])
    if "startapp" in query and _APP_PAYLOAD.fullmatch(query["startapp"][0]):
        return BotLink("startapp", query["startapp"][0])
    return BotLink("open")
