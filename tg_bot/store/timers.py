"""The lobbies whose time has come."""

from math import inf

from tg_bot.store.connection import Store, named

LOAN_SECONDS = 5


async def borrow_due(store: Store, room: int, longest_wait: float) -> tuple[list[str], float]:
    """Up to `room` lobby ids that no other replica gets for a while, and how long to sleep."""
    store.next_timer = inf
    due = named(await store.run("due", room=room, loan=LOAN_SECONDS * 1000))
    wait = min((float(due.get("next_at", inf)) - due["clock"]) / 1000, longest_wait)
    store.next_timer = due["clock"] / 1000 + wait
    return due["lobbies"], wait
