"""Opening the store at start, with a plain line for whatever is wrong."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from redis.asyncio.sentinel import MasterNotFoundError
from redis.exceptions import (
    AuthenticationError,
    BusyLoadingError,
    OutOfMemoryError,
    ReadOnlyError,
    ResponseError,
)

from tg_bot.limits import LIMITS, Limits
from tg_bot.problems import CannotRun
from tg_bot.store.address import client_for, disconnect, without_password
from tg_bot.store.compaction import clear_before_stop, keep_clearing
from tg_bot.store.connection import MAX_CONNECTIONS, Store, StoreAway
from tg_bot.store.private_server import folder_in, private_redis
from tg_bot.store.status import read_status
from tg_bot.tasks import cancel

OLDEST_REDIS = (6, 0)
REFUSAL_SECONDS = 0.02

_BY_ITS_WORDS = {
    "CERTIFICATE_VERIFY_FAILED": "has a certificate that we cannot trust. Use the host name that "
    "is on it, and add ?ssl_ca_certs=<its CA's file> to REDIS_URL. If its host gives no such "
    "file, ?ssl_cert_reqs=none encrypts without checking who answers.",
    "max number of clients": "has too many connections. Raise its maxclients, or its hosted "
    f"plan's limit: a replica takes up to {MAX_CONNECTIONS + 4}.",
    "protected mode": "is in protected mode, and admits no other machine. "
    "Give it a password, and put that in REDIS_URL.",
    "without any password configured": "has no password. Take the one in REDIS_URL out.",
    "MISCONF": "cannot write to its disk, and so refuses writes. Free the disk, and see its log.",
    "NOREPLICAS": "has fewer replicas than min-replicas-to-write, and so refuses writes.",
}


@asynccontextmanager
async def open_store(
    url: str | None, data_dir: Path, bot_id: int, timeout: float = 5, limits: Limits = LIMITS
) -> AsyncIterator[Store]:
    async with AsyncExitStack() as stack:
        is_private = not url
        url = url or await stack.enter_async_context(private_redis(data_dir, bot_id, limits))
        try:
            client = client_for(url, timeout)
        except ValueError:
            raise CannotRun(
                "REDIS_URL is not valid. It must look like redis://:password@host:6379/0 or "
                "redis+sentinel://host:26379,host:26379/name, with any password percent-encoded."
            ) from None
        stack.push_async_callback(disconnect, client)
        store = Store(client, bot_id, limits)
        while True:
            try:
                await _check(store)
                break
            except StoreAway as error:
                if not isinstance(error.__cause__, BusyLoadingError):
                    raise CannotRun(f"Redis at {without_password(url)} {explain(error)}") from None
            await asyncio.sleep(0.2)
        if is_private:
            stack.push_async_callback(clear_before_stop, store, folder_in(data_dir))
            clearing = asyncio.create_task(keep_clearing(store, folder_in(data_dir)))
            stack.push_async_callback(cancel, clearing)
        yield store


async def _check(store: Store) -> None:
    async with store.own_connection() as connection:
        # A Redis that turns us away says why unasked, and the pool would throw that away.
        await connection.read_response(timeout=REFUSAL_SECONDS)
    info = await store.command("INFO")
    version = str(info.get("redis_version", "7.0"))
    if tuple(map(int, version.split(".")[:2])) < OLDEST_REDIS:
        raise CannotRun(f"Redis {version} is too old. Install Redis 6.0 or later, or Valkey.")
    match info.get("redis_mode") or info.get("server_mode"):
        case "sentinel":
            raise CannotRun("REDIS_URL leads to a sentinel. Write redis+sentinel://host:port/name.")
        case "cluster":
            raise CannotRun("Redis Cluster is not supported. Use one server, or Sentinel.")
    await read_status(store)  # fails unless we may run scripts on our keys


def explain(error: StoreAway) -> str:
    """What follows "Redis", with its fix."""
    cause = str(error).splitlines()[0].rstrip(".")
    for sign, words in _BY_ITS_WORDS.items():
        if sign in cause:
            return words
    match error.__cause__:
        case AuthenticationError():
            return "refuses the password. Check that REDIS_URL has it, and the user's name if any."
        case OutOfMemoryError():
            return "is full, and refuses writes. Raise its maxmemory, or its hosted plan's size."
        case ReadOnlyError():
            return "is a replica, and takes no writes. Set REDIS_URL to the primary's address."
        case MasterNotFoundError():
            return (
                "has no sentinel that names a live master. "
                "Check their addresses, the master's name and sentinel_password in REDIS_URL."
            )
        case ResponseError():
            return (
                f"refuses a command ({cause}). Check the user's rights, the database's number, "
                "and a hosted plan's quota."
            )
    return (
        f"is unreachable ({cause}). Start it, or correct REDIS_URL (rediss:// for TLS). "
        "A hosted one may admit only its own network, or the addresses that you list."
    )
