"""How much is going on, and how safely it is kept: for metrics and the doctor."""

from dataclasses import dataclass

from tg_bot.store.connection import Store, named
from tg_bot.store.inbox import SHARDS
from tg_bot.store.replicas import LEASE_SECONDS


@dataclass(frozen=True, slots=True)
class Status:
    games: int
    entries: int
    urgent_chats: int
    calm_chats: int
    due_timers: int
    replicas: int
    troubles: list[str]  # what they say is wrong with them
    server_time: int  # in milliseconds


async def read_status(store: Store) -> Status:
    return Status(**named(await store.run("status", shards=SHARDS, lease=LEASE_SECONDS * 1000)))


async def check_writable(store: Store) -> None:
    await store.call("INCR", "stamp")
