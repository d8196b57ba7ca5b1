"""All that is served under MINI_APP_URL: the page's files, and its socket."""

import asyncio
import logging
import time
from dataclasses import dataclass, field
from http import HTTPStatus
from urllib.parse import unquote, urlsplit

from aiohttp import web

from tg_bot import metrics
from tg_bot.allowances import Allowance, Limit
from tg_bot.locales import language
from tg_bot.mini_app.assets import Assets
from tg_bot.mini_app.conversation import Conversation
from tg_bot.mini_app.desk import Desk, Unavailable
from tg_bot.mini_app.line import CLOSING_SECONDS, Farewell, Line
from tg_bot.mini_app.messages import Hello
from tg_bot.mini_app.rooms import Rooms
from tg_bot.mini_app.sign_in import Identity, sign_in
from tg_bot.mini_app.viewer import Viewer
from tg_bot.tasks import Tasks

HELLO_SECONDS = 5
SOCKETS_A_PERSON = 5
REACTIONS = Limit(burst=3, per_second=0.5)

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Guest:
    """One person's sockets, the oldest first."""

    lines: list[Line] = field(default_factory=list)
    reactions: Allowance = field(default_factory=lambda: Allowance(REACTIONS))


class MiniApp:
    """It serves its files from the start, and sockets while `run` runs."""

    def __init__(self, url: str, token: str, in_playground: bool = False) -> None:
        self.path = unquote(urlsplit(url).path).rstrip("/")
        self._token, self._assets = token, Assets(url, in_playground)
        self._office: tuple[Desk, Rooms] | None = None
        self._lines: set[Line] = set()
        self._guests: dict[int, _Guest] = {}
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

    async def serve(self, request: web.Request) -> web.StreamResponse:
        tail = request.path.removeprefix(self.path).removeprefix("/")
        if tail != "socket":
            return await self._assets.serve(request, tail)
        if not (office := self._office):
            raise web.HTTPServiceUnavailable
        line = Line(request)
        try:
            await line.open()
        except ConnectionError:  # the page gave up during the handshake
            return web.Response(status=HTTPStatus.REQUEST_TIMEOUT)
        self._lines.add(line)
        try:
            with metrics.SOCKETS.track_inprogress():
                await self._greet(line, *office)
                await line.closed()
        finally:
            self._lines.remove(line)
        return line.response

    async def _greet(self, line: Line, desk: Desk, rooms: Rooms) -> None:
        hello = await line.receive(HELLO_SECONDS, Farewell.NO_HELLO)
        if not isinstance(hello, Hello):
            if hello:
                line.hang_up(Farewell.SIGN_IN_AGAIN)
        elif identity := sign_in(hello.init_data, self._token, time.time()):
            await self._converse(line, identity, hello, desk, rooms)
        else:
            line.hang_up(Farewell.SIGN_IN_AGAIN)

    async def _converse(
        self, line: Line, identity: Identity, hello: Hello, desk: Desk, rooms: Rooms
    ) -> None:
        guest = self._guests.setdefault(identity.id, _Guest())
        guest.lines.append(line)
        # The oldest go, since dead lines must not keep out the page that replaces them.
        for oldest in guest.lines[:-SOCKETS_A_PERSON]:
            oldest.hang_up(Farewell.TOO_MANY)
        viewer = Viewer(line, identity, language(identity.language), hello.visible)
        conversation = Conversation(desk, rooms, viewer, guest.reactions)
        try:
            await conversation.hold(hello.game)
        except Unavailable:
            line.hang_up(Farewell.TRY_AGAIN)
        except Exception:
            log.exception("could not serve a page")
            line.hang_up(Farewell.TRY_AGAIN)
        finally:
            guest.lines.remove(line)
            if not guest.lines:
                del self._guests[identity.id]
            self._endings.start(conversation.end())  # a server may cancel a closed socket's handler
