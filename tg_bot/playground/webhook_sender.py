"""Delivery of updates to the bot's webhook."""

import asyncio
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

import aiohttp
from yarl import URL

from .update_queue import Update, UpdateQueue

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
LOOPBACK_HOSTS = frozenset({"127.0.0.1", "::1", "localhost"})
# Telegram retries at once, and then after pauses that double up to something in this range.
FIRST_PAUSE, LONGEST_PAUSES = 2, (60, 120)
ANSWER_TIMEOUT = 60
LOOK_AHEAD = 200
MAX_CONNECTIONS = 40


@dataclass(frozen=True, slots=True)
class Registration:
    url: str
    secret: str | None


@dataclass(frozen=True, slots=True)
class _Failure:
    error: str
    retry_after: int = 0


_TIMED_OUT = _Failure("Read timeout expired")


class Webhook:
    """Posts each update until it gets a 2xx: lanes side by side, and each lane in order."""

    def __init__(self, queue: UpdateQueue, on_delivery: Callable[[], None]) -> None:
        self.registration: Registration | None = None
        self.last_error: str | None = None
        self.last_error_date: int | None = None
        self.first_pause: float = FIRST_PAUSE
        self.is_cut_off = False
        """Posts get no answer and no error, until they time out."""
        self.forward_to: str | None = None
        """A loopback URL that gets the posts instead, as it would behind a reverse proxy."""
        self._queue = queue
        self._on_delivery = on_delivery
        self._tasks: list[asyncio.Task[None]] = []

    def register(self, registration: Registration | None) -> None:
        if registration == self.registration:
            return
        self.registration, self.last_error, self.last_error_date = registration, None, None
        self._tasks = [task for task in self._tasks if task.cancel()]
        if registration:
            self._tasks.append(asyncio.create_task(self._dispatch(registration)))

    async def close(self) -> None:
        self.register(None)
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _dispatch(self, registration: Registration) -> None:
        busy_lanes: set[object] = set()

        async def deliver(update: Update) -> None:
            await self._post_until_taken(session, registration, update)
            self._queue.remove(update)
            busy_lanes.remove(update.lane)
            self._queue.stirred.set()
            self._on_delivery()

        async with (
            aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=MAX_CONNECTIONS),
                headers={SECRET_HEADER: registration.secret} if registration.secret else {},
                timeout=aiohttp.ClientTimeout(total=ANSWER_TIMEOUT),
            ) as session,
            asyncio.TaskGroup() as deliveries,
        ):
            while True:
                self._queue.stirred.clear()
                for update in self._queue.peek(LOOK_AHEAD):
                    if update.lane not in busy_lanes:
                        busy_lanes.add(update.lane)
                        deliveries.create_task(deliver(update))
                await self._queue.stirred.wait()

    async def _post_until_taken(
        self, session: aiohttp.ClientSession, registration: Registration, update: Update
    ) -> None:
        pause = 0.0
        while self._queue.is_deliverable(update):
            if self.is_cut_off:
                await asyncio.sleep(ANSWER_TIMEOUT)
                failure: _Failure | None = _TIMED_OUT
            else:
                failure = await _post(session, self.forward_to or registration.url, update)
            if failure is None:
                return
            self.last_error, self.last_error_date = failure.error, int(time.time())
            await asyncio.sleep(failure.retry_after or pause)
            if not failure.retry_after:
                pause = min(2 * pause or self.first_pause, random.uniform(*LONGEST_PAUSES))


async def _post(session: aiohttp.ClientSession, url: str, update: Update) -> _Failure | None:
    """Post once, and say what went wrong if anything did."""
    if URL(url).host not in LOOPBACK_HOSTS:
        return _Failure("The stand-in delivers to loopback addresses only")
    try:
        async with session.post(url, json=update.body, allow_redirects=False) as response:
            await response.read()
    except TimeoutError:
        return _TIMED_OUT
    except aiohttp.ClientError:
        return _Failure("Connection refused")
    if 200 <= response.status < 300:
        return None
    retry_after = response.headers.get("Retry-After", "")
    return _Failure(
        f"Wrong response from the webhook: {response.status} {response.reason}",
        int(retry_after) if retry_after.isdecimal() else 0,
    )
