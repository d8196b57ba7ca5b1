"""Scripted people who play in the Mini App, each on a socket, and note how long they wait."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any, NamedTuple

import aiohttp

from bench.crowd import Crowd, until
from tg_bot.screens.page.frames import State

BEAT_SECONDS = 4
REMATCH, START = "rematch", "start"
_BEAT = json.dumps({"type": "beat"})
_DEFLATE_BITS = 15  # as browsers offer


class _Move(NamedTuple):
    turn: int
    sent_at: float


class Page:
    state: State

    def __init__(
        self, crowd: Crowd, socket: aiohttp.ClientWebSocketResponse, stirred: asyncio.Event
    ) -> None:
        self._crowd, self.socket, self._stirred = crowd, socket, stirred
        self._ids = count(1)
        self.answers: dict[int, bool] = {}
        self.unseen: list[_Move] = []  # the others' moves
        self.has_state = False

    @property
    def turn(self) -> int:
        return self.state["board"]["turn_number"] if self.state["board"] else 0

    @property
    def can_move(self) -> bool:
        return any(card["targets"] for card in self.state["hand"])

    def offers(self, deed: str) -> bool:
        return any(control["deed"] == deed for control in self.state["controls"])

    async def ask(self, **intent: Any) -> int:
        """Returns the id that its answer will have."""
        id = next(self._ids)
        await self.socket.send_json(
            {"id": id, "game": self.state["game"], "turn": self.turn, **intent}
        )
        return id

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            await self.socket.send_str(_BEAT)

    async def read(self) -> None:
        async for message in self.socket:
            if len(message.data) <= len(_BEAT):  # most frames, and nothing to learn from them
                continue
            arrived_at, frame = time.monotonic(), json.loads(message.data)
            if frame["type"] == "answer":
                self.answers[frame["id"]] = frame["done"]
            elif frame["type"] == "state":
                await self._show(frame, arrived_at)
            self._stirred.set()
        raise ConnectionResetError

    async def _show(self, state: State, arrived_at: float) -> None:
        self.state, self.has_state = state, True
        while self.unseen and (self.turn > self.unseen[0].turn or state["result"]):
            self._crowd.notes.socket_waits.append(arrived_at - self.unseen.pop(0).sent_at)
        if state["stamp"] is not None:
            await self.socket.send_json({"type": "seen", "stamp": state["stamp"]})


class Table:
    """The pages of one game's people."""

    def __init__(self, crowd: Crowd, tasks: asyncio.TaskGroup) -> None:
        self._crowd, self._group = crowd, tasks
        self._stirred = asyncio.Event()
        self.pages: list[Page] = []
        self.tasks: list[asyncio.Task[None]] = []
        self.moves = 0
        self.is_broken = False  # a socket was closed. A script does not come back

    async def open(self, session: aiohttp.ClientSession, url: str, init_data: str) -> None:
        socket = await session.ws_connect(f"{url}/socket", compress=_DEFLATE_BITS)
        hello = {"type": "hello", "init_data": init_data, "game": None, "visible": True}
        await socket.send_json(hello)
        page = Page(self._crowd, socket, self._stirred)
        self.pages.append(page)
        self._keep(page.read)
        self._keep(page.beat)
        await until(self._stirred, lambda: page.has_state or self.is_broken)
        if self.is_broken or not page.state["game"]:
            raise RuntimeError(f"a page got no game; its socket's code is {socket.close_code}")

    def play_for_ever(self, seconds_a_move: float, after: float) -> None:
        async def play() -> None:
            await asyncio.sleep(after)
            while True:
                await self.step()
                await asyncio.sleep(seconds_a_move * self._crowd.random.uniform(0.8, 1.2))

        self._keep(play)

    async def step(self) -> None:
        """A move, or after an ending the rematch and its start."""
        page = await self._page_that(lambda page: page.can_move or page.offers(REMATCH))
        if page.can_move:
            await self._move(page)
            return
        await self._is_done(page, type="deed", deed=REMATCH)
        page = await self._page_that(lambda page: page.offers(START))
        if await self._is_done(page, type="deed", deed=START):
            self._crowd.notes.rematches += 1
            await until(self._stirred, lambda: not any(page.state["result"] for page in self.pages))

    async def _move(self, page: Page) -> None:
        random, others = self._crowd.random, [other for other in self.pages if other is not page]
        card = random.choice([card for card in page.state["hand"] if card["targets"]])
        target = random.choice(card["targets"])["seat"]
        move = _Move(page.turn, time.monotonic())
        for other in others:
            other.unseen.append(move)
        if await self._is_done(page, type="move", card=card["card"], target=target):
            self.moves += 1
            self._crowd.notes.moves += 1
            await until(self._stirred, lambda: page.turn > move.turn or page.state["result"])
            await until(self._stirred, lambda: not any(other.unseen for other in others))
        for other in others:
            other.unseen.clear()

    async def _is_done(self, page: Page, **intent: Any) -> bool:
        id = await page.ask(**intent)
        await until(self._stirred, lambda: id in page.answers)
        is_done = page.answers.pop(id)
        self._crowd.notes.refusals += not is_done
        return is_done

    async def _page_that(self, fits: Callable[[Page], bool]) -> Page:
        return await until(self._stirred, lambda: next(filter(fits, self.pages), None))

    def _keep(self, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await work()
            except ConnectionError:
                self.is_broken = True
                self._stirred.set()

        self.tasks.append(self._group.create_task(run()))
