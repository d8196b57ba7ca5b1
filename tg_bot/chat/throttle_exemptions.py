"""Who is still served while a crowd floods a group: the lobby's own people, and the admins."""

from contextlib import suppress
from math import inf

from cachetools import TTLCache

from tg_bot.chat.incoming import Incoming
from tg_bot.service.context import Setup
from tg_bot.store import Store, StoreAway, large_groups
from tg_bot.store.formats import Corrupt, NewerFormat
from tg_bot.store.records import GROUP, LOBBY
from tg_bot.store.unit_of_work import UnitOfWork

REMEMBERED_SECONDS = 1


class Exemptions:
    """It is asked about every update of a flood, so it reads a lobby once a second at most."""

    def __init__(self, store: Store, setup: Setup) -> None:
        self._store, self._setup = store, setup
        self._people: TTLCache[tuple[int, int | None], frozenset[int]] = TTLCache(
            inf, REMEMBERED_SECONDS
        )

    async def __call__(self, incoming: Incoming) -> bool:
        if incoming.user is None:
            return incoming.from_admin
        chat, person, roster = incoming.chat, incoming.user.id, self._setup.roster
        is_admin = roster.is_known_admin(chat, person)
        return is_admin or person in await self._people_in(chat, incoming.topic)

    async def _people_in(self, chat: int, topic: int | None) -> frozenset[int]:
        if (people := self._people.get((chat, topic))) is None:
            people = self._people[chat, topic] = await self._read(chat, topic)
        return people

    async def _read(self, chat: int, topic: int | None) -> frozenset[int]:
        work = UnitOfWork(self._store)
        with suppress(StoreAway, Corrupt, NewerFormat):  # an admitted update deals with these
            group = await work.get(GROUP, chat)
            lobby_id = await large_groups.lobby_in(work, group, topic) if group else None
            if lobby := await work.get(LOBBY, lobby_id):
                here = (one.id for one in lobby.members if one.is_person)
                return frozenset(filter(None, (lobby.host, *here, *lobby.playing_beside)))
        return frozenset()
