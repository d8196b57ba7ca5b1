"""The way to the Bot API through a SOCKS proxy. aiohttp speaks to an HTTP one itself."""

import asyncio
from ssl import SSLContext
from typing import Any
from urllib.parse import unquote, urlsplit

from aiohttp_socks import ProxyConnector, ProxyType

_PORT = 1080


def is_socks(url: str) -> bool:
    return urlsplit(url).scheme.startswith("socks")


class SocksConnector(ProxyConnector):
    def __init__(self, url: str, **options: Any) -> None:
        parts = urlsplit(url)
        super().__init__(
            parts.hostname or "",
            parts.port or _PORT,
            ProxyType.SOCKS4 if parts.scheme.startswith("socks4") else ProxyType.SOCKS5,
            unquote(parts.username or ""),
            unquote(parts.password or ""),
            # Whoever blocks Telegram may spoil its name in DNS too. Plain SOCKS4 takes no names.
            rdns=parts.scheme != "socks4",
            **options,
        )

    async def _connect_via_proxy(
        self, host: str, port: int, ssl: SSLContext | None = None, timeout: float | None = None
    ) -> Any:
        """TLS is begun here: python-socks waits for ever to close a handshake that has stalled."""
        async with asyncio.timeout(timeout):
            transport, protocol = await super()._connect_via_proxy(host, port)
            if not ssl:
                return transport, protocol
            secure = await self._loop.start_tls(transport, protocol, ssl, server_hostname=host)
        if secure is None:
            raise ConnectionResetError
        protocol.connection_made(secure)
        return secure, protocol
