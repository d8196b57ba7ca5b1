"""The private Redis's append-only files, and the damage that a power cut does to them.

Only whoever holds the server's lock may change them.
"""

import logging
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

COPIES = "damaged"

# The base counts too: it is the only part until Redis 7 has once loaded an earlier one's file.
_PART = re.compile(rb"^file ([\w.]+\.aof) seq \d+ type [bi]\b", re.MULTILINE)
_WHOLE_UP_TO = re.compile(rb"ok_up_to=(\d+)")
# The start of one command or transaction. No value that we store holds a raw \r or \0.
_COMMAND = rb"\*\d+\r\n(\$\d+\r\n[^\r\0]*\r\n)*"
_CUT_SHORT = re.compile(
    rb"(\*1\r\n\$5\r\nMULTI\r\n(%b)*|%b)?([*$]\d*\r?|\$\d+\r\n[^\r\0]*\r?)?" % (_COMMAND, _COMMAND)
)

log = logging.getLogger(__name__)


class Damaged(Exception):
    """Not as a write that was cut short leaves it, so confirmed changes may lie beyond."""

    def __init__(self, file: Path, offset: int) -> None:
        super().__init__(f"{file} is damaged at byte {offset}")
        self.file = file


def exists(folder: Path) -> bool:
    return _index(folder).exists()


def cut_damaged_tail(folder: Path, program: str) -> None:
    """Keeps a copy, and does nothing to a file that is whole. Raises `Damaged`.

    `redis-check-aof --fix` and `aof-load-truncated` keep no copy, and cut confirmed changes too.
    """
    if not (file := _last_file(folder)) or (whole := _whole_length(file, program)) is None:
        return
    with file.open("r+b") as opened:
        opened.seek(whole)
        if not (tail := opened.read()):
            return
        if b"\r\nEXEC\r\n" in tail or not _CUT_SHORT.fullmatch(tail.rstrip(b"\0")):
            raise Damaged(file, whole)
        copy = _keep_copy(file, folder / COPIES)
        opened.truncate(whole)
        os.fsync(opened.fileno())
    log.warning(
        "The private Redis's file had a damaged tail, as after a power cut. It is cut off, "
        "and every whole change before it is kept. The copy is deleted within a day.",
        extra={"file": str(file), "bytes_cut": len(tail), "copy": str(copy)},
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


def _whole_length(file: Path, program: str) -> int | None:
    """Up to the last whole change. None if the checker gives up: the server will then say why."""
    check = subprocess.run(
        ["redis-check-aof", file],  # under this name the server is its own checker
        executable=program,
        env=os.environ | {"LC_ALL": "C"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    return int(whole[1]) if (whole := _WHOLE_UP_TO.search(check.stdout)) else None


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
