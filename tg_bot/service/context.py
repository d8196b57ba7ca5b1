"""What every handler has at hand."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto

from core import Move, View
from core.computers import Level
from core.lobby import Lobby, Moment, Settings, deadlines, seating
from tg_bot.announce.changes import announce
from tg_bot.service import results
from tg_bot.service.bells import ring_bells
from tg_bot.store.records import LOBBY
from tg_bot.store.work import Work


class Membership(Enum):
    ADMIN = auto()
    MEMBER = auto()
    OUTSIDER = auto()
    UNKNOWN = auto()  # Telegram promises an answer only to bots that are admins


@dataclass(frozen=True, slots=True)
class Setup:
    bot: str  # its username
    new_lobby: Settings
    computer_delay: float
    think: Callable[[View, Level, int], Awaitable[Move]]
    membership: Callable[[int, int], Awaitable[Membership]]  # of a chat and a person


@dataclass(slots=True)
class Context:
    work: Work
    setup: Setup
    actor: int | None = None

    @property
    def now(self) -> Moment:
        return self.work.now

    async def load(self, lobby_id: str | None) -> Lobby | None:
        """A lobby as it is by now, even if its timer has yet to fire."""
        lobby = await self.work.get(LOBBY, lobby_id)
        if lobby and (current := deadlines.catch_up(lobby, self.now)) != lobby:
            return await self.save(current)
        return lobby

    async def lobbies_of(self, person: int) -> list[Lobby]:
        linked = await self.work.linked(person, LOBBY)
        return [lobby for known in linked if (lobby := await self.load(known.id))]

    async def save(self, lobby: Lobby, tapped: int | None = None) -> Lobby:
        """Stage a lobby with all that follows from its change: posts, results and its timer."""
        before = await self.work.get(LOBBY, lobby.id)
        if before and before != lobby:
            for post in announce(before, lobby, self.setup.bot, tapped):
                self.work.post(post)
            if lobby.is_open and not before.is_open:
                await ring_bells(self.work, lobby, self.actor)
        if lobby.match and lobby.match.ending:
            await results.record(self.work, lobby)
            lobby = seating.clear_table(lobby, self.now)
        self.work.put_lobby(lobby, deadlines.due_at(lobby, self.setup.computer_delay))
        return lobby
