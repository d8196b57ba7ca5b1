"""One bot's part of a Redis, and the Lua scripts that change it atomically."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from importlib.resources import files
from typing import Any

import orjson
from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from tg_bot.limits import LIMITS, Limits
from tg_bot.store.recent import Recent

MAX_CONNECTIONS = 32

_INCLUDE = re.compile(r"^-- include (\w+)$", re.MULTILINE)
# What it takes to open a store and finish a restore that was cut short.
_UNGUARDED = ("status", "restore")


class StoreAway(Exception):
    """Redis is unreachable or refuses the command. A write may or may not have happened."""


class Store:
    def __init__(self, redis: Redis, bot_id: int, limits: Limits = LIMITS) -> None:
        self.redis, self.limits = redis, limits
        self.prefix = f"zombie:{bot_id}:"
        # A commit here wakes this process's loops. They also look twice a second for the others'.
        self.has_outgoing = asyncio.Event()
        self.has_timers = asyncio.Event()
        self.next_timer = 0.0  # when the timer loop will look anyway, on the deadline clock
        self.intake_is_level = asyncio.Event()  # clear while polls come back full
        self.intake_is_level.set()
        self.recent = Recent()
        self._script = cache(lambda name: redis.register_script(_source(name)))
        self._connections = asyncio.Semaphore(MAX_CONNECTIONS)

    async def command(self, *words: str | float) -> Any:
        async with self._connections:
            with _as_store_away():
                return await self.redis.execute_command(*words)  # type: ignore[no-untyped-call]

    async def call(self, command: str, key: str, *words: str | float) -> Any:
        """A command on one of our keys, which is named without the prefix, as in the scripts."""
        return await self.command(command, self.prefix + key, *words)

    async def first(self, key: str, most: int, command: str = "ZRANGE") -> dict[int, float]:
        """The head of a sorted set of people, with their scores."""
        words = await self.call(command, key, 0, most - 1, "WITHSCORES")
        return dict(zip(map(int, words[::2]), map(float, words[1::2]), strict=True))

    async def scan(self, *command: str, match: str = "*", count: int = 1000) -> AsyncIterator[Any]:
        """The pages of a SCAN or an SSCAN."""
        cursor = None
        while cursor != 0:
            cursor, page = await self.command(*command, cursor or 0, "MATCH", match, "COUNT", count)
            yield page

    @asynccontextmanager
    async def own_connection(self) -> AsyncIterator[AbstractConnection]:
        """For a subscription. Its errors become `StoreAway`."""
        connection = self.redis.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        try:
            with _as_store_away():
                # Only this asks the sentinels. A first command would go to the default host.
                await connection.connect()
                yield connection
        finally:
            await connection.disconnect(nowait=True)

    async def run(self, script: str, /, *texts: bytes, **request: object) -> Any:
        """Run `scripts/<script>.lua`, which finds the keywords in its `request` table.

        `texts` reach it as they are, from `ARGV[3]` on.
        """
        arguments = [self.prefix.encode(), orjson.dumps(request), *texts]
        async with self._connections:
            with _as_store_away():
                return await self._script(script)(args=arguments)


def named(reply: list[Any]) -> dict[str, Any]:
    """The fields that a script has returned through its own `named`."""
    return dict(zip(reply[::2], reply[1::2], strict=True))


@contextmanager
def _as_store_away() -> Iterator[None]:
    try:
        yield
    except (RedisError, OSError) as error:
        raise StoreAway(str(error) or type(error).__name__) from error


def _source(name: str) -> str:
    """Redis has no `require`, so a line `-- include outbox` is replaced by that file."""
    guard = "" if name in _UNGUARDED else _lua("guard")
    script = _INCLUDE.sub(lambda line: _lua(line[1]), _lua(name))
    return "\n".join((_lua("prelude"), guard, script))


def _lua(name: str) -> str:
    return (files(__package__) / "scripts" / f"{name}.lua").read_text("utf-8")
