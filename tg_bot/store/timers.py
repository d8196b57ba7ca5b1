"""The timers whose time has come. Each is named by its kind and a key."""

from math import inf

from tg_bot.store.connection import Store, named

LOAN_SECONDS = 5
LOBBY_TIMER = ""  # that one goes by its lobby's id alone, which has no colon


def timer_name(kind: str, key: object = "") -> str:
    return f"{kind}:{key}"


def kind_and_key(name: str) -> tuple[str, str]:
    kind, colon, key = name.partition(":")
    return (kind, key) if colon else (LOBBY_TIMER, name)


async def borrow_due(store: Store, room: int, longest_wait: float) -> tuple[list[str], float]:
    """Up to `room` timers that no other replica gets for a while, and how long to sleep."""
    store.next_timer = inf
    due = named(await store.run("due", room=room, loan=LOAN_SECONDS * 1000))
    wait = min((float(due.get("next_at", inf)) - due["clock"]) / 1000, longest_wait)
    store.next_timer = due["clock"] / 1000 + wait
    return due["lobbies"], wait
