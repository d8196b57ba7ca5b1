"""This replica's rooms, and the events that keep them up to date."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from core.lobby import Lobby
from tg_bot import problems
from tg_bot.mini_app.access import Access
from tg_bot.mini_app.clients import Viewer
from tg_bot.mini_app.gateway import Gateway
from tg_bot.mini_app.room import RETRY_SECONDS, Room
from tg_bot.store import StoreAway, pubsub
from tg_bot.store.pubsub import Left, ReplicaEvent, Seated
from tg_bot.tasks import Tasks

CANNOT_FOLLOW = (
    "The Mini App cannot hear of moves. Check that Redis runs and is not full, and that its user "
    "may use the channels zombie:*."
)


class Rooms:
    def __init__(self, gateway: Gateway) -> None:
        self.tasks, self.access = Tasks(), Access(gateway)
        self._gateway, self._replica = gateway, secrets.token_hex(4)
        self._rooms: dict[str, Room] = {}
        self._hearers: dict[str, list[Room]] = {}
        self._viewers: dict[int, list[Viewer]] = {}  # by person, in a room or not

    @contextmanager
    def within_call(self, viewer: Viewer) -> Iterator[None]:
        self._viewers.setdefault(viewer.person, []).append(viewer)
        try:
            yield
        finally:
            self._viewers[viewer.person].remove(viewer)
            if not self._viewers[viewer.person]:
                del self._viewers[viewer.person]

    def enter(self, lobby: Lobby, viewer: Viewer) -> Room:
        if not (room := self._rooms.get(lobby.id)):
            room = self._rooms[lobby.id] = Room(
                self._gateway, lobby.id, lobby.parent, self._replica, self.tasks
            )
            for id in room.hears_of:
                self._hearers.setdefault(id, []).append(room)
            self.tasks.start(room.run())
        viewer.is_new, viewer.called_to, viewer.admitted_to = True, None, None
        viewer.is_admin = None
        room.viewers[viewer] = None
        room.stir()
        return room

    def leave(self, room: Room, viewer: Viewer) -> None:
        del room.viewers[viewer]
        viewer.called_to = None
        viewer.confirmation.expect(None)
        room.stir()
        if not room.viewers:
            del self._rooms[room.lobby_id]
            for id in room.hears_of:
                self._hearers[id].remove(room)
                if not self._hearers[id]:
                    del self._hearers[id]

    async def run(self) -> None:
        outage = problems.Outage("Pages follow their games again.")
        while True:
            try:
                async with pubsub.subscribed(self._gateway.store) as subscription:
                    outage.end()
                    for room in self._rooms.values():
                        room.stir(has_changed=True)
                    while True:
                        self._pass_on(*await pubsub.next_about(subscription, self._hearers))
            except StoreAway as error:
                outage.begin(CANNOT_FOLLOW, error)
                await asyncio.sleep(RETRY_SECONDS)

    def _pass_on(self, lobby_id: str, event: ReplicaEvent) -> None:
        if isinstance(event, Seated):
            for viewer in self._viewers.get(event.person, ()):
                if not any(viewer in room.viewers for room in self._hearers.get(event.lobby, ())):
                    viewer.called_to = event.lobby
                    viewer.call.set()
        elif isinstance(event, Left):
            self.access.doubt(event.person)
            for room in self._rooms.values():
                room.doubt(event.person)
        for room in self._hearers.get(lobby_id, ()):
            room.hear(lobby_id, event)
