"""Settings that were written and are not read. No value is quoted: any may be a secret."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from tg_bot.env_file import Line, read_lines
from tg_bot.problems import CannotRun
from tg_bot.settings import Settings, environment, tidied

_NAMES = [name.upper() for name in Settings.model_fields]
# Names that other programs use, and whose spelling alone would point to the wrong setting.
_OTHER_NAMES = {
    "API_KEY": "BOT_TOKEN",
    "PROXY_URL": "HTTPS_PROXY",
    "RATE_GROUP_PER_SECOND": "RATE_GROUP_PER_MINUTE",
    "TMA_URL": "MINI_APP_URL",
    "WEBAPP": "MINI_APP_URL",
    "WEB_APP_URL": "MINI_APP_URL",
    "WEBHOOK_PORT": "PORT",
}
# Python's own libraries read these, and they know nothing of `.env`.
_ONLY_IN_THE_ENVIRONMENT = ("NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR", "TZ", "LANG")
_TOKEN = re.compile(r"\d{5,16}:[\w-]{20,}")
_SAFE_TO_SHOW = re.compile(r"[\w.-]{1,40}")


def settings_warnings(env_file: Path = Path(".env")) -> list[str]:
    """One line for each, with its fix. Raises `CannotRun` as `load_settings` does."""
    variables = environment()
    lines = read_lines(env_file, variables)
    are_set = {name.upper() for name in variables} | {x.name.upper() for x in lines if x.value}
    return [
        *_in_the_file(env_file, lines, variables),
        *_set_twice(env_file, lines),
        *_in_the_environment(variables, are_set, {line.name for line in lines}),
        *(() if "BOT_TOKEN" in are_set else _in_another_file(env_file)),
    ]


def _in_the_file(path: Path, lines: list[Line], variables: dict[str, str]) -> Iterator[str]:
    known = variables.keys() | {line.name for line in lines}
    used = {name for line in lines for name in re.findall(r"\$\{([^:}]*)", line.written)}
    for line in lines:
        name, where = line.name.upper(), f"Line {line.number} of {path}:"
        if name in _NAMES:
            if known & set(re.findall(r"\$(\w+)", line.written)):  # any other $ may be a password's
                yield f"{where} a bare $NAME is not expanded. If it should be, write ${{NAME}}."
        elif name.startswith("COMPOSE_") or line.name in used:
            continue
        elif name not in _ONLY_IN_THE_ENVIRONMENT:
            shown = line.name if _SAFE_TO_SHOW.fullmatch(line.name) else "this name"
            meant = _meant(name, line.value, [*_NAMES, *_OTHER_NAMES], likeness=0.55)
            fix = f"Did you mean {meant}?" if meant else "docs/operations.md lists the settings."
            yield f"{where} {shown} is not a setting, so it is ignored. {fix}"
        elif variables.get(line.name, "") != line.value:
            yield f"{where} {name} is not read from this file. Set it in the environment."


def _set_twice(path: Path, lines: list[Line]) -> Iterator[str]:
    for name in _NAMES:
        own = [line for line in lines if line.name.upper() == name and line.value.strip()]
        if len({tidied(name.lower(), line.value) for line in own}) > 1:
            yield f"{path} gives {name} more than one value. Only line {own[-1].number} counts."


def _in_the_environment(
    variables: dict[str, str], are_set: set[str], in_file: set[str]
) -> Iterator[str]:
    """Compose passes `.env` this way. Most variables are other programs', so it takes more."""
    for written, value in variables.items():
        name = written.upper()
        if name in _NAMES:
            if {*variables, *in_file} & set(re.findall(r"\$\{?(\w+)", value)):
                yield f"{written} in the environment names a variable, which is not expanded there."
        elif name != "HTTP_PROXY" and written not in in_file and _SAFE_TO_SHOW.fullmatch(written):
            meant = _meant(name, value, _NAMES, likeness=0.88)
            # HOST and PORT are a letter away from too many words.
            if meant and "_" in meant and meant not in are_set:
                yield f"{written} in the environment is not a setting. Did you mean {meant}?"


def _in_another_file(path: Path) -> Iterator[str]:
    """Editors add `.txt`, file managers refuse the dot, and the example is there to be edited."""
    for name in (".env.txt", "env", "env.txt", ".env.example"):
        other = path.with_name(name)
        with suppress(CannotRun):
            if any(_is_token(line.value) for line in read_lines(other, {})):
                yield f"There is a token in {other}, which is not read. Move it to {path}."


def _meant(name: str, value: str, among: list[str], likeness: float) -> str | None:
    close = ["BOT_TOKEN"] if _is_token(value) else get_close_matches(name, among, 1, likeness)
    return _OTHER_NAMES.get(close[0], close[0]) if close else None


def _is_token(value: str) -> bool:
    return bool(_TOKEN.fullmatch(tidied("bot_token", value)))
