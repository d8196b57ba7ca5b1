"""The Redis that the bot runs for itself when it is given none."""

import asyncio
import fcntl
import logging
import os
import shutil
import signal
import subprocess
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from hashlib import sha1
from pathlib import Path
from typing import IO
from urllib.parse import quote

from tg_bot.problems import CannotRun
from tg_bot.tasks import cancel

MAX_SOCKET_PATH = 100
# Not TMPDIR: a shell, a service and a cron job must all find the same socket.
SHORT_PATHS = Path("/tmp")
START_SECONDS = 120  # it reads all its data first
STOP_SECONDS = 3

log = logging.getLogger(__name__)


@asynccontextmanager
async def private_redis(data_dir: Path) -> AsyncIterator[str]:
    """Yields its URL. It is started, or taken over, and the last user to leave stops it."""
    try:
        server = _Server(data_dir)
        users = (server.folder / "users.lock").open("w")
    except OSError as error:
        raise _cannot_use(data_dir, error) from None
    with users:
        await _lock(users, fcntl.LOCK_SH)
        try:
            await server.ensure_running()
            keeper = asyncio.create_task(server.keep_running())
            try:
                yield socket_url(data_dir)
            finally:
                await cancel(keeper)
        finally:
            if _try_lock(users, fcntl.LOCK_EX):
                await server.stop()


def socket_url(data_dir: Path) -> str:
    return f"unix://{quote(str(_socket(data_dir)))}"


def _socket(data_dir: Path) -> Path:
    path = data_dir.resolve() / "redis" / "redis.sock"
    if len(os.fsencode(path)) <= MAX_SOCKET_PATH:
        return path
    return SHORT_PATHS / f"zombie-bot-{sha1(os.fsencode(path)).hexdigest()[:12]}" / path.name


class _Server:
    def __init__(self, data_dir: Path) -> None:
        self.folder = _closed_to_others(data_dir.resolve() / "redis")
        self.socket = _socket(data_dir)
        self._child: subprocess.Popen[bytes] | None = None

    async def ensure_running(self) -> None:
        try:
            _closed_to_others(self.socket.parent)
            await self._start_or_take_over()
        except OSError as error:
            raise _cannot_use(self.folder, error) from None

    async def _start_or_take_over(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        started = self._start_unless_alive()
        while not await self._answers():
            if not self._is_alive() and not started:
                started = self._start_unless_alive()  # the one that we found was on its way out
            elif not self._is_alive() or time.monotonic() > deadline:
                raise CannotRun(
                    f"The private Redis does not start. See {self.folder / 'redis.log'}, "
                    "or set REDIS_URL to use another."
                )
            await asyncio.sleep(0.02)

    async def keep_running(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            if not self._is_alive():
                log.warning("The private Redis has stopped. Starting it again.")
                try:
                    await self.ensure_running()
                except CannotRun as problem:
                    log.error(str(problem))
                    await asyncio.sleep(5)

    async def stop(self) -> None:
        deadline, told = time.monotonic() + STOP_SECONDS, False
        while self._is_alive() and time.monotonic() < deadline:
            told = told or self._terminate()
            await asyncio.sleep(0.02)
        if self.socket.parent != self.folder:
            with suppress(OSError):
                self.socket.parent.rmdir()
        if self._child:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(0.5)

    def _terminate(self) -> bool:
        """False for a server that is too young to have written its id."""
        try:
            os.kill(int((self.folder / "redis.pid").read_text()), signal.SIGTERM)
        except (OSError, ValueError):
            return False
        return True

    def _is_alive(self) -> bool:
        """The server inherits a lock and holds it for life, so two can never share the files."""
        if self._child:
            self._child.poll()
        try:
            with (self.folder / "server.lock").open() as lock:
                return not _try_lock(lock, fcntl.LOCK_SH)
        except FileNotFoundError:
            return False

    def _start_unless_alive(self) -> bool:
        with (self.folder / "server.lock").open("w") as lock:
            if not _try_lock(lock, fcntl.LOCK_EX):
                return False
            program = shutil.which("redis-server") or shutil.which("valkey-server")
            if not program:
                raise CannotRun(
                    "There is no redis-server or valkey-server on the PATH. "
                    "Install one (`make run` does), or set REDIS_URL."
                )
            options = {
                "port": 0,
                "unixsocket": self.socket,
                "unixsocketperm": 600,
                "dir": self.folder,
                "pidfile": self.folder / "redis.pid",
                "appendonly": "yes",
                "appendfsync": "always",
                "save": "",
            }
            words = [str(word) for name, value in options.items() for word in (f"--{name}", value)]
            # A killed server leaves its id behind, and by now that may be another process's.
            (self.folder / "redis.pid").unlink(missing_ok=True)
            with (self.folder / "redis.log").open("ab") as output:
                self._child = subprocess.Popen(
                    [program, *words],
                    env=os.environ | {"LC_ALL": "C"},  # it quits over a locale that is missing
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=[lock.fileno()],
                    umask=0o077,
                    start_new_session=True,  # Ctrl+C must not stop it before the bot has finished
                )
        return True

    async def _answers(self) -> bool:
        try:
            reader, writer = await asyncio.open_unix_connection(self.socket)
            try:
                writer.write(b"PING\r\n")
                return await asyncio.wait_for(reader.readline(), 1) == b"+PONG\r\n"
            finally:
                writer.close()
        except OSError:
            return False


def _cannot_use(folder: Path, error: OSError) -> CannotRun:
    return CannotRun(
        f"Cannot use {folder}: {error.strerror}. Set DATA_DIR to a folder that you can write."
    )


def _closed_to_others(folder: Path) -> Path:
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        raise PermissionError(0, f"{folder} belongs to another user")
    folder.chmod(0o700)
    return folder


def _try_lock(file: IO[str], kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


async def _lock(file: IO[str], kind: int) -> None:
    while not _try_lock(file, kind):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
