"""All that is served under MINI_APP_URL: the page's files, and its socket."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from aiohttp import hdrs, web

from tg_bot import metrics
from tg_bot.limits import LIMITS, Limits
from tg_bot.locales import language
from tg_bot.mini_app.assets import Assets
from tg_bot.mini_app.clients import Client, Clients, Viewer
from tg_bot.mini_app.gateway import Gateway
from tg_bot.mini_app.messages import Hello
from tg_bot.mini_app.page_socket import CLOSING_SECONDS, CloseReason, PageSocket
from tg_bot.mini_app.replays import Replays
from tg_bot.mini_app.rooms import Rooms
from tg_bot.mini_app.session import Session
from tg_bot.mini_app.sign_in import sign_in
from tg_bot.tasks import Tasks, cancel

SOCKETS_A_PERSON = 5
SILENCE_LOOK_SECONDS = 0.5
SIGNING_IN_WEIGHT = 5  # as how many of a person's messages it counts


class MiniApp:
    """It serves its files from the start, and sockets while `run` runs."""

    def __init__(
        self, url: str, token: str, in_playground: bool = False, limits: Limits = LIMITS
    ) -> None:
        self.path = unquote(urlsplit(url).path).rstrip("/")
        self._token, self._assets = token, Assets(url, in_playground)
        self._serving: tuple[Gateway, Rooms] | None = None
        self._sockets: set[PageSocket] = set()
        self._clients, self._replays = Clients(limits.replays), Replays(limits.steps_a_part)
        self._limits, self._endings = limits, Tasks()

    async def run(self, gateway: Gateway) -> None:
        rooms = Rooms(gateway)
        self._assets.name_the_bot(gateway.setup.bot)
        self._serving = gateway, rooms
        watching = asyncio.create_task(self._drop_the_silent())
        try:
            await rooms.run()
        finally:
            self._serving = None
            await cancel(watching)

    async def close(self) -> None:
        """Pages are told to come back, which takes them to another replica or to our restart."""
        serving, self._serving = self._serving, None
        for socket in self._sockets:
            socket.hang_up(CloseReason.RESTARTING)
        await asyncio.gather(*(socket.closed() for socket in self._sockets))
        await self._endings.finish(CLOSING_SECONDS)
        if serving:
            await serving[1].tasks.finish(0)

    async def serve(
        self, request: web.Request, admit: Callable[[], bool] = lambda: True
    ) -> web.StreamResponse:
        """`admit` is called when a socket has signed in, and says whether there is room for it."""
        tail = request.path.removeprefix(self.path).removeprefix("/")
        if tail != "socket":
            return await self._assets.serve(request, tail)
        if not (serving := self._serving):
            raise web.HTTPServiceUnavailable
        if hdrs.SEC_WEBSOCKET_PROTOCOL in request.headers:  # aiohttp would log each
            raise web.HTTPBadRequest(text="This socket has no subprotocol.")
        socket = PageSocket(request, self._limits)
        try:
            await socket.open()
        except ConnectionError:  # the page gave up during the handshake
            return web.Response(status=HTTPStatus.REQUEST_TIMEOUT)
        self._sockets.add(socket)
        try:
            with metrics.SOCKETS.track_inprogress():
                await self._greet(socket, admit, *serving)
                await socket.closed()
        finally:
            self._sockets.remove(socket)
        return socket.response

    async def _drop_the_silent(self) -> None:
        """One look at all sockets costs less than a timer for each message."""
        while True:
            await asyncio.sleep(SILENCE_LOOK_SECONDS)
            now = time.monotonic()
            for socket in self._sockets:
                if socket.deadline <= now:
                    socket.hang_up(socket.reason_if_late)

    async def _greet(
        self, socket: PageSocket, admit: Callable[[], bool], gateway: Gateway, rooms: Rooms
    ) -> None:
        hello = await socket.receive(self._limits.hello_seconds, CloseReason.NO_HELLO)
        if not isinstance(hello, Hello):
            if hello:
                socket.hang_up(CloseReason.SIGN_IN_AGAIN)
        elif identity := sign_in(hello.init_data, self._token, time.time()):
            with self._clients.on(socket, identity.id) as client:
                if not client.messages.take(time.monotonic(), SIGNING_IN_WEIGHT):
                    socket.hang_up(CloseReason.TOO_FAST)
                elif not admit():
                    socket.hang_up(CloseReason.FULL)
                else:
                    viewer = Viewer(
                        socket, identity, language(identity.language_code), hello.visible
                    )
                    await self._run_session(viewer, client, hello, gateway, rooms)
        else:
            socket.hang_up(CloseReason.SIGN_IN_AGAIN)

    async def _run_session(
        self, viewer: Viewer, client: Client, hello: Hello, gateway: Gateway, rooms: Rooms
    ) -> None:
        # The oldest go, since dead lines must not keep out the page that replaces them.
        for oldest in client.sockets[:-SOCKETS_A_PERSON]:
            oldest.hang_up(CloseReason.TOO_MANY)
        session = Session(gateway, rooms, self._replays, viewer, client)
        try:
            with rooms.within_call(viewer):
                await session.guarded(partial(session.hold, hello))
        finally:
            self._endings.start(session.end())  # a server may cancel a closed socket's handler
