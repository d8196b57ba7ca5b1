"""What all work on lobbies has at hand, and the one place where a lobby is saved."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from core import Move, View
from core.computers import Level
from core.lobby import Lobby, Membership, Moment, Settings, deadlines, seating, sides
from core.lobby.changes import LobbyEvent, of_the_game
from core.lobby.subscriptions import gathers_anew
from tg_bot.chat.announce import withholding
from tg_bot.chat.announce.scene_changes import messages_for
from tg_bot.chat.announce.windows import Scene, guessed_scene
from tg_bot.content import AppAddress
from tg_bot.features.subscriptions.notifying import ring_bells
from tg_bot.limits import LIMITS, Limits
from tg_bot.service import results, side_games
from tg_bot.service.roster import Roster
from tg_bot.store import searches
from tg_bot.store.codes import CODE, lobby_half
from tg_bot.store.outgoing import Outgoing
from tg_bot.store.page_presence import NOBODY, PAGE_PRESENCE, PagePresence
from tg_bot.store.pubsub import Committed
from tg_bot.store.records import LOBBY
from tg_bot.store.unit_of_work import UnitOfWork
from tg_bot.store.windows import WINDOWS


def random_seed() -> int:
    return secrets.randbits(128)


@dataclass(frozen=True, slots=True)
class Setup:
    bot: str  # its username
    new_lobby: Settings
    computer_delay: float
    think: Callable[[View, Level, int], Awaitable[Move]]
    membership: Callable[[int, int], Awaitable[Membership]]  # of a chat and a person
    solo_delay: float = 0
    # Whether all that Telegram held at a time on the deadline clock has been taken in.
    hear: Callable[[float], Awaitable[bool]] | None = None
    roster: Roster | None = None
    app: AppAddress | None = None
    secret: bytes = field(default=b"", repr=False)  # keys digests, and is not in Redis
    limits: Limits = LIMITS
    new_seed: Callable[[], int] = random_seed

    def delay_in(self, lobby: Lobby) -> float:
        """The pause before a computer's move."""
        return self.solo_delay if lobby.solo else self.computer_delay


@dataclass(slots=True)
class Context:
    work: UnitOfWork
    setup: Setup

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
        ids = await searches.lobbies_around(self.work.store, person)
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

    async def save(
        self,
        lobby: Lobby,
        events: Sequence[LobbyEvent] = (),
        by: int | None = None,
        tapped: int | None = None,
    ) -> Lobby:
        """Stage a lobby with all that follows from its change: messages, results and its timer.

        That can change its parent or its side games, so read those afresh afterwards.
        """
        before, presence = await self.stored(lobby.id), await self.presence(lobby)
        if not before:
            self.work.put(WINDOWS, lobby.id, ())
        elif before != lobby:
            scene = await self.scene(before)
            messages = self._messages_for(scene, scene.changed_to(lobby), events, tapped)
            if presence.pages:
                clock = self.now.clock
                messages, presence = withholding.withhold(messages, before, lobby, presence, clock)
            self.enqueue(messages)
            self.tell_pages(lobby, events)
            is_anew = gathers_anew(before, lobby, self.now)
            if is_anew or (lobby.is_open and not before.is_open):
                await ring_bells(self.work, lobby, by, is_anew)
            await self._call_roll(before, lobby)
        kept, has_ended = sides.once_told(lobby), bool(lobby.match and lobby.match.ending)
        if has_ended:
            await results.record(self.work, lobby)
            kept = seating.clear_table(kept, self.now)
        await self.keep(kept, presence)
        if before and lobby.parent:
            await side_games.tell_parent(self, before, lobby)
        elif before:
            await side_games.tell_sides(self, before, kept, events, presence.people)
        if has_ended and seating.calls_for_another_game(lobby):
            return await self.save(seating.open_up(kept, None, self.now))
        return await self.stored(lobby.id) or kept

    async def keep(self, lobby: Lobby, presence: PagePresence) -> None:
        """Stage a lobby and its timer, after a change that no chat shows."""
        presence = await self.note(lobby, presence)
        due_at = withholding.due_at(lobby, presence, self.setup.delay_in(lobby))
        self.work.put_lobby(lobby, due_at)
        await self.give_code(lobby)

    async def presence(self, lobby: Lobby) -> PagePresence:
        return (self.setup.app and await self.work.get(PAGE_PRESENCE, lobby.id)) or NOBODY

    async def note(self, lobby: Lobby, presence: PagePresence) -> PagePresence:
        """Stage who attends, without those who have no seat and nothing left to confirm."""
        old, pages = await self.presence(lobby), presence.pages
        staying = (one for one in pages if one.stamp is not None or lobby.member(one.person))
        new = replace(presence, pages=tuple(staying))
        if new.pages:
            self.work.put(PAGE_PRESENCE, lobby.id, new)
        elif old.pages:
            self.work.delete(PAGE_PRESENCE, lobby.id)
        if (new.people, new.stamps) != (old.people, old.stamps):
            self.tell_pages(lobby)
        return new if new.pages else NOBODY

    async def give_code(self, lobby: Lobby) -> None:
        """So that its games' links lead to it."""
        if self.setup.app and not await self.work.get(CODE, half := lobby_half(lobby.id)):
            self.work.put(CODE, half, lobby.id)

    def tell_pages(self, lobby: Lobby, events: Sequence[LobbyEvent] = ()) -> None:
        if self.setup.app:
            self.work.publish(lobby.id, Committed(lobby.games, of_the_game(events)))

    async def scene(self, lobby: Lobby) -> Scene:
        windows = await self.work.get(WINDOWS, lobby.id)
        return guessed_scene(lobby) if windows is None else Scene(lobby, windows)

    def change_scene(
        self,
        before: Scene,
        after: Scene,
        events: Sequence[LobbyEvent] = (),
        tapped: int | None = None,
    ) -> None:
        self.enqueue(self._messages_for(before, after, events, tapped))

    def enqueue(self, messages: Iterable[Outgoing]) -> None:
        for outgoing in messages:
            self.work.enqueue(outgoing)

    def _messages_for(
        self, before: Scene, after: Scene, events: Sequence[LobbyEvent], tapped: int | None
    ) -> Iterable[Outgoing]:
        self.work.put(WINDOWS, after.lobby.id, after.windows)
        return messages_for(before, after, events, self.setup.bot, tapped)

    def _by_now(self, stored: Lobby) -> Lobby:
        lobby = deadlines.catch_up(stored, self.now)
        has_expired = lobby.match and lobby.match.ending
        return seating.clear_table(lobby, self.now) if has_expired else lobby

    async def _call_roll(self, before: Lobby, after: Lobby) -> None:
        """People can be gone from a group with no word of it. Nothing waits for the answers."""
        is_dealt, is_reopened = after.games > before.games, after.is_open and not before.is_open
        if after.place and self.setup.roster and (is_dealt or is_reopened):
            # From the Mini App a deal follows within seconds, so once is enough.
            later = () if is_dealt else (await self.presence(after)).people
            people = (one.id for one in (after if is_dealt else before).people)
            self.setup.roster.call_roll(after.place.chat, (id for id in people if id not in later))
