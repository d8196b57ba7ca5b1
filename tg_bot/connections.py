"""Kept-alive connections to the Bot API."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp


class Connections:
    """A time-out retires them all: a NAT that has silently dropped one has dropped the others."""

    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy
        self._current = self._new_session()
        self._calls: Counter[aiohttp.ClientSession] = Counter({self._current: 0})

    @asynccontextmanager
    async def session(self) -> AsyncIterator[aiohttp.ClientSession]:
        """For one call. A retired session lasts until the calls that it carries are over."""
        session = self._current
        self._calls[session] += 1
        try:
            yield session
        except TimeoutError:
            if not self._current.closed:
                self._current = self._new_session()
                self._calls[self._current] = 0
            raise
        finally:
            self._calls[session] -= 1
            await self._close_retired()

    async def close(self) -> None:
        for session in list(self._calls):
            await session.close()

    async def _close_retired(self) -> None:
        for session in list(self._calls):
            if session is not self._current and not self._calls[session]:
                await session.close()
                del self._calls[session]

    def _new_session(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            proxy=self._proxy,
            cookie_jar=aiohttp.DummyCookieJar(),
        )
