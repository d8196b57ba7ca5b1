"""A signed-in page, as its room knows it."""

import asyncio
import time
from collections.abc import Hashable
from dataclasses import dataclass, field

from tg_bot.locales import Language
from tg_bot.mini_app.page_socket import PageSocket
from tg_bot.mini_app.sign_in import Identity


@dataclass(eq=False, slots=True)
class Viewer:
    socket: PageSocket
    identity: Identity
    t: Language
    is_visible: bool
    is_spectator: bool = False
    is_admin: bool | None = None  # of its room's group. None until that has mattered
    is_new: bool = True  # it has had no state from this room
    heard_at: float = field(default_factory=time.monotonic)
    called_to: str | None = None  # the lobby whose room it is about to go on to
    admitted_to: Hashable = None  # the `Snapshot.occasion` that it may watch, if it is no insider
    call: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def person(self) -> int:
        return self.identity.id
