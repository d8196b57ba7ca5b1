"""The connection between a phone and the replicas, which a test can break."""

import asyncio
from contextlib import asynccontextmanager, closing, suppress

from tg_bot.tasks import cancel


class Forwarder:
    """Carries each connection to the first of `ports` that takes it, as a load balancer does."""

    def __init__(self, ports):
        self.ports, self.port = ports, None
        self.loses = set()
        """Directions, `up` and `down`, in which all is lost and nobody is told."""
        self.connections = []

    async def carry(self, reader, writer):
        self.connections.append(asyncio.current_task())
        with closing(writer), suppress(asyncio.CancelledError):
            if self.loses or not (far := await self._connect()):
                return
            far_reader, far_writer = far
            with closing(far_writer):
                await asyncio.gather(
                    self._pipe(reader, far_writer, "up"), self._pipe(far_reader, writer, "down")
                )

    async def _connect(self):
        for port in self.ports:
            with suppress(OSError):
                return await asyncio.open_connection("127.0.0.1", port)
        return None

    async def _pipe(self, reader, writer, direction):
        is_dead = False  # a stream with a hole in it is of no more use
        with suppress(OSError):
            while data := await reader.read(2**16):
                is_dead |= direction in self.loses
                if not is_dead:
                    writer.write(data)
        if self.loses != {"up", "down"}:
            writer.close()


@asynccontextmanager
async def forwarding(*ports):
    forwarder = Forwarder(ports)
    async with await asyncio.start_server(forwarder.carry, "127.0.0.1", 0) as server:
        forwarder.port = server.sockets[0].getsockname()[1]
        try:
            yield forwarder
        finally:
            await cancel(*forwarder.connections)
