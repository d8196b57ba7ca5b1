"""The lines of `.env`, however it was saved."""

import codecs
import re
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import parse_stream

from tg_bot.problems import CannotRun

INVISIBLE = re.compile("[\ufeff\u200b-\u200f]")


class Line(NamedTuple):
    number: int
    name: str
    value: str  # bytes that are not UTF-8 are kept, as surrogates


def read_lines(path: Path) -> list[Line]:
    """Empty if there is no such file."""
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # a virtual environment may have this name
        return []
    except OSError as error:
        raise CannotRun(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = raw.decode("utf-16", "replace") if is_utf16 else raw.decode("utf-8", "surrogateescape")
    lines = []
    for line in parse_stream(StringIO(INVISIBLE.sub("", text), newline=None)):
        written = line.original.string
        number = line.original.line + written[: -len(written.lstrip())].count("\n")
        if line.error or (line.key and line.value is None):
            raise CannotRun(f"Line {number} of {path} cannot be read. Write it as NAME=value.")
        if line.key:
            lines.append(Line(number, line.key, line.value or ""))
    return lines
