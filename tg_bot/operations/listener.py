"""Takes the server's connections, and limits those that have not signed in.

Behind a proxy all have one address. So none is refused for where it comes from: a newcomer is
always let in, and the one that has kept us waiting longest makes room.
"""

import asyncio
import resource
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import cast

from aiohttp import EMPTY_PAYLOAD, StreamReader, web

from tg_bot import metrics
from tg_bot.limits import Limits

BACKLOG = 1024  # after a restart, all pages come back at once
ACCEPTED_AT_ONCE = 16
OTHER_FILES = 320  # for Redis, for calls to Telegram, and for connections just accepted or dropped
SPARED_FOR_ANONYMOUS = 64  # of the rest, so that pages cannot crowd out the webhook
MAX_ANONYMOUS_BYTES = 16 * 2**10  # besides bodies, which aiohttp reads only as they are used
READ_BYTES = 4 * 2**10

_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
_FILES_WANTED = (10_240, 65_536)  # macOS may refuse more than the first, whatever it says


class Listener:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        self.capacity = max(files - OTHER_FILES, 2 * SPARED_FOR_ANONYMOUS)
        self.anonymous: dict[Connection, asyncio.TimerHandle] = {}  # the longest waiting first
        self.signed_in: set[Connection] = set()
        self.buffer = memoryview(bytearray(READ_BYTES))

    async def listen(self, server: web.Server, host: str, port: int) -> asyncio.Server:
        # asyncio accepts a whole backlog before it tells of any, and would run out of files.
        listening = await asyncio.get_running_loop().create_server(
            lambda: Connection(self, server()), host, port, backlog=ACCEPTED_AT_ONCE
        )
        for own in listening.sockets:
            with own.dup() as same:
                same.listen(BACKLOG)
        return listening

    def make_room(self) -> None:
        room = min(self.limits.anonymous_connections, self.capacity - len(self.signed_in))
        if len(self.anonymous) >= room:
            next(iter(self.anonymous)).drop("crowded out")


class Connection(asyncio.BufferedProtocol):
    """It stands between a socket and aiohttp, which limits neither their number nor their size."""

    _transport: asyncio.Transport

    def __init__(self, listener: Listener, http: web.RequestHandler) -> None:
        self._listener, self._http = listener, http
        self._received = 0
        self._body: StreamReader = EMPTY_PAYLOAD  # of the latest request

    def sign_in(self) -> bool:
        """From now on it has the Mini App's limits. False if there is no room for another page."""
        listener = self._listener
        has_room = len(listener.signed_in) < listener.capacity - SPARED_FOR_ANONYMOUS
        if has_room and self._stop_waiting():
            listener.signed_in.add(self)
        return self in listener.signed_in

    async def answer(self, request: web.Request, handler: _Handler) -> web.StreamResponse:
        if self._stop_waiting():
            self._wait(self._listener.limits.idle_seconds)
        self._received, self._body = self._counted, request.content
        try:
            response = await handler(request)
        except web.HTTPException as refusal:
            self._retire_if_due(refusal)
            raise
        self._retire_if_due(response)
        return response

    def drop(self, reason: str) -> None:
        metrics.CONNECTIONS_DROPPED.labels(reason).inc()
        self._stop_waiting()
        self._transport.abort()

    @property
    def _counted(self) -> int:
        return self._received - self._body.total_bytes

    def _retire_if_due(self, response: web.StreamResponse) -> None:
        """A proxy is asked for a new connection before its many requests add up to the limit."""
        if self._counted > MAX_ANONYMOUS_BYTES / 2:
            response.force_close()

    def _wait(self, seconds: float) -> None:
        timer = asyncio.get_running_loop().call_later(seconds, self.drop, "silent")
        self._listener.anonymous[self] = timer

    def _stop_waiting(self) -> bool:
        if timer := self._listener.anonymous.pop(self, None):
            timer.cancel()
        return timer is not None

    # What asyncio calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._listener.make_room()
        self._wait(self._listener.limits.request_seconds)
        self._http.connection_made(transport)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._listener.buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._received += nbytes
        self._http.data_received(bytes(self._listener.buffer[:nbytes]))
        if self in self._listener.anonymous and self._counted > MAX_ANONYMOUS_BYTES:
            self.drop("too big")

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        self._listener.signed_in.discard(self)
        self._http.connection_lost(exc)


def connection_of(request: web.Request) -> Connection:
    if not request.transport:
        raise web.HTTPRequestTimeout  # it has gone, and will not read this
    return cast(Connection, request.transport.get_protocol())


@web.middleware
async def limited(request: web.Request, handler: _Handler) -> web.StreamResponse:
    return await connection_of(request).answer(request, handler)


def allow_many_sockets() -> None:
    """Processes that are started later inherit it."""
    for wanted in _FILES_WANTED:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft != resource.RLIM_INFINITY and soft < allowed:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
