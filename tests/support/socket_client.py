"""The page's side of the Mini App's socket, for the tests' pages, chaos and the benchmark."""

import asyncio
import json
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from itertools import count
from typing import Any

from aiohttp import ClientWebSocketResponse, WSMessage, WSMsgType

BEAT_SECONDS = 4

Json = dict[str, Any]


class SocketClient(ABC):
    """Knows the protocol and the newest state. A subclass keeps what it needs of each frame."""

    socket: ClientWebSocketResponse

    def __init__(self) -> None:
        self.state: Any = None
        self.attentive = True  # it confirms each state that it is shown
        self.changed = asyncio.Event()
        self._ids = count(1)

    @property
    def turn(self) -> int:
        return int(self.state["board"]["turn_number"]) if self.state["board"] else 0

    @property
    def moves(self) -> list[tuple[str, int]]:
        return [(c["card"], target["seat"]) for c in self.state["hand"] for target in c["targets"]]

    @property
    def deeds(self) -> dict[str, str]:
        """The place of each action that is on offer, by its wire name."""
        return {control["deed"]: control["place"] for control in self.state["controls"]}

    def claim(self, **fields: Any) -> Json:
        """The fields of a move or an action about what is shown, with a new id for its answer."""
        return {"id": next(self._ids), "game": self.state["game"], "turn": self.turn} | fields

    async def send(self, kind: str, **fields: Any) -> None:
        await self.socket.send_json({"type": kind, **fields})

    async def hello(self, init_data: str, game: str | None = None, visible: bool = True) -> None:
        await self.send("hello", init_data=init_data, game=game, visible=visible)

    async def keep_beating(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            await self.send("beat")

    async def read(self) -> WSMessage:
        """Take frames until the socket closes, and return the message that ended it."""
        while (message := await self.receive()).type is WSMsgType.TEXT:
            arrived_at, frame = time.monotonic(), json.loads(message.data)
            if frame["type"] == "state":
                if self.attentive and frame["stamp"] is not None:
                    with suppress(ConnectionError):  # the next read finds it closed
                        await self.send("seen", stamp=frame["stamp"])
                self.state = frame
            self.note(frame, message.data, arrived_at)
            self.changed.set()
        return message

    async def receive(self) -> WSMessage:
        return await self.socket.receive()

    @abstractmethod
    def note(self, frame: Json, text: str, arrived_at: float) -> None:
        """Called for each frame, once `state` is up to date."""
