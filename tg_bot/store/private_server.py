"""The Redis that the bot runs for itself when it is given none.

We supervise it, since replicas and commands share it and it must outlive any one that is killed.
"""

import asyncio
import errno
import fcntl
import logging
import os
import re
import shlex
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

from tg_bot.limits import LIMITS, Limits
from tg_bot.problems import CannotRun
from tg_bot.store import append_only, backup, compaction
from tg_bot.tasks import cancel

MAX_SOCKET_PATH = 100
# Not TMPDIR: a shell, a service and a cron job must all find the same socket.
SHORT_PATHS = Path("/tmp")
STOP_SECONDS = 3

# How Redis's log marks a warning and a crash, and its words for files that it cannot read.
_WARNING = re.compile(r"^\d+:M [^#*\n]+ # (?!WARNING|Server init)(.+)$", re.MULTILINE)
_CRASH = "BUG REPORT"
_UNREADABLE = re.compile(r"(?i)bad file format|end of file|manifest|\brdb\b|doesn't exist")

log = logging.getLogger(__name__)


@asynccontextmanager
async def private_redis(
    data_dir: Path, bot_id: int = 0, limits: Limits = LIMITS
) -> AsyncIterator[str]:
    """Yields its URL. It is started, or taken over, and the last user to leave stops it."""
    try:
        server = _Server(data_dir, backup.kept_file(data_dir, bot_id), limits)
        users = (server.folder / "users.lock").open("w")
    except OSError as error:
        raise _cannot_use(data_dir, error) from None
    with users:
        await lock(users, fcntl.LOCK_SH)
        try:
            await server.ensure_running()
            supervisor = asyncio.create_task(server.keep_running())
            try:
                yield socket_url(data_dir)
            finally:
                await cancel(supervisor)
        finally:
            if _try_lock(users, fcntl.LOCK_EX):
                await server.stop()


def socket_url(data_dir: Path) -> str:
    # Only ASCII is escaped: a byte that the locale cannot read would not come back from a %.
    return "unix://" + re.sub(r"[\0-\x7f]+", lambda run: quote(run[0]), str(_socket(data_dir)))


def folder_in(data_dir: Path) -> Path:
    return data_dir.resolve() / "redis"


def _socket(data_dir: Path) -> Path:
    path = folder_in(data_dir) / "redis.sock"
    if len(os.fsencode(path)) <= MAX_SOCKET_PATH:
        return path
    return SHORT_PATHS / f"zombie-bot-{sha1(os.fsencode(path)).hexdigest()[:12]}" / path.name


