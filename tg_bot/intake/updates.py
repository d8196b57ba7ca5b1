"""The little that intake needs to know about an update."""

from typing import Any

KINDS = ("message", "callback_query", "my_chat_member")
MAX_BYTES = 256 * 1024
MAX_DEPTH = 32


def is_update(body: object) -> bool:
    return isinstance(body, dict) and type(body.get("update_id")) is int and not _too_deep(body)


def chat_of(update: dict[str, Any]) -> int:
    """The chat whose updates this one must stay in order with, or 0."""
    for path in (
        ("callback_query", "message", "chat", "id"),
        ("callback_query", "from", "id"),
        ("message", "chat", "id"),
        ("my_chat_member", "chat", "id"),
    ):
        found: object = update
        for name in path:
            found = found.get(name) if isinstance(found, dict) else None
        if type(found) is int:
            return found
    return 0


def _too_deep(body: Any) -> bool:
    level = [body]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
        if not level:
            return False
    return True
