"""The lines of `.env`, however it was saved.

`dotenv_values` would skip a line that it cannot read, and take an unset `${NAME}` as empty.
Its parser lets us name both.
"""

import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import webencodings
from dotenv.parser import parse_stream
from dotenv.variables import Variable, parse_variables

from tg_bot.problems import CannotRun

INVISIBLE = re.compile("[\ufeff\u200b-\u200f]")


class Line(NamedTuple):
    number: int
    name: str
    value: str  # bytes that are not UTF-8 are kept, as surrogates
    written: str  # before `${NAME}` was expanded
    unset: list[str]  # the names that it needs and that have no value, also through other lines


def read_lines(path: Path, environment: Mapping[str, str]) -> list[Line]:
    """Empty if there is no such file. `${NAME}` comes from the environment, or a line above."""
    try:
        text, _ = webencodings.decode(path.read_bytes(), "utf-8", "surrogateescape")
    except (FileNotFoundError, IsADirectoryError):  # a virtual environment may have this name
        return []
    except OSError as error:
        raise CannotRun(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
    except UnicodeDecodeError:  # such as UTF-16 that `echo >>` has added to
        raise CannotRun(f"Cannot read {path}: its encoding is broken. Save it as UTF-8.") from None
    lines, known, lacking = [], dict(environment), dict[str, list[str]]()
    for key, written, source, is_bad in parse_stream(StringIO(INVISIBLE.sub("", text), None)):
        number = source.line + source.string[: -len(source.string.lstrip())].count("\n")
        if is_bad or (key and written is None):
            raise CannotRun(f"Line {number} of {path} cannot be read. Write it as NAME=value.")
        if not key:
            continue
        parts = list(parse_variables(written or ""))
        needed = [part for part in parts if isinstance(part, Variable)]
        unset = [each.name for each in needed if each.name not in known and each.default is None]
        unset += [name for each in needed for name in lacking.get(each.name, ())]
        value = "".join(part.resolve(known) for part in parts)
        lines.append(Line(number, key, value, written or "", unset))
        if written and key not in environment:
            known[key], lacking[key] = value, unset
    return lines
