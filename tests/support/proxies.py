"""Real proxies and relays on loopback."""

import asyncio
from contextlib import asynccontextmanager, suppress

import anyio
from anyio.abc import SocketAttribute
from tiny_proxy import HttpProxyHandler, Socks4ProxyHandler, Socks5ProxyHandler

from tg_bot.tasks import cancel

KINDS = {"http": HttpProxyHandler, "socks4": Socks4ProxyHandler, "socks5": Socks5ProxyHandler}


class ProxyServer:
    def __init__(self, handler):
        self.handler, self.connections, self.address = handler, 0, None

    async def serve(self, stream):
        self.connections += 1
        await self.handler.handle(stream)


@asynccontextmanager
async def proxy_server(kind="socks5", **login):
    server = ProxyServer(KINDS[kind](**login))
    async with await anyio.create_tcp_listener(local_host="127.0.0.1") as listener:
        server.address = f"127.0.0.1:{listener.extra(SocketAttribute.local_port)}"
        serving = asyncio.create_task(listener.serve(server.serve))
        try:
            yield server
        finally:
            await cancel(serving)


async def relay_to(port, reader, writer, change=bytes):
    """Carries a connection on to that port. `change` gets what comes back."""
    far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(_pipe(reader, far_writer, bytes), _pipe(far_reader, writer, change))


async def _pipe(reader, writer, change):
    with suppress(OSError):
        while data := await reader.read(2**16):
            writer.write(change(data))
    writer.close()
