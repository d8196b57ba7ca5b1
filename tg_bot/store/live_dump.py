"""All of a bot's keys as of one moment, read while the bot plays on.

The keys are read a batch at a time, and those that change meanwhile are read again. The moment is
the one step that reads the last of them.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from itertools import chain
from typing import Any, NamedTuple

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoPermissionError, OutOfMemoryError, ResponseError

from tg_bot.store.connection import Store

BATCH = 500

# These only describe running processes.
TRANSIENT = (
    "replicas",
    "leases",
    "busy",
    "calls",
    "flying",
    "uploading",
    "heard",
    "backlog",
    "trouble",
)
_LEFT_OUT = frozenset((*TRANSIENT, "restoring", "mark"))

log = logging.getLogger(__name__)


class Untracked(Exception):
    """Redis cannot tell us every change. Its text says why, to whoever runs the bot."""


class KeyTracker:
    """Which of the keys are written, by anyone, as Redis tells it for client-side caching."""

    def __init__(self, connection: AbstractConnection, prefix: str) -> None:
        self._connection, self._prefix = connection, prefix

    async def read(self) -> list[set[str]]:
        """The names not yet told, up to the last command that Redis has answered, at least.

        They come in order, in one set for each round of Redis's event loop.
        """
        rounds = []
        reply = await self._ask("PING")
        while reply[0] == "message":
            if reply[2] is None:
                raise Untracked("A database was flushed.")
            rounds.append({key.removeprefix(self._prefix) for key in reply[2]})
            reply = await self._ask()
        if reply[0] != "pong":
            raise Untracked("The connection was made anew.")
        return rounds

    async def subscribe(self) -> None:
        me = await self._ask("CLIENT", "ID")
        await self._ask("CLIENT", "TRACKING", "ON", "REDIRECT", me, "BCAST", "PREFIX", self._prefix)
        # Any channel will do, and an ACL user may have only ours.
        await self._ask("SUBSCRIBE", f"{self._prefix}changes")

    async def _ask(self, *words: str) -> Any:
        try:
            if words:
                await self._connection.send_command(*words)
            return await self._connection.read_response()
        except OutOfMemoryError as error:  # newer ones refuse SUBSCRIBE then
            raise Untracked("Redis is full: raise its maxmemory.") from error
        except NoPermissionError as error:
            rights = f"+client|id +client|tracking +subscribe &{self._prefix}*"
            raise Untracked(f"Its ACL user needs {rights}.") from error
        except ResponseError as error:
            raise Untracked(f"Redis does not offer it ({error}).") from error


@asynccontextmanager
async def tracking(store: Store) -> AsyncIterator[KeyTracker]:
    async with store.own_connection() as connection:
        changes = KeyTracker(connection, store.prefix)
        await changes.subscribe()
        yield changes


class KeyDump(NamedTuple):
    type: str
    ttl: int
    content: Any  # as Redis returns it


async def snapshot(
    store: Store, batch: int = BATCH, tries: int = 50, pause: float = 0.1
) -> dict[str, KeyDump]:
    """The pause between tries is for the bot to catch up."""
    try:
        async with tracking(store) as changes:
            keys = await _in_batches(store, changes, batch, tries, pause)
    except Untracked as error:
        log.warning(
            "Changes cannot be followed, so all keys are read in one step and games wait for it. "
            f"{error}"
        )
        keys = await _read(store, None)
    return {name: held for name, held in keys.items() if held.type != "none" and _lasts(name)}


async def lasting_names(store: Store, batch: int = BATCH) -> AsyncIterator[set[str]]:
    """In batches. A key that comes or goes meanwhile may be missed, and any may come twice."""
    async for keys in store.scan("SCAN", match=f"{store.prefix}*", count=batch):
        if names := _lasting([{key.removeprefix(store.prefix) for key in keys}]):
            yield names


async def _in_batches(
    store: Store, changes: KeyTracker, batch: int, tries: int, pause: float
) -> dict[str, KeyDump]:
    keys: dict[str, KeyDump] = {}
    stale: set[str] = set()
    async for names in lasting_names(store, batch):
        stale -= names
        keys |= await _read(store, names)
        stale |= _lasting(await changes.read())
    for _ in range(tries):
        for _ in range(len(stale) // batch):
            keys |= await _read(store, [stale.pop() for _ in range(batch)])
        stale |= _lasting(await changes.read())
        if (last := await _one_moment(store, changes, stale)) is not None:
            return keys | last
        await asyncio.sleep(pause)
    raise Untracked("Redis is too busy.")


async def _one_moment(
    store: Store, changes: KeyTracker, stale: set[str]
) -> dict[str, KeyDump] | None:
    """What the stale keys held at one moment. If that cannot be known, it adds to them instead."""
    mark = f"mark:{secrets.token_hex(8)}"
    keys = await _read(store, stale, mark)
    rounds = await changes.read()
    # Changes in the mark's own round may have come on either side of it. With no mark, all may.
    places = [place for place, names in enumerate(rounds) if mark in names]
    begins, ends = (places[0], places[0] + 1) if places else (0, len(rounds))
    unsure, missed = _lasting(rounds[begins:ends]) - stale, _lasting(rounds[:begins]) - stale
    # A key that changed just before the moment can still be read, unless it changes again.
    if missed and not unsure:
        keys |= await _read(store, missed)
        rounds += await changes.read()
        unsure = missed & _lasting(rounds[ends:])
    stale |= _lasting(rounds)
    return None if unsure else keys


async def _read(store: Store, names: Iterable[str] | None, mark: str = "") -> dict[str, KeyDump]:
    reply = await store.run("backup", names=names is not None and list(names), mark=mark or False)
    return {name: KeyDump(*held) for name, *held in reply}


def _lasting(rounds: Iterable[set[str]]) -> set[str]:
    return set(filter(_lasts, chain.from_iterable(rounds)))


def _lasts(name: str) -> bool:
    return name.partition(":")[0] not in _LEFT_OUT
