"""Kept-alive connections to the Bot API, direct or through a proxy."""

import ssl
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import unquote, urlsplit

import aiohttp
import certifi
from aiohttp_socks import ProxyConnector, ProxyTimeoutError, ProxyType

SOCKS_PORT = 1080


class Connections:
    """A time-out retires them all: a NAT that has silently dropped one has dropped the others.

    aiohttp would try each in turn, and can drop them only along with the calls under way.
    """

    def __init__(self, proxy: str | None, *, tls: bool = True) -> None:
        self._proxy = proxy
        # Reading the roots takes a tenth of a second, which plain HTTP can do without.
        self._tls = _trusting_certifi_too() if tls else True
        self._current = self._new_session()
        self._calls: Counter[aiohttp.ClientSession] = Counter()

    @asynccontextmanager
    async def session(self) -> AsyncIterator[aiohttp.ClientSession]:
        """For one call. A retired session lasts until the calls that it carries are over."""
        session = self._current
        self._calls[session] += 1
        try:
            yield session
        except (TimeoutError, ProxyTimeoutError):
            if session is self._current and not session.closed:
                self._current = self._new_session()
            raise
        finally:
            self._calls[session] -= 1
            if session is not self._current and not self._calls[session]:
                del self._calls[session]
                await session.close()

    async def close(self) -> None:
        for session in {self._current, *self._calls}:
            await session.close()

    def _new_session(self) -> aiohttp.ClientSession:
        connector: aiohttp.TCPConnector
        if self._proxy and urlsplit(self._proxy).scheme.startswith("socks"):
            connector, http_proxy = _socks_connector(self._proxy, self._tls), None
        else:
            connector, http_proxy = aiohttp.TCPConnector(limit=0, ssl=self._tls), self._proxy
        return aiohttp.ClientSession(
            connector=connector, proxy=http_proxy, cookie_jar=aiohttp.DummyCookieJar()
        )


def _socks_connector(url: str, tls: ssl.SSLContext | bool) -> ProxyConnector:
    """`from_url` takes no socks5h, socks4a or socks, and no address without a port."""
    parts = urlsplit(url)
    return ProxyConnector(
        parts.hostname or "",
        parts.port or SOCKS_PORT,
        ProxyType.SOCKS4 if parts.scheme.startswith("socks4") else ProxyType.SOCKS5,
        unquote(parts.username or ""),
        unquote(parts.password or ""),
        # Whoever blocks Telegram may spoil its name in DNS too. Plain SOCKS4 takes no names.
        rdns=parts.scheme != "socks4",
        limit=0,
        ssl=tls,
    )


def _trusting_certifi_too() -> ssl.SSLContext:
    """python.org's Python for macOS has no roots, and a company's own is only the system's."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    context.set_alpn_protocols(["http/1.1"])
    return context
