"""Real servers and processes for tests."""

import asyncio
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path

import aiohttp
import redis

from tg_bot.settings import Settings

ROOT = Path(__file__).parents[2]
NO_LIMITS = {
    "rate_overall_per_second": 100_000,
    "rate_group_per_minute": 6_000_000,
    "rate_private_per_second": 100_000,
}
# Below the ports that the system gives to clients, which could take one before its server does.
_PORTS = cycle(random.SystemRandom().sample(range(20_000, 32_000), 12_000))


def free_port() -> int:
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port := next(_PORTS)))
            return port


def redis_program():
    """Set TEST_REDIS_SERVER to run the tests on another server, such as Valkey."""
    names = [os.environ.get("TEST_REDIS_SERVER"), "redis-server", "valkey-server"]
    return next(path for name in names if name and (path := shutil.which(name)))


class RedisServer:
    environment = None

    def __init__(self, folder, *options, password=None):
        self.folder, self.port = Path(folder), free_port()
        self.options = (*options, "--requirepass", password) if password else options
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis(
            port=self.port, password=password, decode_responses=True, protocol=2, retry=None
        )

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        where = ["--port", str(self.port), "--bind", "127.0.0.1", "--dir", str(self.folder)]
        self.process = subprocess.Popen(
            [redis_program(), *where, "--save", "", *self.options],
            stdout=subprocess.DEVNULL,
            env=self.environment,
        )
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.01)
        raise RuntimeError("Redis did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.client.close()
        self.kill()


@contextmanager
def refusing_writes(server):
    server.client.config_set("min-replicas-to-write", 1)
    try:
        yield
    finally:
        server.client.config_set("min-replicas-to-write", 0)


def environment(**settings):
    """This process's environment with no setting of the bot's but the given ones."""
    kept = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
    given = {name.upper(): str(value) for name, value in settings.items() if value is not None}
    return kept | {"PYTHONPATH": str(ROOT)} | given


class BotProcess:
    """`zombie-bot`, in a folder of its own. Both of its outputs go to one file."""

    def __init__(self, folder, *arguments, **settings):
        self.folder, self.arguments, self.settings = Path(folder), arguments or ("run",), settings
        self.folder.mkdir(parents=True, exist_ok=True)
        self._log = self.folder / "output.log"
        self.program = [sys.executable, "-m", "tg_bot"]
        self.process = None

    def start(self):
        with self._log.open("ab") as log:
            self._written_before = log.tell()
            self.process = subprocess.Popen(
                [*self.program, *self.arguments],
                cwd=self.folder,
                env=environment(**self.settings),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        return self

    @property
    def output(self):
        """Since its last start."""
        return self._log.read_bytes()[self._written_before :].decode(errors="replace")

    async def says(self, words, timeout=60):
        async with asyncio.timeout(timeout):
            while words not in self.output:
                assert self.process.poll() is None or words in self.output, self.output
                await asyncio.sleep(0.02)

    async def ended(self):
        return await asyncio.to_thread(self.process.wait, 60)

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await self.ended()

    async def __aenter__(self):
        return self.start()

    async def __aexit__(self, *_):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGCONT)
            await self.stop()


async def http(method, port, path, **request):
    """The status and text of the answer from a server on loopback."""
    async with aiohttp.request(method, f"http://127.0.0.1:{port}{path}", **request) as response:
        return response.status, await response.text()
