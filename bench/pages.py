"""Scripted people who play in the Mini App, each on a socket, and note how long they wait."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import cycle
from typing import Any, NamedTuple

import aiohttp

from bench.crowd import Crowd, until
from bench.games_under_way import Stored
from tests.support.socket_client import Json, SocketClient
from tg_bot.tasks import cancel

REMATCH, START = "rematch", "start"
_BEAT_LENGTH = len('{"type": "beat"}')
_DEFLATE_BITS = 15  # as browsers offer


class _Move(NamedTuple):
    turn: int
    sent_at: float


class Page(SocketClient):
    """Notes how long the others' moves take to reach it."""

    def __init__(
        self, crowd: Crowd, socket: aiohttp.ClientWebSocketResponse, changed: asyncio.Event
    ) -> None:
        super().__init__()
        self._crowd, self.socket, self.changed = crowd, socket, changed
        self.answers: dict[int, bool] = {}
        self.unseen: list[_Move] = []  # the others' moves
        self.is_read = True  # or else its frames are taken and dropped

    async def keep_reading(self) -> None:
        await self.read()
        raise ConnectionResetError

    async def receive(self) -> aiohttp.WSMessage:
        """Most frames are beats, and parsing them would take CPU from the bot."""
        while True:
            message = await super().receive()
            if message.type is not aiohttp.WSMsgType.TEXT:
                return message
            if self.is_read and len(message.data) > _BEAT_LENGTH:
                return message

    def note(self, frame: Json, text: str, arrived_at: float) -> None:
        if frame["type"] == "answer":
            self.answers[frame["id"]] = frame["done"]
        elif frame["type"] == "state":
            while self.unseen and (self.turn > self.unseen[0].turn or frame["result"]):
                self._crowd.notes.socket_waits.append(arrived_at - self.unseen.pop(0).sent_at)


class GamePages:
    """The pages of one game's people."""

    def __init__(self, crowd: Crowd, tasks: asyncio.TaskGroup) -> None:
        self._crowd, self._group = crowd, tasks
        self._changed = asyncio.Event()
        self.pages: list[Page] = []
        self.tasks: list[asyncio.Task[None]] = []
        self.moves = 0
        self.is_broken = False  # a socket was closed. A script does not come back

    async def open(
        self, session: aiohttp.ClientSession, url: str, init_data: str, game: str | None = None
    ) -> None:
        socket = await session.ws_connect(f"{url}/socket", compress=_DEFLATE_BITS)
        page = Page(self._crowd, socket, self._changed)
        await page.hello(init_data, game)
        self.pages.append(page)
        self._keep(page.keep_reading)
        self._keep(page.keep_beating)
        await until(self._changed, lambda: page.state or self.is_broken)
        if self.is_broken or not page.state["game"]:
            raise RuntimeError(f"a page got no game; its socket's code is {socket.close_code}")

    async def close(self) -> None:
        await cancel(*self.tasks)
        await asyncio.gather(*(page.socket.close() for page in self.pages))

    def play_for_ever(self, seconds_a_move: float, after: float) -> None:
        async def play() -> None:
            await asyncio.sleep(after)
            while True:
                await self.step()
                await asyncio.sleep(seconds_a_move * self._crowd.random.uniform(0.8, 1.2))

        self._keep(play)

    async def step(self) -> None:
        """A move, or after an ending the rematch and its start."""
        page = await self._page_that(lambda page: page.moves or REMATCH in page.deeds)
        if page.moves:
            await self._move(page)
            return
        await self._is_done(page, "deed", deed=REMATCH)
        page = await self._page_that(lambda page: START in page.deeds)
        if await self._is_done(page, "deed", deed=START):
            self._crowd.notes.rematches += 1
            await until(self._changed, lambda: not any(page.state["result"] for page in self.pages))

    async def _move(self, page: Page) -> None:
        random, others = self._crowd.random, [other for other in self.pages if other is not page]
        card = random.choice([card for card in page.state["hand"] if card["targets"]])
        target = random.choice(card["targets"])["seat"]
        move = _Move(page.turn, time.monotonic())
        for other in others:
            other.unseen.append(move)
        if await self._is_done(page, "move", card=card["card"], target=target):
            self.moves += 1
            self._crowd.notes.moves += 1
            await until(self._changed, lambda: page.turn > move.turn or page.state["result"])
            await until(self._changed, lambda: not any(other.unseen for other in others))
        for other in others:
            other.unseen.clear()

    async def _is_done(self, page: Page, kind: str, **fields: Any) -> bool:
        claim = page.claim(**fields)
        await page.send(kind, **claim)
        await until(self._changed, lambda: claim["id"] in page.answers)
        is_done = page.answers.pop(claim["id"])
        self._crowd.notes.refusals += not is_done
        return is_done

    async def _page_that(self, fits: Callable[[Page], object]) -> Page:
        return await until(self._changed, lambda: next(filter(fits, self.pages), None))

    def _keep(self, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await work()
            except ConnectionError:
                self.is_broken = True
                self._changed.set()

        self.tasks.append(self._group.create_task(run()))


@asynccontextmanager
async def seated(
    crowd: Crowd, urls: Sequence[str], games: list[Stored]
) -> AsyncIterator[list[GamePages]]:
    """Every person has a page open, which shows their game. The replicas take them in turn."""
    connector, url = aiohttp.TCPConnector(limit=0), cycle(urls)
    async with aiohttp.ClientSession(connector=connector) as session, asyncio.TaskGroup() as tasks:
        opened = [GamePages(crowd, tasks) for _ in games]
        for one, game in zip(opened, games, strict=True):
            for person in game.people:
                await one.open(session, next(url), crowd.tg.init_data(person))
        yield opened
        await asyncio.gather(*(one.close() for one in opened))
