"""One bot's part of a Redis, and the Lua scripts that change it atomically."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from hashlib import sha1
from importlib.resources import files
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, RedisError

from tg_bot.limits import LIMITS, Limits
from tg_bot.store.formats import Recent

MAX_CONNECTIONS = 32

_INCLUDE = re.compile(r"^-- include (\w+)$", re.MULTILINE)
# What it takes to open a store and finish a restore that was cut short.
_UNGUARDED = ("census", "restore")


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
        self._connections = asyncio.Semaphore(MAX_CONNECTIONS)

    async def command(self, *words: str | float) -> Any:
        async with self._connections:
            try:
                return await self.redis.execute_command(*words)  # type: ignore[no-untyped-call]
            except (RedisError, OSError) as error:
                raise StoreAway(str(error) or type(error).__name__) from error

    @asynccontextmanager
    async def own_connection(self) -> AsyncIterator[AbstractConnection]:
        """For a subscription. Its errors become `StoreAway`."""
        connection = self.redis.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        try:
            # Only this asks the sentinels. A first command would go to the library's default host.
            await connection.connect()
            yield connection
        except (RedisError, OSError) as error:
            raise StoreAway(str(error) or type(error).__name__) from error
        finally:
            await connection.disconnect(nowait=True)

    async def run(self, script: str, **request: object) -> Any:
        """Run `scripts/<script>.lua`, which finds the keywords in its `request` table."""
        source, digest = _script(script)
        arguments = (0, self.prefix, json.dumps(request, ensure_ascii=False))
        try:
            return await self.command("EVALSHA", digest, *arguments)
        except StoreAway as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        return await self.command("EVAL", source, *arguments)


def named(reply: list[Any]) -> dict[str, Any]:
    """The fields that a script has returned through its own `named`."""
    return dict(zip(reply[::2], reply[1::2], strict=True))


@cache
def _script(name: str) -> tuple[str, str]:
    """Redis has no `require`, so a line `-- include outbox` is replaced by that file."""
    guard = "" if name in _UNGUARDED else _lua("guard")
    script = _INCLUDE.sub(lambda line: _lua(line[1]), _lua(name))
    source = "\n".join((_lua("prelude"), guard, script))
    return source, sha1(source.encode()).hexdigest()


def _lua(name: str) -> str:
    return (files(__package__) / "scripts" / f"{name}.lua").read_text("utf-8")
