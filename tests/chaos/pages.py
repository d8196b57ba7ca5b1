"""The Mini App's page without its screen: a socket that comes back, and a record of its traffic."""

import asyncio
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from aiohttp import ClientError, WSMsgType

from tests.chaos.journal import Span
from tests.support.socket_client import SocketClient
from tg_bot.tasks import cancel

# With no answer to two beats, the replica is taken for dead.
GIVE_UP_SECONDS = 9
# Scripted people are quicker than real ones, and must still keep within a person's limit.
BURST, PER_SECOND = 24, 8
WEIGHTS = {"seen": 0, "hello": 5, "open": 3, "press": 3, "games": 3, "replay": 10}


@dataclass(eq=False, slots=True)
class Connection:
    span: Span = field(default_factory=Span)
    closed_with: int | None = None  # by the bot
    outbox: asyncio.Queue = field(default_factory=asyncio.Queue)


@dataclass(frozen=True, eq=False, slots=True)
class Arrival:
    at: float
    socket: Connection
    packed: bytes  # a run keeps a hundred thousand

    @property
    def text(self):
        return zlib.decompress(self.packed).decode()


@dataclass(eq=False, slots=True)
class Request:
    """A move or an action."""

    at: float
    socket: Connection
    message: dict
    made_on: Arrival
    done: bool | None = None
    words: str | None = None
    answered_at: float = inf


class Page(SocketClient):
    def __init__(self, fleet, journal, random, person, code, init_data):
        super().__init__()
        self._fleet, self._journal, self._random = fleet, journal, random
        self.person, self.code, self.init_data = person, code, init_data
        self.sockets, self.arrivals, self.requests = [], [], []
        self.showings = []
        """When each state was put on a visible screen, as it came or later."""
        self.games_shown, self.ended = {}, {}
        """By code: when each game first came, and when its result was last on screen."""
        self.pressed = []
        """The frames that answered its presses."""
        self.allowance_used_until = 0
        self.is_open, self.has_a_seat = True, False
        self._connection = self.state_arrival = None

    @property
    def is_watched(self):
        """A hidden page is not attentive, and each new socket begins with no state."""
        return self.is_open and self.attentive and self.state is not None

    @property
    def seconds_to_rest(self):
        return self.allowance_used_until - BURST / PER_SECOND - time.monotonic()

    async def run(self):
        while self.is_open:
            with suppress(ClientError, OSError, TimeoutError):
                if socket := await self._fleet.connect(self._random):
                    async with socket:
                        await self._use(socket)
            await asyncio.sleep(max(self._random.uniform(0.1, 0.5), self.seconds_to_rest))

    # What a person does

    def set_visible(self, is_visible):
        self.attentive = is_visible
        self.queue("visible", visible=is_visible)
        if self.is_watched and self.state["stamp"] is not None:
            self.queue("seen", stamp=self.state["stamp"])
        self._show()

    def open(self, code):
        self.code = code
        self.queue("open", game=code)

    def disconnect(self):
        if self._connection:
            self._connection.outbox.put_nowait(None)
        self.state = None

    def close(self):
        self.disconnect()
        self.go_silent()

    def go_silent(self):
        """As on a phone in a tunnel: the bot is told nothing."""
        self.is_open = False
        self.changed.set()

    def ask(self, kind, **fields):
        claim = self.claim(game=self.code, **fields)
        message = {"type": kind, **claim}
        request = Request(time.monotonic(), self._connection, message, self.state_arrival)
        self.requests.append(request)
        self.queue(kind, **claim)
        return request

    def queue(self, kind, **fields):
        """What has no socket to go by is dropped, so nothing is ever sent again."""
        if self.is_open and self._connection:
            cost = WEIGHTS.get(kind, 1) / PER_SECOND
            self.allowance_used_until = max(self.allowance_used_until, time.monotonic()) + cost
            self._connection.outbox.put_nowait({"type": kind, **fields})

    # The socket

    async def send(self, kind, **fields):
        self.queue(kind, **fields)

    async def receive(self):
        """A page that has gone silent answers no ping, and waits for the bot to give up."""
        while True:
            message = await self.socket.receive(GIVE_UP_SECONDS if self.is_open else None)
            if message.type is not WSMsgType.PING:
                return message
            if self.is_open:
                await self.socket.pong(message.data)

    def note(self, frame, text, arrived_at):
        connection = self.sockets[-1]
        arrival = Arrival(arrived_at, connection, zlib.compress(text.encode(), 1))
        self.arrivals.append(arrival)
        if frame["type"] == "answer":
            request = self.requests[frame["id"] - 1]
            if request.done is not None or request.socket is not connection:
                self._journal.problems.append(f"an answer came twice or astray: {text}")
            request.done, request.words = frame["done"], frame["words"]
            request.answered_at = arrival.at
        elif frame["type"] in ("leaflet", "pressed"):
            self.pressed.append(frame)
        elif frame["type"] == "state" and self._connection:
            self.state_arrival, self.code = arrival, frame["game"] or self.code
            self.games_shown.setdefault(frame["game"], arrival.at)
            self.has_a_seat = frame["seat"] is not None
            self._show()
        elif frame["type"] == "state":
            self.state = None  # it came while the socket was being closed

    async def _use(self, socket):
        if not self.is_open:
            return
        self._journal.counts["reconnects" if self.sockets else "pages opened"] += 1
        self.sockets.append(connection := Connection())
        self.socket, self._connection = socket, connection
        await self.hello(self.init_data, self.code, visible=self.attentive)
        tasks = [asyncio.create_task(job) for job in (self._write(connection), self.keep_beating())]
        try:
            last = await self.read()
            connection.closed_with = last.data if last.type is WSMsgType.CLOSE else None
        except TimeoutError:
            if not self.is_open:  # it fell silent meanwhile, and a goodbye would tell the bot
                await asyncio.sleep(GIVE_UP_SECONDS)
        finally:
            connection.span.end = time.monotonic()
            self._connection = self.state = None
            self.changed.set()
            await cancel(*tasks)

    async def _write(self, connection):
        with suppress(ClientError, OSError):
            while message := await connection.outbox.get():
                await self.socket.send_json(message)
            self._connection = self.state = None
            await self.socket.close()

    def _show(self):
        if self.is_watched:
            self.showings.append((time.monotonic(), self.state_arrival))
            if self.state["result"]:
                self.ended[self.state["game"]] = time.monotonic()
            self.changed.set()
