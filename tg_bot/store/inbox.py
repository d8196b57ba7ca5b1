"""Updates and reports that wait to be handled: Redis Streams, one chosen by each chat."""

import json
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from tg_bot.store.connection import Store, named

SHARDS = 16
BEGINNING = "0-0"

EntryKind = Literal["update", "report"]
Place = tuple[int, int]  # an entry's id, in a form that compares


@dataclass(frozen=True, slots=True)
class InboxEntry:
    shard: int
    id: str
    chat: int
    kind: str
    text: str
    read_at: float = field(default_factory=time.monotonic, compare=False)

    @property
    def arrived_at(self) -> float:
        return int(self.id.partition("-")[0]) / 1000


def envelope(chat: int, kind: EntryKind, text: str) -> dict[str, str]:
    return {"shard": str(chat % SHARDS), "chat": str(chat), "kind": kind, "json": text}


async def receive(
    store: Store, updates: Iterable[tuple[int, Mapping[str, Any]]], by_webhook: bool = False
) -> None:
    """Store updates, each given with its chat."""
    entries = [envelope(chat, "update", json.dumps(update)) for chat, update in updates]
    if entries:
        await store.run("receive", entries=entries, by_webhook=by_webhook)


async def read(store: Store, after: Mapping[int, str], wait: float | None) -> list[InboxEntry]:
    """The entries of some shards after a given id in each. They stay until a commit ends them."""
    streams = [f"{store.prefix}inbox:{shard}" for shard in after]
    block: tuple[str | int, ...] = ("BLOCK", round(wait * 1000)) if wait else ()
    reply = await store.command("XREAD", "COUNT", 100, *block, "STREAMS", *streams, *after.values())
    entries = []
    for stream, found in reply or ():
        shard = int(stream.rpartition(":")[2])
        for id, fields in found:
            kind = "report" if "report" in fields else "update"
            entries.append(
                InboxEntry(shard, id, int(fields.get("chat", 0)), kind, fields.get(kind, ""))
            )
    return entries


async def has_entries_from(store: Store, chat: int) -> bool:
    """Page by page, so that a flood in the same shard neither hides one nor holds Redis up."""
    start = "-"
    while start:
        page = named(await store.run("find", chat=str(chat), shard=chat % SHARDS, start=start))
        if page["found"]:
            return True
        start = page.get("next", "")
    return False


async def discard(store: Store, entries: Sequence[InboxEntry]) -> None:
    """End entries of one chat that need no work."""
    await store.call("XDEL", f"inbox:{entries[0].shard}", *(entry.id for entry in entries))


async def ends(store: Store) -> dict[int, tuple[Place, Place]]:
    """The oldest and the newest entry of each shard that has any."""
    return {
        shard: (place(oldest), place(newest))
        for shard, oldest, newest in await store.run("ends", shards=SHARDS)
    }


def place(id: str) -> Place:
    milliseconds, _, number = id.partition("-")
    return int(milliseconds), int(number)
