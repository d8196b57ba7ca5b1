"""The backup that the bot keeps by itself. It is replaced only from a Redis that has lost nothing.

A process of its own reads the keys, so that their size and number cost the bot nothing.
"""

import asyncio
import fcntl
import logging
import pickle
import shlex
import shutil
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from math import inf
from pathlib import Path

from tg_bot.operations.backup_files import backup_state_in, write_backup
from tg_bot.problems import CannotRun, Outage
from tg_bot.settings import Settings
from tg_bot.store import Store, StoreAway, backup, backup_state, compaction
from tg_bot.store.private_server import lock, socket_url

log = logging.getLogger(__name__)


async def check_nothing_is_lost(store: Store, file: Path) -> None:
    """Raises `CannotRun` if Redis has lost what the backup holds."""
    if await _is_behind(store, file) and not await backup.is_half_restored(store):
        raise CannotRun(
            f"Redis has lost data that the backup of {backup.taken_at(file)} holds. With the bot "
            f"stopped, run `zombie-bot restore --force {shlex.quote(str(file))}`. "
            "To go on without that data, delete that file."
        )


async def _is_behind(store: Store, file: Path) -> bool:
    kept = backup_state_in(file)  # first, since another replica may be taking one
    return (await backup_state.read(store)).backups < kept.backups


class AutoBackup:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._limits = store, store.limits
        url = settings.redis_url or socket_url(settings.data_dir)
        self._settings = settings.model_copy(update={"redis_url": url})
        self.file = backup.kept_file(settings.data_dir, settings.bot_id)
        self._outage = Outage("The backup is fresh again.")
        self._pause = store.limits.between_backups
        self._stop_began = inf

    async def run(self) -> None:
        try:
            while True:
                await asyncio.sleep(self._limits.backup_check_seconds)
                if compaction.is_older(self.file, self._pause):
                    await self._refresh()
        finally:
            self._stop_began = time.monotonic()

    async def finish(self) -> None:
        """A stopped bot cannot clear a name later, so a backup that may hold one does not stay."""
        try:
            must_go = await asyncio.wait_for(self._names_the_forgotten(), 1)
            within = self._limits.last_backup_within
            left = self._stop_began + within - time.monotonic()
            seconds = within if must_go else self._limits.last_backup_seconds
            await asyncio.wait_for(self._replace(), min(seconds, left))
        except (CannotRun, StoreAway, OSError) as error:  # a TimeoutError is an OSError
            log.info("The backup was not replaced.", extra={"cause": str(error) or "time is short"})
            with suppress(StoreAway, OSError):
                await asyncio.wait_for(self._drop_if_it_names_the_forgotten(lost_too=False), 1)

    async def _refresh(self) -> None:
        began = time.monotonic()
        try:
            await self._replace(only_if_due=True)
        except (CannotRun, StoreAway, OSError) as error:
            self._outage.begin(f"The backup {self.file} cannot be replaced. Still trying.", error)
            if compaction.is_older(self.file, compaction.COPY_SECONDS):
                with suppress(StoreAway, OSError):
                    await self._drop_if_it_names_the_forgotten(lost_too=True)
            await asyncio.sleep(self._pause_after(began))
        else:
            self._outage.end()
            self._pause = self._pause_after(began)

    def _pause_after(self, began: float) -> float:
        wanted = self._limits.backup_pause_factor * (time.monotonic() - began)
        return min(max(self._limits.between_backups, wanted), compaction.REWRITE_SECONDS)

    async def _replace(self, only_if_due: bool = False) -> None:
        async with self._draft() as draft:
            if only_if_due and not compaction.is_older(self.file, self._pause):
                return  # another replica has just done it
            await check_nothing_is_lost(self._store, self.file)
            if await backup.is_half_restored(self._store):
                raise CannotRun("A restore has not finished.")
            if not await backup.has_data(self._store):
                return
            count = (await backup_state.read(self._store)).backups
            with suppress(StoreAway):  # a Redis that refuses writes needs its backup most of all
                await backup_state.note(self._store, "backups", count + 1)
            await self._write(draft)
            if backup_state_in(draft).backups < count:
                raise CannotRun("Redis lost data while it was being read.")
            draft.replace(self.file)

    @asynccontextmanager
    async def _draft(self) -> AsyncIterator[Path]:
        """For one replica at a time. A draft that a kill left behind holds names, and goes."""
        folder = self.file.parent
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (folder / "lock").open("w") as held:
            await lock(held, fcntl.LOCK_EX)
            for old in folder.glob("draft-*"):
                shutil.rmtree(old)
            with tempfile.TemporaryDirectory(prefix="draft-", dir=folder) as new:
                yield Path(new, self.file.name)

    async def _write(self, draft: Path) -> None:
        writer = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __name__),
            stdin=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            start_new_session=True,  # Ctrl+C is for the bot
        )
        try:
            _, said = await writer.communicate(pickle.dumps((self._settings, draft)))
        finally:
            if writer.returncode is None:
                writer.kill()
                await writer.wait()
        words = said.decode(errors="replace").strip().rpartition("\n")[2]
        if writer.returncode:
            raise CannotRun(words or f"Its process ended with {writer.returncode}.")
        if words:
            log.warning(words)

    async def _names_the_forgotten(self) -> bool:
        forgotten = (await backup_state.read(self._store)).forgotten
        return self.file.exists() and forgotten not in ("", backup_state_in(self.file).forgotten)

    async def _drop_if_it_names_the_forgotten(self, lost_too: bool) -> None:
        """The only copy of what Redis has lost is kept for as long as a name may be."""
        if not lost_too and await _is_behind(self._store, self.file):
            return
        if await self._names_the_forgotten():
            self.file.unlink()
            log.warning(f"Deleted the backup {self.file}: somebody in it has been forgotten.")


if __name__ == "__main__":
    try:
        asyncio.run(write_backup(*pickle.load(sys.stdin.buffer)))
    except CannotRun as problem:
        sys.exit(str(problem))
    except Exception as error:  # its text may quote a hand
        sys.exit(type(error).__name__)
