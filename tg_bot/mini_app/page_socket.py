"""One page's socket, and the limits on it."""

import asyncio
import socket
import time
from contextlib import suppress
from enum import Enum
from math import inf

import orjson
from aiohttp import WSCloseCode, WSMsgType, web

from tg_bot import metrics
from tg_bot.limits import Allowance, Limits
from tg_bot.mini_app.messages import Message, Seen, read_message
from tg_bot.screens.page.frames import Frame

MAX_MESSAGE_BYTES = 8 * 2**10
CLOSING_SECONDS = 0.5
DRAIN_LOOK_SECONDS = 0.05


class CloseReason(Enum):
    """Why we close a socket. Pages know the codes, so they never change."""

    SIGN_IN_AGAIN = 4001, "sign in again"
    TOO_MANY = 4002, "too many sockets"
    NO_HELLO = 4003, "no hello"
    SILENT = 4003, "silent"
    TOO_FAST = 4004, "too fast"
    NOT_UNDERSTOOD = 4005, "not understood"
    TOO_SLOW = 4006, "too slow"
    TOO_BIG = WSCloseCode.MESSAGE_TOO_BIG, "too big"
    RESTARTING = WSCloseCode.SERVICE_RESTART, "restarting"
    TRY_AGAIN = WSCloseCode.TRY_AGAIN_LATER, "try again"
    FULL = WSCloseCode.TRY_AGAIN_LATER, "full"


class PageSocket:
    def __init__(self, request: web.Request, limits: Limits) -> None:
        # Compression would cost 300 KB a socket. aiohttp refuses a size without giving a reason,
        # so its own limit is only a backstop.
        self.response = web.WebSocketResponse(
            timeout=CLOSING_SECONDS,
            autoping=False,
            compress=False,
            max_msg_size=8 * MAX_MESSAGE_BYTES,
        )
        self.close_reason: CloseReason | None = None
        self._limits, self.sent_at = limits, 0.0
        self.allowance = Allowance(limits.socket_messages)  # its person's, once it has signed in
        self._request, self._transport = request, request.transport
        self._unanswered_stamps = self._longest_unread = 0
        self.deadline, self.reason_if_late = inf, CloseReason.SILENT  # of the message it awaits
        self._closing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        await self.response.prepare(self._request)
        if self._transport:
            # Never reached, so a send never waits for its reader.
            self._transport.set_write_buffer_limits(high=2**30)
            with suppress(OSError):
                own = self._transport.get_extra_info("socket")
                own.setsockopt(
                    socket.SOL_SOCKET, socket.SO_SNDBUF, self._limits.kernel_buffer_bytes
                )

    async def receive(self, within: float, or_else: CloseReason) -> Message | None:
        """None once the socket is closed, by either side."""
        self.deadline, self.reason_if_late = time.monotonic() + within, or_else
        try:
            return await self._next_message()
        except ConnectionError:
            self.hang_up(or_else)
            return None
        finally:
            self.deadline = inf

    async def send(self, frame: Frame | bytes) -> None:
        """It returns at once."""
        if self.close_reason or not self._transport or self.response.closed:
            return
        unread = self._transport.get_write_buffer_size()
        if unread > self._limits.unread_bytes + self._longest_unread:
            self.hang_up(CloseReason.TOO_SLOW)
            return
        if not isinstance(frame, bytes):
            self._unanswered_stamps += frame.get("stamp") is not None
            frame = orjson.dumps(frame)
        self._longest_unread = max(len(frame), self._longest_unread if unread else 0)
        self.sent_at = time.monotonic()
        with suppress(ConnectionError):
            await self.response.send_frame(frame, WSMsgType.TEXT)

    async def drained(self) -> None:
        """Until all that was sent has left this process."""
        while self._transport and self._transport.get_write_buffer_size():  # noqa: ASYNC110
            await asyncio.sleep(DRAIN_LOOK_SECONDS)

    def hang_up(self, close_reason: CloseReason) -> None:
        if not (self.close_reason or self.response.closed):
            self.close_reason = close_reason
            metrics.SOCKETS_CLOSED.labels(close_reason.value[1]).inc()
            self._closing = asyncio.create_task(self._close(*close_reason.value))

    async def closed(self) -> None:
        if self._closing:
            await self._closing
        if error := self.response.exception():
            # Or a cycle keeps the socket's buffers until a full collection, and those are rare.
            error.__traceback__ = error.__context__ = error.__cause__ = None

    async def _next_message(self) -> Message | None:
        while not self.close_reason:
            raw = await self.response.receive()
            if raw.type not in (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG):
                return None
            is_text = raw.type is WSMsgType.TEXT
            if is_text and len(raw.data.encode()) > MAX_MESSAGE_BYTES:
                self.hang_up(CloseReason.TOO_BIG)
                return None
            message = read_message(raw.data) if is_text else None
            if not self._admits(message):
                self.hang_up(CloseReason.TOO_FAST)
            elif message and not self.close_reason:
                return message
            elif raw.type is WSMsgType.PING:
                await self.response.pong(raw.data)
            elif raw.type is not WSMsgType.PONG:
                self.hang_up(CloseReason.NOT_UNDERSTOOD)
        return None

    def _admits(self, message: Message | None) -> bool:
        if isinstance(message, Seen) and self._unanswered_stamps:  # we asked for it
            self._unanswered_stamps -= 1
            return True
        return self.allowance.take(time.monotonic(), message.weight if message else 1)

    async def _close(self, code: int, reason: str) -> None:
        await self.response.close(code=code, message=reason.encode(), drain=False)
        if self._transport and self._transport.get_write_buffer_size():
            self._transport.abort()  # closing would wait for a reader that does not read