class _Server:
    def __init__(self, data_dir: Path, backup_file: Path, limits: Limits) -> None:
        self.folder = _closed_to_others(folder_in(data_dir))
        self.socket = _socket(data_dir)
        self._log = self.folder / "redis.log"
        self._backup, self._limits = backup_file, limits
        self._logged_before = 0  # the log's size when we last started it
        self._reachable_at = 0.0
        self._child: subprocess.Popen[bytes] | None = None

    async def ensure_running(self) -> None:
        try:
            _closed_to_others(self.socket.parent)
            await self._start_or_take_over()
        except OSError as error:
            raise _cannot_use(self.folder, error) from None
        except append_only.Damaged as damage:
            raise self._does_not_start(
                f"{damage}. {self._restore} Or copy that folder and run "
                f"`redis-check-aof --fix {shlex.quote(str(damage.file))}` (valkey-check-aof for "
                "Valkey), which drops every change after the damage."
            ) from None

    async def _start_or_take_over(self) -> None:
        self._reachable_at = time.monotonic()
        seconds = self._limits.redis_start_seconds
        deadline = time.monotonic() + seconds
        started = self._start_unless_alive()
        while not await self._answers():
            if time.monotonic() > deadline:
                raise self._does_not_start(
                    f"It has not answered for {seconds} s. Unless it is still loading, "
                    f"kill the process named in {self.folder / 'redis.pid'}."
                )
            if self._is_alive():
                self._end_if_cut_off()
            elif not started:
                started = self._start_unless_alive()  # the one that we found was on its way out
            else:
                raise self._does_not_start(self._why_it_quit())
            await asyncio.sleep(0.02)

    async def keep_running(self) -> None:
        refusal = None
        while True:
            await asyncio.sleep(0.5)
            if self._is_alive() and self.socket.exists():
                refusal = None
                continue
            if not refusal and not self._is_alive():
                cause = {"cause": self._last_words()}
                log.warning("The private Redis has stopped. Starting it again.", extra=cause)
            try:
                await self.ensure_running()
            except CannotRun as problem:
                if refusal != str(problem):
                    log.error(refusal := str(problem))
                await asyncio.sleep(self._limits.redis_retry_seconds)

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

    def _end_if_cut_off(self) -> None:
        """Nobody can reach it once a cleaner of /tmp has taken its socket."""
        now = time.monotonic()
        if self.socket.exists():
            self._reachable_at = now
        elif now - self._reachable_at > self._limits.redis_socket_seconds and self._terminate():
            log.warning("The private Redis has lost its socket. Starting it again.")
            self._reachable_at = now

    def _last_words(self) -> str:
        try:
            with self._log.open("rb") as output:
                output.seek(max(self._logged_before, self._log.stat().st_size - 10**6))
                said, crash, _ = output.read().decode(errors="replace").partition(_CRASH)
        except OSError:
            return "nothing"
        # Its complaints about a manifest or an option are bare lines.
        lines = said.partition("*** FATAL")[2].splitlines() or _WARNING.findall(said)[-2:]
        words = " ".join([*lines, crash]).replace("*", "").split()
        return " ".join(words) or "nothing"

    @property
    def _restore(self) -> str:
        how = "`zombie-bot restore` with a backup of your own, as there is no automatic one"
        with suppress(OSError):
            file, taken = shlex.quote(str(self._backup)), backup.taken_at(self._backup)
            how = f"`zombie-bot restore {file}`, which is the backup of {taken}"
        return (
            f"With the bot stopped, move {self.folder} away and run {how}. "
            "Then delete what you moved, since it holds names."
        )

    def _does_not_start(self, reason: str) -> CannotRun:
        return CannotRun(f"The private Redis does not start. See {self._log}. {reason}")

    def _why_it_quit(self) -> str:
        words = self._last_words().rstrip(".")
        fix = "Put that right, or set REDIS_URL to use another."
        return f"It says: {words}. {self._restore if _UNREADABLE.search(words) else fix}"

    def _is_alive(self) -> bool:
        """The server inherits a lock and holds it for life, so two can never share the files."""
        if self._child:
            self._child.poll()
        try:
            with (self.folder / "server.lock").open() as held:
                return not _try_lock(held, fcntl.LOCK_SH)
        except FileNotFoundError:
            return False

    def _start_unless_alive(self) -> bool:
        with (self.folder / "server.lock").open("w") as held:
            if not _try_lock(held, fcntl.LOCK_EX):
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
                "aof-load-truncated": "no",  # it would cut the file with no copy and no word to us
                "save": "",
                "stream-node-max-entries": 1,  # or a handled update stays beside a waiting one
            }
            words = [str(word) for name, value in options.items() for word in (f"--{name}", value)]
            # A killed server leaves its id behind, and by now that may be another process's.
            (self.folder / "redis.pid").unlink(missing_ok=True)
            append_only.drop_drafts(self.folder)
            if not append_only.exists(self.folder):
                compaction.note_rewrite(self.folder)
            # Before Redis tries it: it would take zeros that fill a last value for that value.
            append_only.cut_damaged_tail(self.folder, program)
            with self._log.open("ab") as output:
                self._logged_before = output.tell()
                self._child = subprocess.Popen(
                    [program, *words],
                    env=os.environ | {"LC_ALL": "C"},  # it quits over a locale that is missing
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=[held.fileno()],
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
    fix = "Set DATA_DIR to a folder that you can write."
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        fix = "Free some of its disk."
    return CannotRun(f"Cannot use {folder}: {error.strerror}. {fix}")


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


async def lock(file: IO[str], kind: int) -> None:
    while not _try_lock(file, kind):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
