"""The bot as a process with its own Redis, beside a stand-in for Telegram."""

import asyncio
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.servers import free_port
from tg_bot.operations.listener import allow_many_sockets
from tg_bot.playground import StandIn
from tg_bot.playground.faults import Latency
from tg_bot.playground.floods import FloodGate, FloodLimits
from tg_bot.settings import Settings
from tg_bot.store import Store
from tg_bot.store.address import client_for, disconnect
from tg_bot.store.private_server import private_redis, socket_url

LIMITS_LIFTED = {
    "RATE_OVERALL_PER_SECOND": "100000",
    "RATE_GROUP_PER_MINUTE": "6000000",
    "RATE_PRIVATE_PER_SECOND": "100000",
}


@dataclass(frozen=True, slots=True)
class Program:
    """A Python process that prints a line once it is ready."""

    process: asyncio.subprocess.Process

    @classmethod
    async def start(cls, folder: Path, *arguments: str, settings: Mapping[str, str]) -> "Program":
        outside = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
        process = await asyncio.create_subprocess_exec(
            sys.executable,
            *arguments,
            cwd=folder,  # away from any .env
            env={**outside, "PYTHONPATH": str(Path(__file__).parent.parent), **settings},
            stdout=asyncio.subprocess.PIPE,
        )
        assert process.stdout
        if not await process.stdout.readline():
            raise RuntimeError(f"{' '.join(arguments)} did not start")
        return cls(process)

    @property
    def cpu_seconds(self) -> float:
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    @property
    def resident_bytes(self) -> int:
        return int(psutil.Process(self.process.pid).memory_info().rss)

    async def stop(self) -> None:
        if self.process.returncode is None:
            self.process.terminate()
        await self.process.wait()


class Rig:
    bot: Program

    def __init__(
        self, tg: StandIn, folder: Path, profile: Path | None, board_style: str = "text"
    ) -> None:
        self.tg, self.folder, self._profile, self._board_style = tg, folder, profile, board_style
        self.store = Store(client_for(socket_url(folder), timeout=60), tg.bot_id)
        self._replicas: list[Program] = []  # besides `bot`

    @property
    def cpu_seconds(self) -> float:
        return sum(one.cpu_seconds for one in (self.bot, *self._replicas))

    async def start_bot(self, settings: Mapping[str, str] = LIMITS_LIFTED) -> None:
        profiler = ("-m", "cProfile", "-o", str(self._profile)) if self._profile else ()
        self.bot = await self._start(settings, *profiler)

    async def restart_with_the_app(self, replicas: int = 1) -> list[str]:
        """Under Telegram's limits and over the slow connection. Returns the app's URL at each."""
        await self.stop_bot()
        allow_many_sockets()
        first, *others = ports = [free_port() for _ in range(replicas)]
        urls = [f"http://127.0.0.1:{port}/app" for port in ports]
        self.tg.main_web_app = urls[0]
        self.tg.flood_gate, self.tg.latency = FloodGate(FloodLimits()), Latency()
        await self.start_bot({"MINI_APP_URL": urls[0], "PORT": str(first)})
        shared = {"MINI_APP_URL": urls[0], "REDIS_URL": socket_url(self.folder)}
        self._replicas = [await self._start(shared | {"PORT": str(port)}) for port in others]
        return urls

    @asynccontextmanager
    async def two_replicas(self) -> AsyncIterator[None]:
        """With a Redis that outlives either. `bot` is the one that polls."""
        await self.stop_bot()
        async with private_redis(self.folder) as url:
            await self.start_bot(settings := LIMITS_LIFTED | {"REDIS_URL": url})
            await asyncio.sleep(1)
            self._replicas = [await self._start(settings)]
            try:
                yield
            finally:
                await self.stop_bot()

    async def stop_bot(self) -> None:
        """Its Redis stops with it."""
        await disconnect(self.store.redis)
        for program in (*self._replicas, self.bot):
            await program.stop()

    async def _start(self, settings: Mapping[str, str], *options: str) -> Program:
        own = {
            "BOT_TOKEN": self.tg.token,
            "BOT_API_URL": self.tg.url,
            "DATA_DIR": str(self.folder),
            "BOARD_STYLE": self._board_style,
            "LOG_LEVEL": "warning",
        }
        command = (*options, "-m", "tg_bot", "run")
        return await Program.start(self.folder, *command, settings={**own, **settings})

    async def redis_cpu_seconds(self) -> float:
        used = await self.store.command("INFO", "cpu")
        return float(used["used_cpu_sys"] + used["used_cpu_user"])


@asynccontextmanager
async def rigged(profile: Path | None = None, board_style: str = "text") -> AsyncIterator[Rig]:
    with tempfile.TemporaryDirectory(prefix="zombie-bench-") as folder:
        async with StandIn() as tg:
            tg.keep_calls = False
            rig = Rig(tg, Path(folder), profile, board_style)
            await rig.start_bot()
            try:
                yield rig
            finally:
                await rig.stop_bot()
