"""From a `REDIS_URL` to a client."""

import re
from typing import Any
from urllib.parse import urlsplit

import certifi
from redis.asyncio import Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

SENTINEL_PORT = 26379
_SENTINEL = "+sentinel"


def client_for(url: str, timeout: float) -> Redis:
    """Raises ValueError for a URL that makes no sense. Connects only when first used."""
    parts = urlsplit(url)
    if parts.scheme != "unix" and "@" in parts.path + parts.query + parts.fragment:
        raise ValueError("a / ? or # cuts its password short, and the rest would be logged")
    if parts.scheme in ("redis", "rediss") and not re.fullmatch(r"[/0-9]*", parts.path):
        raise ValueError("its path is not the number of a database")
    options: dict[str, Any] = {
        "protocol": 2,
        "driver_info": None,  # no CLIENT SETINFO, which Redis 6 logs as a breach of its ACL
        "socket_timeout": timeout,
        "socket_connect_timeout": 2,
        # A script whose reply was lost may have run: only its caller knows how to try again.
        "retry": Retry(NoBackoff(), 0),
        "decode_responses": True,
        "encoding_errors": "replace",
    }
    if parts.scheme.startswith("rediss"):
        options["ssl_ca_certs"] = certifi.where()  # beside the system's, unless the URL names a CA
    try:
        if parts.scheme.endswith(_SENTINEL):
            client = _through_sentinels(url, options)
        else:
            client = Redis.from_url(url, **options)
        client.connection_pool.make_connection()  # type: ignore[no-untyped-call]
    except (TypeError, RedisError):
        raise ValueError("it has an option that the Redis client does not know") from None
    return client


async def disconnect(client: Redis) -> None:
    pool = client.connection_pool
    await pool.disconnect()
    if isinstance(pool, SentinelConnectionPool):
        await pool.sentinel_manager.aclose()


def without_password(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _through_sentinels(url: str, options: dict[str, Any]) -> Redis:
    """`redis[s]+sentinel://[user:password@]host:port,host:port/name[/db][?options]`

    redis-py has no URL for sentinels.
    """
    credentials, at, hosts = (parts := urlsplit(url)).netloc.rpartition("@")
    name, _, database = parts.path.strip("/").partition("/")
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    if not name or not all(address.hostname for address in addresses):
        raise ValueError("it needs the sentinels' addresses, then the master's name as its path")
    scheme = parts.scheme.removesuffix(_SENTINEL)
    master: dict[str, Any] = {
        "db": int(database or 0),
        **parse_url(f"{scheme}://{credentials}{at}?{parts.query}"),
    }
    master.pop("connection_class", None)
    login = {word: master.pop(f"sentinel_{word}", None) for word in ("username", "password")}
    tls = {option: value for option, value in master.items() if option.startswith("ssl_")}
    if scheme == "rediss":
        tls["ssl"] = True
    sentinels = Sentinel(
        [(address.hostname or "", address.port or SENTINEL_PORT) for address in addresses],
        sentinel_kwargs=options | tls | login | {"socket_timeout": 1},
    )
    client: Redis = sentinels.master_for(name, **(options | master | tls))
    return client
