"""Delivery of updates to the bot's webhook."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

import aiohttp
from yarl import URL

from .updates import Update, UpdateQueue

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
LOOPBACK_HOSTS = frozenset({"127.0.0.1", "::1", "localhost"})
# Far shorter than Telegram's own pauses, so that tests of a retry are quick.
FIRST_RETRY, LONGEST_RETRY = 0.05, 1.0
ANSWER_TIMEOUT = 10
LOOK_AHEAD = 200


@dataclass(frozen=True, slots=True)
class Registration:
    url: str
    secret: str | None
    max_connections: int


class Webhook:
    """Posts each update until it gets a 2xx: chats side by side, and each chat in order."""

    def __init__(self, queue: UpdateQueue, on_delivery: Callable[[], None]) -> None:
        self.registration: Registration | None = None
        self.last_error: str | None = None
        self.forward_to: str | None = None
        """A loopback URL that gets the posts instead, as it would behind a reverse proxy."""
        self._queue = queue
        self._on_delivery = on_delivery
        self._tasks: list[asyncio.Task[None]] = []

    def register(self, registration: Registration | None) -> None:
        if registration == self.registration:
            return
        self.registration, self.last_error = registration, None
        self._tasks = [task for task in self._tasks if task.cancel()]
        if registration:
            self._tasks.append(asyncio.create_task(self._dispatch(registration)))

    async def close(self) -> None:
        self.register(None)
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _dispatch(self, registration: Registration) -> None:
        busy_chats: set[int | None] = set()

        async def deliver(update: Update) -> None:
            await self._post_until_taken(session, registration, update)
            self._queue.remove(update)
            busy_chats.remove(update.chat_id)
            self._queue.stirred.set()
            self._on_delivery()

        async with (
            aiohttp.ClientSession(
                headers={SECRET_HEADER: registration.secret} if registration.secret else {},
                timeout=aiohttp.ClientTimeout(total=ANSWER_TIMEOUT),
            ) as session,
            asyncio.TaskGroup() as deliveries,
        ):
            while True:
                self._queue.stirred.clear()
                for update in self._queue.peek(LOOK_AHEAD):
                    has_room = len(busy_chats) < registration.max_connections
                    if has_room and update.chat_id not in busy_chats:
                        busy_chats.add(update.chat_id)
                        deliveries.create_task(deliver(update))
                await self._queue.stirred.wait()

    async def _post_until_taken(
        self, session: aiohttp.ClientSession, registration: Registration, update: Update
    ) -> None:
        pause = FIRST_RETRY
        while self._queue.is_deliverable(update):
            error = await _post(session, self.forward_to or registration.url, update)
            if error is None:
                return
            self.last_error = error
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_RETRY)


async def _post(session: aiohttp.ClientSession, url: str, update: Update) -> str | None:
    """Post once, and say what went wrong if anything did."""
    if URL(url).host not in LOOPBACK_HOSTS:
        return "The stand-in delivers to loopback addresses only"
    try:
        async with session.post(url, json=update.body, allow_redirects=False) as response:
            await response.read()
    except TimeoutError:
        return "Read timeout expired"
    except aiohttp.ClientError:
        return "Connection refused"
    if 200 <= response.status < 300:
        return None
    return f"Wrong response from the webhook: {response.status} {response.reason}"
