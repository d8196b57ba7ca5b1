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

from tg_bot.playground import StandIn
from tg_bot.settings import Settings
from tg_bot.store import Store
from tg_bot.store.address import client_for, disconnect
from tg_bot.store.private_server import socket_url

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

    async def start_bot(self, settings: Mapping[str, str] = LIMITS_LIFTED) -> None:
        own = {
            "BOT_TOKEN": self.tg.token,
            "BOT_API_URL": self.tg.url,
            "DATA_DIR": str(self.folder),
            "BOARD_STYLE": self._board_style,
            "LOG_LEVEL": "warning",
        }
        profiler = ("-m", "cProfile", "-o", str(self._profile)) if self._profile else ()
        command = (*profiler, "-m", "tg_bot", "run")
        self.bot = await Program.start(self.folder, *command, settings={**own, **settings})

    async def stop_bot(self) -> None:
        """Its Redis stops with it."""
        await disconnect(self.store.redis)
        await self.bot.stop()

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
