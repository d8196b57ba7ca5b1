"""What all work on lobbies has at hand: the set-up, and loading and saving a lobby."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from core import Move, View
from core.computers import Level
from core.lobby import Lobby, Membership, Moment, Refused, Settings, Why, deadlines, seating
from core.lobby.changes import LobbyEvent
from tg_bot.content import AppAddress, Links
from tg_bot.limits import Limits
from tg_bot.service.events import Saved, ServiceEvent
from tg_bot.store import scans
from tg_bot.store.codes import CODE, lobby_half
from tg_bot.store.page_presence import NOBODY, PAGE_PRESENCE, PagePresence
from tg_bot.store.records import LOBBY
from tg_bot.store.unit_of_work import UnitOfWork
from tg_bot.store.windows import WINDOWS


def random_seed() -> int:
    return secrets.randbits(128)


class Roster(Protocol):
    """Whoever knows the members of groups."""

    async def is_admin(self, chat: int, person: int) -> bool:
        """It costs no more look-ups for a crowd than for a few."""

    async def is_banned(self, chat: int, person: int) -> bool | None:
        """One look-up. None if Telegram will not say."""

    def is_known_admin(self, chat: int, person: int) -> bool:
        """By the last look-up, however old."""

    def note(self, chat: int, person: int, is_admin: bool) -> None:
        """Of a promotion or its reverse."""

    def call_roll(self, chat: int, people: Iterable[int]) -> None:
        """Returns at once. Whoever turns out to be gone is reported through the inbox."""


Reaction = Callable[["Context", Saved], Awaitable[None]]
Listener = Callable[["Context", ServiceEvent], Awaitable[None]]
TimerHandler = Callable[["Context", str], Awaitable[None]]  # of a timer's key


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    links: Links
    secret: bytes = field(repr=False)  # keys digests, and is not in Redis
    new_lobby: Settings
    computer_delay: float
    solo_delay: float
    calls_a_second: int  # that Telegram allows
    limits: Limits
    new_seed: Callable[[], int]
    think: Callable[[View, Level, int], Awaitable[Move]]
    membership: Callable[[int, int], Awaitable[Membership]]  # of a chat and a person
    roster: Roster
    # Whether all that Telegram held at a time on the deadline clock has been taken in.
    hear: Callable[[float], Awaitable[bool]]
    reactions: Sequence[Reaction]
    listeners: Sequence[Listener]
    timers: Mapping[str, TimerHandler]  # by kind

    @property
    def bot(self) -> str:
        return self.links.bot

    @property
    def app(self) -> AppAddress | None:
        return self.links.app

    def delay_in(self, lobby: Lobby) -> float:
        """The pause before a computer's move."""
        return self.solo_delay if lobby.solo else self.computer_delay


@dataclass(slots=True)
class Context:
    work: UnitOfWork
    setup: Setup
    memberships: dict[tuple[int, int], Membership] = field(default_factory=dict)  # as looked up

    @property
    def now(self) -> Moment:
        return self.work.now

    def keys_of(self, lobby_id: str) -> list[str]:
        """All that a change to a lobby reads, to fetch in one trip."""
        keys = [LOBBY.key(lobby_id), WINDOWS.key(lobby_id)]
        if self.setup.app:
            keys += PAGE_PRESENCE.key(lobby_id), CODE.key(lobby_half(lobby_id))
        return keys

    async def stored(self, lobby_id: str | None) -> Lobby | None:
        if lobby_id:
            await self.work.fetch(*self.keys_of(lobby_id))
        return await self.work.get(LOBBY, lobby_id)

    async def load(self, lobby_id: str | None) -> Lobby | None:
        """A lobby as it is by now, even if its timer has yet to fire. To change it, `catch_up`."""
        stored = await self.stored(lobby_id)
        return stored and self._by_now(stored)

    async def lobbies_of(self, person: int) -> list[Lobby]:
        """All in which a person has a place, and perhaps some that they have left."""
        ids = await scans.lobbies_around(self.work.store, person)
        return [self._by_now(stored) for stored in await self.work.get_all(LOBBY, ids)]

    async def catch_up(self, lobby_id: str | None) -> Lobby | None:
        """Save what the passing of time has done to a lobby, and return it."""
        stored = await self.stored(lobby_id)
        if stored and (current := deadlines.catch_up(stored, self.now)) != stored:
            return await self.save(current)
        return stored

    async def catch_up_all(self, lobby_ids: Sequence[str]) -> list[Lobby]:
        return [lobby async for lobby in self.one_by_one(lobby_ids)]

    async def one_by_one(self, lobby_ids: Sequence[str]) -> AsyncIterator[Lobby]:
        """Each caught up at the last moment, since a change to one can change another."""
        await self.work.fetch(*(key for id in lobby_ids for key in self.keys_of(id)))
        for id in lobby_ids:
            if lobby := await self.catch_up(id):
                yield lobby

    async def parent_of(self, lobby: Lobby) -> Lobby:
        """Where its people gather, which for any but a side game is the lobby itself."""
        if parent := (await self.load(lobby.parent) if lobby.parent else lobby):
            return parent
        raise Refused(Why.NO_LOBBY)

    async def page_presence(self, lobby: Lobby) -> PagePresence:
        return (self.setup.app and await self.work.get(PAGE_PRESENCE, lobby.id)) or NOBODY

    async def save(
        self,
        lobby: Lobby,
        events: Sequence[LobbyEvent] = (),
        by: int | None = None,
        tapped: int | None = None,
    ) -> Lobby:
        """Run the reactions to a change, one of which stages the lobby.

        They can change its parent or its side games, so read those afresh afterwards.
        """
        before, in_app = await self.stored(lobby.id), (await self.page_presence(lobby)).people
        saved = Saved(before or lobby, lobby, tuple(events), by, tapped, not before, in_app)
        for react in self.setup.reactions:
            await react(self, saved)
        return await self.stored(lobby.id) or lobby

    async def tell(self, event: ServiceEvent) -> None:
        for listen in self.setup.listeners:
            await listen(self, event)

    def _by_now(self, stored: Lobby) -> Lobby:
        lobby = deadlines.catch_up(stored, self.now)
        has_expired = lobby.match and lobby.match.ending
        return seating.clear_table(lobby, self.now) if has_expired else lobby
