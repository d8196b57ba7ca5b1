"""Backup files: gzipped JSON that only its owner can read, since it holds every hand."""

import gzip
import os
import tempfile
import zlib
from pathlib import Path

from pydantic import ValidationError

from tg_bot.problems import CannotRun
from tg_bot.settings import Settings
from tg_bot.store import StoreAway, backup
from tg_bot.store.formats import FORMAT
from tg_bot.store.opening import open_store

# A script over all keys takes far longer than any call of the bot's own.
REDIS_SECONDS = 120


async def write_backup(settings: Settings, path: Path) -> int:
    """Returns the number of keys. An older file of that name is replaced only by a whole one."""
    async with open_store(
        settings.redis_url, settings.data_dir, settings.bot_id, REDIS_SECONDS
    ) as store:
        try:
            taken = await backup.take(store)
        except StoreAway as error:
            raise CannotRun(f"Redis failed ({error}). No backup is written: try again.") from None
    if not taken.keys:
        raise CannotRun(
            "Redis holds nothing of this bot's, so no backup is written. "
            "Use the BOT_TOKEN and the REDIS_URL or DATA_DIR that the bot runs with."
        )
    _write(path, gzip.compress(taken.model_dump_json().encode()))
    return len(taken.keys)


async def restore_backup(settings: Settings, path: Path, overwrite: bool) -> int:
    saved = _read(path)
    async with open_store(
        settings.redis_url, settings.data_dir, settings.bot_id, REDIS_SECONDS
    ) as store:
        if saved.prefix != store.prefix:
            raise CannotRun(f"{path} is another bot's backup. Set BOT_TOKEN to that bot's token.")
        try:
            restored = await backup.restore(store, saved, overwrite)
        except StoreAway as error:
            raise CannotRun(f"Redis failed ({error}). Run the restore again.") from None
    if not restored:
        raise CannotRun("Redis already holds this bot's data. Add --force to overwrite it.")
    return len(saved.keys)


def _write(path: Path, content: bytes) -> None:
    try:
        if path.exists() and not path.is_file():  # renaming would replace a pipe or a device
            raise OSError(0, "It is not a plain file")
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "backup")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise CannotRun(f"Cannot write {path}: {error.strerror}. Choose another file.") from None


def _read(path: Path) -> backup.Backup:
    try:
        saved = backup.Backup.model_validate_json(gzip.decompress(path.read_bytes()))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValidationError):
        raise CannotRun(
            f"{path} is not a whole backup. Use one from `zombie-bot backup`."
        ) from None
    except OSError as error:
        raise CannotRun(f"Cannot read {path}: {error.strerror}. Check the name.") from None
    if saved.format > FORMAT:
        raise CannotRun(f"{path} was written by a newer release. Upgrade the bot first.")
    return saved
