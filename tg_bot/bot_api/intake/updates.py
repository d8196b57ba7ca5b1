"""The little that intake needs to know about an update."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from tg_bot.bot_api.fields import Fields
from tg_bot.store import Store, inbox

KINDS = ("message", "callback_query", "inline_query", "my_chat_member", "chat_member")
MAX_BYTES = 256 * 1024
MAX_DEPTH = 32

_CONTAINERS = (dict, list)
_WHERE = ("message_id", "chat", "message_thread_id", "is_topic_message")


def is_update(body: object) -> bool:
    return isinstance(body, dict) and type(body.get("update_id")) is int and not _too_deep(body)


async def keep(store: Store, updates: Iterable[dict[str, Any]], by_webhook: bool = False) -> None:
    """Once this returns they may be confirmed. Whatever is not an update is left out."""
    entries = [(_chat_of(update), update) for update in filter(is_update, map(_trimmed, updates))]
    await inbox.receive(store, entries, by_webhook)


def _trimmed(update: dict[str, Any]) -> dict[str, Any]:
    """A tap quotes its whole message, hand and all. We keep where it is, and the tapped button."""
    with suppress(LookupError, TypeError, AttributeError):
        tap = update["callback_query"]
        message, rows = tap["message"], tap["message"]["reply_markup"]["inline_keyboard"]
        tapped = [[b] for row in rows for b in row if b.get("callback_data") == tap["data"]]
        kept = {name: message[name] for name in _WHERE if name in message}
        kept["reply_markup"] = {"inline_keyboard": tapped}
        return update | {"callback_query": tap | {"message": kept}}
    return update


def _chat_of(update: dict[str, Any]) -> int:
    """The chat whose updates this one must stay in order with, or 0."""
    fields = Fields(update)
    tap = fields.part("callback_query")
    for event in (tap.part("message"), *map(fields.part, KINDS)):
        if chat := event.part("chat").number("id"):
            return chat
    return (tap or fields.part("inline_query")).part("from").number("id")


def _too_deep(body: Any) -> bool:
    level = [body]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if type(inner) in _CONTAINERS
        ]
        if not level:
            return False
    return True
