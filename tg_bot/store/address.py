"""From a `REDIS_URL` to a client."""

from typing import Any
from urllib.parse import parse_qsl, urlsplit

from redis.asyncio import Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel
from redis.backoff import NoBackoff

SENTINEL_PORT = 26379
_SENTINEL = "+sentinel"


def client_for(url: str, timeout: float) -> Redis:
    """Raises ValueError for a URL that makes no sense. Connects only when first used."""
    options: dict[str, Any] = {
        "protocol": 2,
        "socket_timeout": timeout,
        "socket_connect_timeout": 2,
        # A script whose reply was lost may have run: only its caller knows how to try again.
        "retry": Retry(NoBackoff(), 0),
        "decode_responses": True,
        "encoding_errors": "replace",
    }
    if urlsplit(url).scheme.endswith(_SENTINEL):
        return _through_sentinels(url, options)
    client: Redis = Redis.from_url(url, **options)
    try:
        client.connection_pool.make_connection()  # type: ignore[no-untyped-call]
    except TypeError:
        raise ValueError("it has an option that the Redis client does not know") from None
    return client


def without_password(url: str) -> str:
    scheme, _, rest = url.partition("://")
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}"


def _through_sentinels(url: str, options: dict[str, Any]) -> Redis:
    """`redis[s]+sentinel://[user:password@]host:port,host:port/name[/db][?options]`"""
    parts = urlsplit(url)
    credentials, at, hosts = parts.netloc.rpartition("@")
    name, _, database = parts.path.strip("/").partition("/")
    if not name or not hosts:
        raise ValueError("it needs the sentinels' addresses, then the master's name as its path")
    scheme = parts.scheme.removesuffix(_SENTINEL)
    master: dict[str, Any] = dict(parse_url(f"{scheme}://{credentials}{at}master?{parts.query}"))
    tls = {option: value for option, value in master.items() if option.startswith("ssl_")}
    if scheme == "rediss":
        tls["ssl"] = True
    for option in ("host", "connection_class", "sentinel_password"):
        master.pop(option, None)
    addresses = (urlsplit(f"//{host}") for host in hosts.split(","))
    password = dict(parse_qsl(parts.query)).get("sentinel_password")
    sentinels = Sentinel(
        [(address.hostname or "", address.port or SENTINEL_PORT) for address in addresses],
        sentinel_kwargs=options | tls | {"socket_timeout": 1, "password": password},
    )
    client: Redis = sentinels.master_for(name, db=int(database or 0), **(options | master | tls))
    return client
