"""One unit of work: read some records, stage changes, and commit them all or none."""

import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha1
from math import ceil
from typing import Any, TypeVar

from core import Event
from core.lobby import Lobby, Moment
from tg_bot.store import inbox, pubsub, scans
from tg_bot.store.codes import CODE, lobby_half
from tg_bot.store.connection import Store
from tg_bot.store.formats import Corrupt, Kind
from tg_bot.store.inbox import InboxEntry
from tg_bot.store.outbox import read_or_blank
from tg_bot.store.outgoing import SLOT, Outgoing, Slot
from tg_bot.store.page_presence import PAGE_PRESENCE
from tg_bot.store.recent import OwnCommit, Record
from tg_bot.store.records import HOME, LOBBY, Home
from tg_bot.store.windows import WINDOWS

T = TypeVar("T")

ASIDE_SECONDS = 7 * 24 * 3600
KEYS_A_TRIP = 200


class LostRace(Exception):
    """A record changed after it was read. Nothing was written: begin again."""


class UnitOfWork:
    def __init__(
        self, store: Store, entry: InboxEntry | None = None, may_guess: bool = False
    ) -> None:
        """If it `may_guess`, it begins with what this process remembers, which its commit checks.

        So nothing that it has read may be shown before it has committed.
        """
        self.store, self.entry = store, entry
        self._may_guess = may_guess
        self._guessed: dict[str, Any] = {}
        self._id = ""  # once it has a change to tell of
        self._now: Moment | None = None
        self._texts: dict[str, str | None] = {}  # as read
        self._versions: dict[str, str] = {}
        self._sizes: dict[str, int] = {}
        self._values: dict[str, Any] = {}  # as staged
        self._changed: dict[str, Kind[Any] | None] = {}  # None for a deletion
        self._writes: list[list[str]] = []
        self._outgoing: list[Outgoing] = []
        self._afterwards: list[Callable[[], None]] = []
        self._mark: dict[str, object] | None = None
        self._tombstone: dict[str, object] | None = None
        self._earliest_timer = float("inf")

    @classmethod
    def after(cls, store: Store, commit: OwnCommit) -> "UnitOfWork":
        """For reading what a commit of this process has left."""
        work = cls(store)
        work._now, work._values = commit.now, dict(commit.values)
        return work

    @property
    def now(self) -> Moment:
        """The time of the first read."""
        assert self._now, "nothing has been read yet"
        return self._now

    @property
    def has_read(self) -> bool:
        return self._now is not None

    @property
    def has_staged(self) -> bool:
        return bool(self._changed or self._writes or self._outgoing)

    def beside(self, *keys: str) -> "UnitOfWork":
        """Work that commits by itself, while these records are still as this one read them."""
        other = UnitOfWork(self.store)
        other._versions = {key: self._versions[key] for key in keys}
        return other

    # Reading

    async def fetch(self, *keys: str) -> None:
        """Read several records in one round trip, or very many in a few, ready for `get`."""
        missing = [key for key in keys if key not in self._texts and key not in self._values]
        if self._may_guess and not self._now and self._guess(missing):
            return
        while missing or not self._now:
            some, missing = missing[:KEYS_A_TRIP], missing[KEYS_A_TRIP:]
            clock, wall, records = await self.store.run("load", keys=some)
            self.store.recent.note_time(now := Moment(clock / 1000, wall / 1000))
            self._now = self._now or now
            for key, (version, text) in zip(some, records, strict=True):
                self._versions[key], self._texts[key] = version, text

    async def get(self, kind: Kind[T], id: object) -> T | None:
        if id is None:
            return None
        key = kind.key(id)
        if key not in self._values:
            await self.fetch(key)
        if key not in self._values:
            self._values[key] = self._parse(kind, id)
        value: T | None = self._values[key]
        return value

    async def get_all(self, kind: Kind[T], ids: Iterable[object]) -> list[T]:
        """Those of the records that exist."""
        ids, found = list(ids), list[T]()
        for start in range(0, len(ids) or 1, KEYS_A_TRIP):
            some = ids[start : start + KEYS_A_TRIP]
            await self.fetch(*map(kind.key, some))
            found += [value for id in some if (value := await self.get(kind, id)) is not None]
        return found

    async def links(self, person: int) -> list[str]:
        """The keys of the records that mention a person, or once did."""
        return await scans.members(self.store, f"links:{person}")

    async def delivery_of(self, chat: int, slot: str) -> tuple[Slot, bool]:
        """What a slot shows, and whether a newer message for it still waits."""
        # In this order, a message that is sent in between shows in one answer or the other.
        waiting = await self.store.call("HEXISTS", f"posts:{chat}", slot)
        return await self.slot(chat, slot), bool(waiting)

    async def slot(self, chat: int, name: str) -> Slot:
        return read_or_blank(SLOT, await self.store.call("HGET", f"slots:{chat}", name))

    async def has_entries_from(self, chat: int) -> bool:
        return await inbox.has_entries_from(self.store, chat)

    async def was_seen(self, update: str) -> bool:
        """Whether a commit with this mark has been made. With an entry, the commit checks that."""
        return bool(await self.store.call("EXISTS", f"seen:{digest(update)}"))

    def _guess(self, keys: list[str]) -> bool:
        recent = self.store.recent
        if not (keys and all(key in recent.records for key in keys)):
            return False
        for key in keys:
            self._versions[key], self._guessed[key] = recent.records[key]
        self._values |= self._guessed
        self._now = recent.guess_time()
        return True

    def _parse(self, kind: Kind[T], id: object) -> Any:
        """Unless this process knows that version already."""
        key, records = kind.key(id), self.store.recent.records
        known, version, text = records.get(key), self._versions[key], self._texts[key]
        if not known or known.version != version:
            known = records[key] = Record(version, None if text is None else kind.read(id, text))
        return known.value

    # Staging

    @contextmanager
    def undone_by(self, failure: type[Exception]) -> Iterator[None]:
        """If the block raises this, nothing that it staged is committed."""
        values, changed = dict(self._values), dict(self._changed)
        writes, messages, calls = len(self._writes), len(self._outgoing), len(self._afterwards)
        try:
            yield
        except failure:
            # A guess stays, or a fresh read would take its place, and the commit not check it.
            self._values, self._changed = self._guessed | values, changed
            del self._writes[writes:], self._outgoing[messages:], self._afterwards[calls:]
            raise

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """What the block enqueues takes only what other messages leave."""
        first = len(self._outgoing)
        yield
        self._outgoing[first:] = [
            replace(outgoing, in_bulk=True) for outgoing in self._outgoing[first:]
        ]

    def stage(self, command: str, key: str, *words: object) -> None:
        """A write to something other than a record."""
        self._writes.append([command, key, *map(str, words)])

    def put(self, kind: Kind[T], id: object, value: T) -> None:
        key = kind.key(id)
        if self._values.get(key) != value:
            self._values[key], self._changed[key] = value, kind

    def delete(self, kind: Kind[T], id: object) -> None:
        key = kind.key(id)
        self._values[key] = self._changed[key] = None

    def put_lobby(self, lobby: Lobby, due_at: float | None) -> None:
        """Stage a lobby together with its timer and the indexes that lead to it."""
        old: Lobby | None = self._values.get(LOBBY.key(lobby.id))
        self.put(LOBBY, lobby.id, lobby)
        self.set_timer(lobby.id, due_at)
        for person in _people(lobby) - (_people(old) if old else set()):
            self.link(person, LOBBY, lobby.id)
        if not old or _home(old) != _home(lobby):
            self.put(HOME, lobby.id, _home(lobby))
        if bool(lobby.match) != bool(old and old.match):
            self._writes.append(["SADD" if lobby.match else "SREM", "playing", lobby.id])

    def delete_lobby(self, id: str) -> None:
        self.delete(LOBBY, id)
        self.delete(HOME, id)
        self.delete(WINDOWS, id)
        self.delete(PAGE_PRESENCE, id)
        self.delete(CODE, lobby_half(id))
        self.set_timer(id, None)
        self._writes.append(["SREM", "playing", id])

    def set_timer(self, timer: str, due_at: float | None) -> None:
        if due_at is None:
            self._writes.append(["ZREM", "timers", timer])
        else:
            self._writes.append(["ZADD", "timers", str(ceil(due_at * 1000)), timer])
            self._earliest_timer = min(self._earliest_timer, due_at)

    def start_timer(self, timer: str, due_at: float) -> None:
        """Unless it is set already, or a replica has it on loan."""
        self._writes.append(["ZADD", "timers", "NX", str(ceil(due_at * 1000)), timer])
        self._earliest_timer = min(self._earliest_timer, due_at)

    def link(self, person: int, kind: Kind[T], id: object) -> None:
        self._writes.append(["SADD", f"links:{person}", kind.key(id)])

    def unlink(self, person: int, key: str) -> None:
        self._writes.append(["SREM", f"links:{person}", key])

    def unlink_all(self, person: int, known: int) -> None:
        """If they have more links by the commit than are `known`, it is a lost race."""
        self._writes.append(["DEL", f"links:{person}"])
        self._sizes[f"links:{person}"] = known

    def note_inbox_at_commit(self, key: str, seconds: int) -> None:
        """Have the commit keep the id of each shard's last entry, in a hash."""
        self._tombstone = {"key": key, "shards": inbox.SHARDS, "seconds": seconds}

    def enqueue(self, *messages: Outgoing) -> None:
        self._outgoing += messages

    def after_commit(self, call: Callable[[], None]) -> None:
        """For a log's line, which must not tell of a try that lost its race."""
        self._afterwards.append(call)

    def reply_to(self, chat: int, message: int) -> None:
        """Have all that is staged for a chat so far reply to this message."""
        self._outgoing = [
            replace(one, reply_to=message) if one.chat == chat else one for one in self._outgoing
        ]

    def publish(self, lobby: str, event: pubsub.ReplicaEvent) -> None:
        self._writes.append(["PUBLISH", pubsub.CHANNEL, pubsub.written(lobby, event)])

    def publish_change(self, lobby: Lobby, events: tuple[Event, ...] = ()) -> None:
        self._id = self._id or secrets.token_hex(8)
        self.publish(lobby.id, pubsub.Committed(lobby.games, events, self._id))

    def mark_seen(self, update: str, seconds: int) -> None:
        """Make the commit do nothing if one with the same mark has been made."""
        self._mark = {"id": digest(update), "seconds": seconds}

    async def set_aside(self, corrupt: Corrupt) -> str | None:
        """Stage the move of a record out of the way. Returns its new key, unless it has changed."""
        key = f"{corrupt.kind}:{corrupt.id}"
        await self.fetch(key)
        if self._texts[key] != corrupt.text:
            return None
        self._values[key] = self._changed[key] = None
        return self.keep_for_inspection(key, corrupt.text)

    def keep_for_inspection(self, name: str, text: str) -> str:
        self._writes.append(["SET", f"aside:{name}", text, "EX", str(ASIDE_SECONDS)])
        self._writes.append(["SADD", "asides", name])
        self._writes.append(["EXPIRE", "asides", str(ASIDE_SECONDS)])
        return f"{self.store.prefix}aside:{name}"

    # Committing

    async def commit(self) -> bool:
        """False if this work's update has been handled before. Raises `LostRace`."""
        entry = self.entry
        caused_at = entry.arrived_at if entry else None
        queued_at = self._now.clock if self._now else None
        messages = (
            replace(outgoing, caused_at=caused_at, queued_at=queued_at)
            for outgoing in self._outgoing
        )
        puts = {key: kind for key, kind in self._changed.items() if kind}
        texts = {key: kind.write(self._values[key]).encode() for key, kind in puts.items()}
        deletions = [["DEL", key] for key in self._changed if key not in puts]
        if self._id:  # its event may come before its answer
            self.store.recent.commits[self._id] = OwnCommit(
                self._values, self.now, time.monotonic()
            )
        result = await self.store.run(
            "commit",
            *texts.values(),
            puts=[{"key": key, "seconds": kind.seconds or False} for key, kind in puts.items()],
            guessed_clock=bool(self._guessed) and self.now.clock * 1000,
            entry={"shard": str(entry.shard), "id": entry.id} if entry else False,
            mark=self._mark or False,
            tombstone=self._tombstone or False,
            versions=self._versions,
            sizes=self._sizes,
            writes=[*deletions, *self._writes],
            messages=[outgoing.for_script() for outgoing in messages],
        )
        if result == "race":
            raise LostRace
        for key in self._changed if result == "done" else ():
            version = sha1(texts[key]).hexdigest() if key in texts else ""
            self.store.recent.records[key] = Record(version, self._values[key])
        for call in self._afterwards if result == "done" else ():
            call()
        if not all(outgoing.if_shown for outgoing in self._outgoing):  # those are mostly dropped
            self.store.has_outgoing.set()
        if self._earliest_timer < self.store.next_timer:
            self.store.has_timers.set()
        return bool(result == "done")


def digest(text: str) -> str:
    return sha1(text.encode()).hexdigest()[:20]


def _people(lobby: Lobby) -> set[int]:
    people = {player.id for player in lobby.queue} | {n.player.id for n in lobby.newcomers}
    return people | {lobby.host} if lobby.host else people


def _home(lobby: Lobby) -> Home:
    place = lobby.place
    chats = (place.chat,) if place else tuple(player.id for player in lobby.queue)
    return Home(chats, place.topic if place else None, lobby.settings.language, lobby.parent)
