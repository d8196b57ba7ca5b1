"""A signed-in page, who its reader is to the rest of the bot, and the limits that they have."""

import asyncio
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from tg_bot import locales
from tg_bot.actions.panels import Caller
from tg_bot.limits import Allowance, Limit
from tg_bot.locales import Language
from tg_bot.mini_app.confirmation import Confirmation
from tg_bot.mini_app.page_socket import PageSocket
from tg_bot.mini_app.sign_in import Identity
from tg_bot.screens.names import tidy
from tg_bot.screens.page.frames import Control
from tg_bot.service.context import Context
from tg_bot.store.records import PERSON, Person

REACTIONS = Limit(burst=3, per_second=0.5)
REMEMBERED_SECONDS = 60  # by then every allowance is full again


@dataclass(eq=False, slots=True)
class Viewer:
    socket: PageSocket
    identity: Identity
    t: Language
    is_visible: bool
    is_spectator: bool = False
    is_admin: bool | None = None  # of its room's group. None until that has mattered
    controls: list[Control] | None = None  # None until they are worked out, and once in doubt
    is_new: bool = True  # it has had no state from this room
    heard_at: float = field(default_factory=time.monotonic)
    called_to: str | None = None  # the lobby whose room it is about to go on to
    admitted_to: Hashable = None  # the `Snapshot.occasion` that it may watch, if it is no insider
    call: asyncio.Event = field(default_factory=asyncio.Event)
    confirmation: Confirmation = field(init=False)
    name: str = field(init=False)  # as a spectator

    def __post_init__(self) -> None:
        self.confirmation = Confirmation(on_late=self.call.set)
        self.name = tidy(self.identity.first_name)

    @property
    def person(self) -> int:
        return self.identity.id


@dataclass(slots=True)
class Client:
    messages: Allowance
    replays: Allowance
    reactions: Allowance = field(default_factory=lambda: Allowance(REACTIONS))
    sockets: list[PageSocket] = field(default_factory=list)  # the oldest first
    expiry: asyncio.TimerHandle | None = None


class Clients:
    """Each outlasts their last socket, so that coming back renews nothing."""

    def __init__(self, replays: Limit) -> None:
        self._replays = replays
        self._clients: dict[int, Client] = {}

    @contextmanager
    def on(self, socket: PageSocket, person: int) -> Iterator[Client]:
        client = self._clients.setdefault(
            person, Client(socket.allowance, Allowance(self._replays))
        )
        if client.expiry:
            client.expiry.cancel()
        socket.allowance = client.messages
        client.sockets.append(socket)
        try:
            yield client
        finally:
            client.sockets.remove(socket)
            if not client.sockets:
                loop = asyncio.get_running_loop()
                client.expiry = loop.call_later(REMEMBERED_SECONDS, self._clients.pop, person)


async def caller_of(context: Context, viewer: Viewer, lobby_id: str | None) -> Caller:
    """Someone who only looks is never stored."""
    known = await context.work.get(PERSON, viewer.person)
    person = known or as_signed(Person(viewer.person, app_only=True), viewer.identity, context)
    return Caller(person, viewer.t, on_page=True, beside=lobby_id)


def as_signed(person: Person, identity: Identity, context: Context) -> Person:
    """Of anyone else, their chat has later news than initData, which can be a day old."""
    if not person.app_only:
        return person
    name = tidy(f"{identity.first_name} {identity.last_name}")
    person = replace(person, name=name, username=identity.username)
    if identity.language_code:
        person = replace(person, telegram_language=locales.closest(identity.language_code))
    return with_a_chat(person, context) if identity.allows_write_to_pm else person


def with_a_chat(person: Person, context: Context) -> Person:
    return replace(person, app_only=False, reachable_since=context.now.clock)
