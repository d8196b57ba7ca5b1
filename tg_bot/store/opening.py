"""Opening the store at start, with a plain line for whatever is wrong."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from redis.exceptions import AuthenticationError, BusyLoadingError

from tg_bot.problems import CannotRun
from tg_bot.store.address import client_for, without_password
from tg_bot.store.census import server_info
from tg_bot.store.connection import Store, StoreAway
from tg_bot.store.private_server import private_redis

OLDEST_REDIS = (6, 2)


@asynccontextmanager
async def open_store(
    url: str | None, data_dir: Path, bot_id: int, timeout: float = 5
) -> AsyncIterator[Store]:
    async with AsyncExitStack() as stack:
        url = url or await stack.enter_async_context(private_redis(data_dir))
        try:
            client = client_for(url, timeout)
        except ValueError:
            raise CannotRun(
                "REDIS_URL is not valid. It must look like redis://:password@host:6379/0 "
                "or redis+sentinel://host:26379,host:26379/name."
            ) from None
        stack.push_async_callback(client.connection_pool.disconnect)
        store = Store(client, bot_id)
        await _check(store, without_password(url))
        yield store


async def _check(store: Store, where: str) -> None:
    while True:
        try:
            await store.command("PING")
            version = str((await server_info(store)).get("redis_version", "7.0"))
            break
        except StoreAway as error:
            if isinstance(error.__cause__, AuthenticationError):
                raise CannotRun(
                    f"Redis at {where} refuses the password. Check the one in REDIS_URL."
                ) from None
            if not isinstance(error.__cause__, BusyLoadingError):
                cause = str(error).partition(" : ")[0].splitlines()[0].rstrip(".")
                raise CannotRun(
                    f"Redis at {where} is unreachable ({cause}). "
                    "Start it, correct REDIS_URL, or unset it to use a private Redis."
                ) from None
        await asyncio.sleep(0.2)
    if tuple(map(int, version.split(".")[:2])) < OLDEST_REDIS:
        raise CannotRun(f"Redis {version} is too old. Install Redis 6.2 or later, or Valkey.")
