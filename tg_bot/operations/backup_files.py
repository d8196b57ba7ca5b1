"""Backup files: gzipped JSON that only its owner can read, since it holds every hand.

Each key has a line, so that a large backup need not be in memory as a whole.
"""

import errno
import gzip
import io
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from tg_bot.problems import CannotRun
from tg_bot.settings import Settings
from tg_bot.store import StoreAway, backup, backup_state
from tg_bot.store.backup import Backup, Key
from tg_bot.store.backup_state import BackupState
from tg_bot.store.formats import FORMAT
from tg_bot.store.live_dump import snapshot
from tg_bot.store.opening import open_store

# For a Redis that makes us read all keys in one step.
REDIS_SECONDS = 120

_KEYS_BEGIN, _KEYS_END = b'"keys":[\n', b"]}"
_SPOILT = (gzip.BadGzipFile, EOFError, zlib.error, ValueError)


async def write_backup(settings: Settings, path: Path) -> int:
    """Returns the number of keys. An older file of that name is replaced only by a whole one."""
    async with open_store(
        settings.redis_url, settings.data_dir, settings.bot_id, REDIS_SECONDS
    ) as store:
        try:
            held = await snapshot(store)
        except StoreAway as error:
            raise CannotRun(f"Redis failed ({error}). No backup is written: try again.") from None
    if not backup.is_data(held):
        raise CannotRun(
            "Redis holds nothing of this bot's, so no backup is written. "
            "Use the BOT_TOKEN and the REDIS_URL or DATA_DIR that the bot runs with."
        )
    if backup_state.KEY in held:  # first, for `backup_state_in`
        held = {backup_state.KEY: held[backup_state.KEY]} | held
    _write(path, _lines(store.prefix, backup.as_keys(held)))
    return len(held)


async def restore_backup(settings: Settings, path: Path, overwrite: bool) -> int:
    packed, prefix, count = _read(path)
    async with open_store(
        settings.redis_url, settings.data_dir, settings.bot_id, REDIS_SECONDS
    ) as store:
        if prefix != store.prefix:
            raise CannotRun(f"{path} is another bot's backup. Set BOT_TOKEN to that bot's token.")
        try:
            restored = await backup.restore_keys(store, _unpack(io.BytesIO(packed))[1], overwrite)
            kept = backup_state_in(backup.kept_file(settings.data_dir, settings.bot_id))
            if restored and kept.backups:  # to go back on purpose is not to lose data
                await backup_state.note(store, "backups", kept.backups)
        except StoreAway as error:
            raise CannotRun(
                f"Redis failed ({error}). Run the restore again: the bot may wait until you do."
            ) from None
    if not restored:
        raise CannotRun("Redis already holds this bot's data. Add --force to overwrite it.")
    return count


def backup_state_in(path: Path) -> BackupState:
    """As of that backup. One that is missing or spoilt has nothing to protect."""
    with suppress(OSError, *_SPOILT), path.open("rb") as file:
        first = next(iter(_unpack(file)[1]), None)
        if first and first.name == backup_state.KEY:
            return BackupState.model_validate(dict(first.writes))
    return BackupState()


def _lines(prefix: str, keys: Iterable[Key]) -> Iterator[bytes]:
    heading = Backup(format=FORMAT, prefix=prefix, keys=[]).model_dump_json().encode()
    yield heading.removesuffix(_KEYS_END)
    for place, key in enumerate(keys):
        yield (b",\n" if place else b"\n") + key.model_dump_json().encode()
    yield b"\n" + _KEYS_END


def _write(path: Path, lines: Iterable[bytes]) -> None:
    try:
        if path.exists() and not path.is_file():  # renaming would replace a pipe or a device
            raise OSError(0, "It is not a plain file")
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "backup")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
                    packed.writelines(lines)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        fix = "Free some of its disk." if error.errno == errno.ENOSPC else "Choose another file."
        raise CannotRun(f"Cannot write {path}: {error.strerror}. {fix}") from None


def _read(path: Path) -> tuple[bytes, str, int]:
    """Its content, its prefix and the number of its keys, once every one has been checked."""
    try:
        packed = path.read_bytes()  # a pipe can be read only once
        heading, keys = _unpack(io.BytesIO(packed))
        if heading.format > FORMAT:
            raise CannotRun(f"{path} was written by a newer release. Upgrade the bot first.")
        names = [key.name for key in keys]
        if len(set(names)) < len(names):
            raise ValueError
    except _SPOILT:
        raise CannotRun(
            f"{path} is not a whole backup. Use one from `zombie-bot backup`."
        ) from None
    except OSError as error:
        raise CannotRun(f"Cannot read {path}: {error.strerror}. Check the name.") from None
    return packed, heading.prefix, len(names)


def _unpack(packed: IO[bytes]) -> tuple[Backup, Iterable[Key]]:
    text = gzip.GzipFile(fileobj=packed, mode="rb")
    first = text.readline()
    if first.endswith(_KEYS_BEGIN):
        return Backup.model_validate_json(first + _KEYS_END), _key_by_key(text)
    whole = Backup.model_validate_json(first + text.read())  # earlier releases wrote one line
    return whole, whole.keys


def _key_by_key(text: gzip.GzipFile) -> Iterator[Key]:
    while not (line := text.readline()).startswith(b"]"):
        yield Key.model_validate_json(line.rstrip(b",\n"))
    if (line + text.read()).strip() != _KEYS_END:  # only at its end is the checksum compared
        raise ValueError
