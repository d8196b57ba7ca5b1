"""One unit of work: read some records, stage changes, and commit them all or none."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha1
from math import ceil
from typing import Any, TypeVar

from core.lobby import Lobby, Moment
from tg_bot.store import inbox
from tg_bot.store.connection import Store
from tg_bot.store.formats import Corrupt, Kind
from tg_bot.store.inbox import Letter
from tg_bot.store.outbox import read_slot
from tg_bot.store.posts import Post, Slot
from tg_bot.store.records import HOME, LOBBY, Home
from tg_bot.store.windows import WINDOWS

T = TypeVar("T")

ASIDE_SECONDS = 7 * 24 * 3600


class LostRace(Exception):
    """A record changed after it was read. Nothing was written: begin again."""


class Work:
    def __init__(self, store: Store, letter: Letter | None = None) -> None:
        self._store, self._letter = store, letter
        self._now: Moment | None = None
        self._texts: dict[str, str | None] = {}  # as read
        self._versions: dict[str, str] = {}
        self._values: dict[str, Any] = {}  # as staged
        self._records: dict[str, list[str]] = {}  # the last write to each record
        self._writes: list[list[str]] = []
        self._posts: list[Post] = []
        self._mark: dict[str, object] | None = None
        self._earliest_timer = float("inf")

    @property
    def now(self) -> Moment:
        """The time of the first read."""
        assert self._now, "nothing has been read yet"
        return self._now

    @property
    def has_read(self) -> bool:
        return self._now is not None

    # Reading

    async def fetch(self, *keys: str) -> None:
        """Read several records in one round trip, ready for `get`."""
        missing = [key for key in keys if key not in self._texts and key not in self._values]
        if missing or not self._now:
            clock, wall, records = await self._store.run("load", keys=missing)
            self._now = self._now or Moment(clock / 1000, wall / 1000)
            for key, (version, text) in zip(missing, records, strict=True):
                self._versions[key], self._texts[key] = version, text

    async def get(self, kind: Kind[T], id: object) -> T | None:
        if id is None:
            return None
        key = kind.key(id)
        if key not in self._values:
            await self.fetch(key)
            text = self._texts[key]
            self._values[key] = None if text is None else self._store.recent.read(kind, id, text)
        value: T | None = self._values[key]
        return value

    async def get_all(self, kind: Kind[T], ids: Iterable[object]) -> list[T]:
        """Those of the records that exist."""
        ids = list(ids)
        await self.fetch(*map(kind.key, ids))
        return [value for id in ids if (value := await self.get(kind, id)) is not None]

    async def linked(self, person: int, kind: Kind[T]) -> list[T]:
        """The records of one kind that mention a person, or once did."""
        keys = await self._store.command("SMEMBERS", f"{self._store.prefix}links:{person}")
        links = (key.partition(":") for key in sorted(keys))
        return await self.get_all(kind, [id for name, _, id in links if name == kind.name])

    async def delivery_of(self, chat: int, slot: str) -> tuple[Slot, bool]:
        """What a slot shows, and whether a newer post for it still waits."""
        prefix = self._store.prefix
        # In this order, a post that is sent in between shows in one answer or the other.
        waiting = await self._store.command("HEXISTS", f"{prefix}posts:{chat}", slot)
        return await self.slot(chat, slot), bool(waiting)

    async def slot(self, chat: int, name: str) -> Slot:
        return read_slot(
            await self._store.command("HGET", f"{self._store.prefix}slots:{chat}", name)
        )

    async def has_letters_from(self, chat: int) -> bool:
        return await inbox.has_letters_from(self._store, chat)

    # Staging

    @contextmanager
    def undone_by(self, failure: type[Exception]) -> Iterator[None]:
        """If the block raises this, nothing that it staged is committed."""
        values, records = dict(self._values), dict(self._records)
        writes, posts = len(self._writes), len(self._posts)
        try:
            yield
        except failure:
            self._values, self._records = values, records
            del self._writes[writes:], self._posts[posts:]
            raise

    def put(self, kind: Kind[T], id: object, value: T) -> None:
        key = kind.key(id)
        if self._values.get(key) != value:
            expiry = ["EX", str(kind.seconds)] if kind.seconds else []
            self._values[key] = value
            self._records[key] = ["SET", key, self._store.recent.write(kind, id, value), *expiry]

    def delete(self, kind: Kind[T], id: object) -> None:
        key = kind.key(id)
        self._values[key] = None
        self._records[key] = ["DEL", key]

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
        self.set_timer(id, None)
        self._writes.append(["SREM", "playing", id])

    def set_timer(self, lobby: str, due_at: float | None) -> None:
        if due_at is None:
            self._writes.append(["ZREM", "timers", lobby])
        else:
            self._writes.append(["ZADD", "timers", str(ceil(due_at * 1000)), lobby])
            self._earliest_timer = min(self._earliest_timer, due_at)

    def link(self, person: int, kind: Kind[T], id: object) -> None:
        self._writes.append(["SADD", f"links:{person}", kind.key(id)])

    def unlink_all(self, person: int) -> None:
        self._writes.append(["DEL", f"links:{person}"])

    def post(self, post: Post) -> None:
        self._posts.append(post)

    def mark_seen(self, update: str, seconds: int) -> None:
        """Make the commit do nothing if one with the same mark has been made."""
        self._mark = {"id": sha1(update.encode()).hexdigest()[:20], "seconds": seconds}

    async def set_aside(self, corrupt: Corrupt) -> str | None:
        """Stage the move of a record out of the way. Returns its new key, unless it has changed."""
        key = f"{corrupt.kind}:{corrupt.id}"
        await self.fetch(key)
        if self._texts[key] != corrupt.text:
            return None
        self._records[key] = ["DEL", key]
        self._values[key] = None
        return self.keep_for_inspection(key, corrupt.text)

    def keep_for_inspection(self, name: str, text: str) -> str:
        self._writes.append(["SET", f"aside:{name}", text, "EX", str(ASIDE_SECONDS)])
        return f"{self._store.prefix}aside:{name}"

    # Committing

    async def commit(self) -> bool:
        """False if this work's update has been handled before. Raises `LostRace`."""
        letter = self._letter
        caused_at = letter.arrived_at if letter else None
        queued_at = self._now.clock if self._now else None
        posts = (replace(post, caused_at=caused_at, queued_at=queued_at) for post in self._posts)
        result = await self._store.run(
            "commit",
            letter={"shard": str(letter.shard), "id": letter.id} if letter else False,
            mark=self._mark or False,
            versions=self._versions,
            writes=[*self._records.values(), *self._writes],
            posts=[post.for_script() for post in posts],
        )
        if result == "race":
            raise LostRace
        if self._posts:
            self._store.has_posts.set()
        if self._earliest_timer < self._store.next_timer:
            self._store.has_timers.set()
        return bool(result == "done")


def _people(lobby: Lobby) -> set[int]:
    people = {player.id for player in lobby.people} | {n.player.id for n in lobby.newcomers}
    return people | {lobby.host} if lobby.host else people


def _home(lobby: Lobby) -> Home:
    if lobby.place:
        return Home((lobby.place.chat,), lobby.place.topic, lobby.settings.language)
    return Home(tuple(player.id for player in lobby.people), None, lobby.settings.language)
