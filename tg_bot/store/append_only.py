"""The private Redis's append-only files, and the damage that a power cut does to them.

Only whoever holds the server's lock may change them.
"""

import logging
import mmap
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

COPIES = "damaged"

# The base counts too: it is the only part until Redis 7 has once loaded an earlier one's file.
_PART = re.compile(rb"^file ([\w.]+\.aof) seq \d+ type [bi]\b", re.MULTILINE)
_COMMAND = re.compile(rb"\*([1-9]\d{0,9})\r\n")
_WORD = re.compile(rb"\$(\d{1,10})\r\n")
_TORN_HEADING = re.compile(rb"([*$]\d{0,10}\r?)?")
_LATER_COMMAND = re.compile(rb"\r\n\*\d+\r\n\$\d+\r\n")
# Before Redis 7 a rewritten file begins with a snapshot.
_SNAPSHOT = re.compile(rb"REDIS|VALKEY")
_SOUND_SNAPSHOT = re.compile(rb"\[offset (\d+)\] \S+ RDB looks OK")
_BLOCK = 65536

log = logging.getLogger(__name__)


class Damaged(Exception):
    """Not as a write that was cut short leaves it, so confirmed changes may lie beyond."""

    def __init__(self, file: Path, offset: int) -> None:
        super().__init__(f"{file} is damaged at byte {offset}")
        self.file = file


def exists(folder: Path) -> bool:
    return _index(folder).exists()


def ends_in_zeros(folder: Path) -> bool:
    """Redis must not try such a file: it would take zeros that fill a last value for that value."""
    if not (file := _last_file(folder)):
        return False
    with file.open("rb") as content:
        content.seek(-1, os.SEEK_END)
        return content.read() == b"\0"


def cut_damaged_tail(folder: Path, program: str) -> None:
    """Keeps a copy, and does nothing to a file that is whole. Raises `Damaged`.

    `program` is the path of the server that will load it.
    """
    if not (file := _last_file(folder)):
        return
    with file.open("r+b") as opened:
        with mmap.mmap(opened.fileno(), 0) as content:
            size, whole = len(content), _whole_length(file, content, program)
        if whole == size:
            return
        copy = _keep_copy(file, folder / COPIES)
        opened.truncate(whole)
        os.fsync(opened.fileno())
    log.warning(
        "The private Redis's file had a damaged tail, as after a power cut. It is cut off, "
        "and every whole change before it is kept. The copy is deleted within a day.",
        extra={"file": str(file), "bytes_cut": size - whole, "copy": str(copy)},
    )


def drop_drafts(folder: Path) -> None:
    """A rewrite that was killed leaves its draft for ever, with every name of that day."""
    for draft in folder.glob("temp-rewriteaof-*.aof"):
        draft.unlink(missing_ok=True)


def _index(folder: Path) -> Path:
    """The manifest of Redis 7's files, or the single file of earlier ones."""
    manifest = folder / "appendonlydir" / "appendonly.aof.manifest"
    return manifest if manifest.exists() else folder / "appendonly.aof"


def _last_file(folder: Path) -> Path | None:
    """The one that Redis appends to, unless it is empty."""
    file = _index(folder)
    if file.suffix == ".manifest":
        if not (parts := _PART.findall(file.read_bytes())):
            return None
        file = file.with_name(parts[-1].decode())
    return file if file.is_file() and file.stat().st_size else None


def _whole_length(file: Path, content: mmap.mmap, program: str) -> int:
    """Up to the last whole change. A script's writes are one change, between MULTI and EXEC."""
    end = _without_zeros(content)
    whole = at = _snapshot_length(file, program) if _SNAPSHOT.match(content) else 0
    in_transaction = False
    while at < end and (command := _read_command(file, content, at, end)):
        name, at = command
        in_transaction = name == b"MULTI" or (in_transaction and name != b"EXEC")
        if not in_transaction:
            whole = at
    return whole


def _without_zeros(content: mmap.mmap) -> int:
    for start in reversed(range(0, len(content), _BLOCK)):
        if written := content[start : start + _BLOCK].rstrip(b"\0"):
            return start + len(written)
    return 0


def _snapshot_length(file: Path, program: str) -> int:
    """Redis must read it through: its last bytes cannot be told from a damaged tail."""
    check = subprocess.run(
        ["redis-check-rdb", file],  # under this name the server is its own checker
        executable=program,
        env=os.environ | {"LC_ALL": "C"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    if not (sound := _SOUND_SNAPSHOT.search(check.stdout)):
        raise Damaged(file, 0)
    return int(sound[1])


def _read_command(file: Path, content: mmap.mmap, start: int, end: int) -> tuple[bytes, int] | None:
    """Its name and where it ends, or None if it is sound as far as it goes, but breaks off."""
    at, name = start, b""
    if heading := _COMMAND.match(content, at, end):
        at = heading.end()
        for _ in range(int(heading[1])):
            if not (word := _WORD.match(content, at, end)):
                break
            at = word.end() + int(word[1]) + 2
            # A length that has been spoilt can reach past the end too, over whole commands.
            if at > end and not _LATER_COMMAND.search(content, word.end(), end):
                return None
            if content[at - 2 : at] != b"\r\n":
                raise Damaged(file, start)
            name = name or content[word.end() : at - 2].upper()
        else:
            return name, at
    if _TORN_HEADING.fullmatch(content, at, end):
        return None
    raise Damaged(file, start)


def _keep_copy(file: Path, folder: Path) -> Path:
    folder.mkdir(mode=0o700, exist_ok=True)
    copy = folder / f"{file.name}.{time.time_ns()}"
    try:
        shutil.copy(file, copy)
        for path in (copy, folder, folder.parent):
            descriptor = os.open(path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
    except OSError:
        copy.unlink(missing_ok=True)  # half a copy would only fill the disk further
        raise
    return copy
