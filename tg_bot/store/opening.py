"""Opening the store at start, with a plain line for whatever is wrong."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from redis.asyncio.sentinel import MasterNotFoundError
from redis.exceptions import AuthenticationError, BusyLoadingError, ResponseError

from tg_bot.problems import CannotRun
from tg_bot.store.address import client_for, disconnect, without_password
from tg_bot.store.census import census, server_info
from tg_bot.store.connection import Store, StoreAway
from tg_bot.store.private_server import private_redis

OLDEST_REDIS = (6, 0)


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
                "REDIS_URL is not valid. It must look like redis://:password@host:6379/0 or "
                "redis+sentinel://host:26379,host:26379/name, with any password percent-encoded."
            ) from None
        stack.push_async_callback(disconnect, client)
        store = Store(client, bot_id)
        while True:
            try:
                await _check(store)
                break
            except StoreAway as error:
                if not isinstance(error.__cause__, BusyLoadingError):
                    raise CannotRun(f"Redis at {without_password(url)} {_explain(error)}") from None
            await asyncio.sleep(0.2)
        yield store


async def _check(store: Store) -> None:
    info = await server_info(store)
    version = str(info.get("redis_version", "7.0"))
    if tuple(map(int, version.split(".")[:2])) < OLDEST_REDIS:
        raise CannotRun(f"Redis {version} is too old. Install Redis 6.0 or later, or Valkey.")
    match info.get("redis_mode") or info.get("server_mode"):
        case "sentinel":
            raise CannotRun("REDIS_URL leads to a sentinel. Write redis+sentinel://host:port/name.")
        case "cluster":
            raise CannotRun("Redis Cluster is not supported. Use one server, or Sentinel.")
    await census(store)  # fails unless we may run scripts on our keys


def _explain(error: StoreAway) -> str:
    cause = str(error).splitlines()[0].rstrip(".")
    match error.__cause__:
        case AuthenticationError():
            return "refuses the password. Check the one in REDIS_URL."
        case MasterNotFoundError():
            return (
                "has no sentinel that names a live master. "
                "Check their addresses, the master's name and sentinel_password in REDIS_URL."
            )
        case ResponseError():
            return (
                f"refuses a command ({cause}). Check the user's rights and the database's number."
            )
    if "CERTIFICATE_VERIFY_FAILED" in cause:
        return (
            "has a certificate that we cannot trust. "
            "Use the host name that is on it, and add ?ssl_ca_certs=<its CA's file> to REDIS_URL."
        )
    return (
        f"is unreachable ({cause}). "
        "Start it, correct REDIS_URL (rediss:// for TLS), or unset it to use a private Redis."
    )
