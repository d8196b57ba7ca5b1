"""A person's sockets at this replica, and the limits that they share."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tg_bot.mini_app.page_socket import PageSocket
from tg_bot.rate_limits import Allowance, Limit

REACTIONS = Limit(burst=3, per_second=0.5)
REMEMBERED_SECONDS = 60  # by then every allowance is full again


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
