"""What forgetting a person takes beyond their records: entries under way, and what is set aside."""

import re
from collections.abc import Iterable

from tg_bot.store import backup_state, inbox, scans
from tg_bot.store.unit_of_work import UnitOfWork, digest

TOMBSTONE_SECONDS = 3600


def mark(work: UnitOfWork, person: int) -> None:
    """So that the entries which wait at the commit can be told from later ones."""
    work.note_inbox_at_commit(_key(person), TOMBSTONE_SECONDS)
    backup_state.note_forgotten(work)


async def is_overtaken(work: UnitOfWork, person: int, is_private_message: bool) -> bool:
    """Whether they have been forgotten, and sent this work's update before they could know.

    A private message is in order with 🗑, so once that has been handled it means a fresh start.
    """
    store, entry = work.store, work.entry
    last = entry and await store.call("HGET", _key(person), entry.shard)
    if entry and last and inbox.place(entry.id) <= inbox.place(last):
        return True
    parting = f"posts:{person}", "!"  # until the last message has got there
    return not is_private_message and bool(await store.call("HEXISTS", *parting))


async def discard_asides(work: UnitOfWork, person: int, links: Iterable[str]) -> None:
    """Those that have their id in them, or are of a record that mentioned them."""
    store, theirs = work.store, set(links)
    id = re.compile(rf"(?<![\d.-]){person}(?!\d)")
    for name in await scans.members(store, "asides"):
        text = await store.call("GET", f"aside:{name}")
        if text is None or name in theirs or id.search(f"{name} {text}"):
            work.stage("DEL", f"aside:{name}")
            work.stage("SREM", "asides", name)


def _key(person: int) -> str:
    return "farewell:" + digest(f"person {person}")
