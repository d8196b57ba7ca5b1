"""This replica's rooms, and the bulletins that keep them up to date."""

import asyncio
import secrets

from tg_bot import problems
from tg_bot.mini_app.desk import Desk
from tg_bot.mini_app.room import RETRY_SECONDS, Room
from tg_bot.mini_app.viewer import Viewer
from tg_bot.store import StoreAway, bulletins
from tg_bot.tasks import Tasks

CANNOT_FOLLOW = (
    "The Mini App cannot hear of moves. Check that Redis runs, and that its user may use the "
    "channels zombie:*."
)


class Rooms:
    def __init__(self, desk: Desk) -> None:
        self.tasks = Tasks()
        self._desk, self._replica = desk, secrets.token_hex(4)
        self._rooms: dict[str, Room] = {}

    def enter(self, lobby_id: str, viewer: Viewer) -> Room:
        if not (room := self._rooms.get(lobby_id)):
            room = self._rooms[lobby_id] = Room(self._desk, lobby_id, self._replica)
            self.tasks.start(room.run())
        viewer.is_new = True
        room.viewers.append(viewer)
        room.stir()
        return room

    def leave(self, room: Room, viewer: Viewer) -> None:
        room.viewers.remove(viewer)
        room.stir()
        if not room.viewers:
            del self._rooms[room.lobby_id]

    async def run(self) -> None:
        outage = problems.Outage("Pages follow their games again.")
        while True:
            try:
                async with bulletins.subscribed(self._desk.store) as subscription:
                    outage.end()
                    for room in self._rooms.values():
                        room.stir(has_changed=True)
                    while True:
                        lobby_id, bulletin = await subscription.next_about(self._rooms)
                        self._rooms[lobby_id].hear(bulletin)
            except StoreAway as error:
                outage.begin(CANNOT_FOLLOW, error)
                await asyncio.sleep(RETRY_SECONDS)
