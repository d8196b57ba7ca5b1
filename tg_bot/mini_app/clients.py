"""A person's sockets at this replica, and the limits that they share."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tg_bot.mini_app.page_socket import Line
from tg_bot.rate_limits import Allowance, Limit

REACTIONS = Limit(burst=3, per_second=0.5)
REPLAYS = Limit(burst=10, per_second=0.2)
REMEMBERED_SECONDS = 60  # by then every allowance is full again


@dataclass(slots=True)
class Guest:
    messages: Allowance
    reactions: Allowance = field(default_factory=lambda: Allowance(REACTIONS))
    replays: Allowance = field(default_factory=lambda: Allowance(REPLAYS))
    lines: list[Line] = field(default_factory=list)  # the oldest first
    expiry: asyncio.TimerHandle | None = None


class Guests:
    """Each outlasts their last socket, so that coming back renews nothing."""

    def __init__(self) -> None:
        self._guests: dict[int, Guest] = {}

    @contextmanager
    def on(self, line: Line, person: int) -> Iterator[Guest]:
        guest = self._guests.setdefault(person, Guest(line.allowance))
        if guest.expiry:
            guest.expiry.cancel()
        line.allowance = guest.messages
        guest.lines.append(line)
        try:
            yield guest
        finally:
            guest.lines.remove(line)
            if not guest.lines:
                loop = asyncio.get_running_loop()
                guest.expiry = loop.call_later(REMEMBERED_SECONDS, self._guests.pop, person)
