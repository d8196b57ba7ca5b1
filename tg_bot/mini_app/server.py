"""All that is served under MINI_APP_URL: the page's files, and its socket."""

import asyncio
import logging
import time
from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from aiohttp import hdrs, web

from tg_bot import metrics
from tg_bot.locales import language
from tg_bot.mini_app.assets import Assets
from tg_bot.mini_app.clients import Guest, Guests
from tg_bot.mini_app.gateway import Desk, Unavailable
from tg_bot.mini_app.messages import Hello
from tg_bot.mini_app.page_socket import CLOSING_SECONDS, Farewell, Line
from tg_bot.mini_app.replays import Replays
from tg_bot.mini_app.rooms import Rooms
from tg_bot.mini_app.session import Conversation
from tg_bot.mini_app.sign_in import sign_in
from tg_bot.mini_app.viewer import Viewer
from tg_bot.tasks import Tasks

HELLO_SECONDS = 5
SOCKETS_A_PERSON = 5
SIGNING_IN_WEIGHT = 5  # as how many of a person's messages it counts

log = logging.getLogger(__name__)


class MiniApp:
    """It serves its files from the start, and sockets while `run` runs."""

    def __init__(self, url: str, token: str, in_playground: bool = False) -> None:
        self.path = unquote(urlsplit(url).path).rstrip("/")
        self._token, self._assets = token, Assets(url, in_playground)
        self._office: tuple[Desk, Rooms] | None = None
        self._lines: set[Line] = set()
        self._guests, self._replays = Guests(), Replays()
        self._endings = Tasks()

    async def run(self, desk: Desk) -> None:
        rooms = Rooms(desk)
        self._office = desk, rooms
        try:
            await rooms.run()
        finally:
            self._office = None

    async def close(self) -> None:
        """Pages are told to come back, which takes them to another replica or to our restart."""
        office, self._office = self._office, None
        for line in self._lines:
            line.hang_up(Farewell.RESTARTING)
        await asyncio.gather(*(line.closed() for line in self._lines))
        await self._endings.finish(CLOSING_SECONDS)
        if office:
            await office[1].tasks.finish(0)

    async def serve(
        self, request: web.Request, admit: Callable[[], bool] = lambda: True
    ) -> web.StreamResponse:
        """`admit` is called when a socket has signed in, and says whether there is room for it."""
        tail = request.path.removeprefix(self.path).removeprefix("/")
        if tail != "socket":
            return await self._assets.serve(request, tail)
        if not (office := self._office):
            raise web.HTTPServiceUnavailable
        if hdrs.SEC_WEBSOCKET_PROTOCOL in request.headers:  # aiohttp would log each
            raise web.HTTPBadRequest(text="This socket has no subprotocol.")
        line = Line(request)
        try:
            await line.open()
        except ConnectionError:  # the page gave up during the handshake
            return web.Response(status=HTTPStatus.REQUEST_TIMEOUT)
        self._lines.add(line)
        try:
            with metrics.SOCKETS.track_inprogress():
                await self._greet(line, admit, *office)
                await line.closed()
        finally:
            self._lines.remove(line)
        return line.response

    async def _greet(self, line: Line, admit: Callable[[], bool], desk: Desk, rooms: Rooms) -> None:
        hello = await line.receive(HELLO_SECONDS, Farewell.NO_HELLO)
        if not isinstance(hello, Hello):
            if hello:
                line.hang_up(Farewell.SIGN_IN_AGAIN)
        elif identity := sign_in(hello.init_data, self._token, time.time()):
            with self._guests.on(line, identity.id) as guest:
                if not guest.messages.take(time.monotonic(), SIGNING_IN_WEIGHT):
                    line.hang_up(Farewell.TOO_FAST)
                elif not admit():
                    line.hang_up(Farewell.FULL)
                else:
                    viewer = Viewer(line, identity, language(identity.language), hello.visible)
                    await self._converse(viewer, guest, hello.game, desk, rooms)
        else:
            line.hang_up(Farewell.SIGN_IN_AGAIN)

    async def _converse(
        self, viewer: Viewer, guest: Guest, code: str | None, desk: Desk, rooms: Rooms
    ) -> None:
        # The oldest go, since dead lines must not keep out the page that replaces them.
        for oldest in guest.lines[:-SOCKETS_A_PERSON]:
            oldest.hang_up(Farewell.TOO_MANY)
        conversation = Conversation(desk, rooms, self._replays, viewer, guest)
        try:
            await conversation.hold(code)
        except Unavailable:
            viewer.line.hang_up(Farewell.TRY_AGAIN)
        except Exception:
            log.exception("could not serve a page")
            viewer.line.hang_up(Farewell.TRY_AGAIN)
        finally:
            self._endings.start(conversation.end())  # a server may cancel a closed socket's handler
