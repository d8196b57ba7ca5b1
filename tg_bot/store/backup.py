"""A bot's data as plain values, which any Redis or Valkey version can take back."""

import re
import secrets
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from tg_bot.store.connection import Store
from tg_bot.store.live_dump import TRANSIENT, KeyDump, lasting_names

_WRITE = {"string": "SET", "hash": "HSET", "set": "SADD", "zset": "ZADD", "stream": "XADD"}
# A bot that has merely been started has written these, and nothing in them can be lost.
_NOT_DATA = ("clock", "time", "file", "stamp", "profile", "housekeeping")
_SCORE = re.compile(r"-?(inf|[0-9]{1,99}(\.[0-9]+)?(e[+-]?[0-9]{1,2})?)")


class Key(BaseModel):
    """A restore cannot be rolled back, so whatever Redis would refuse is refused here first."""

    name: str
    type: Literal["string", "hash", "set", "zset", "stream"]
    ttl: Annotated[int, Field(lt=10**14)]  # in milliseconds; negative is for ever
    # The arguments of each command that rebuilds it.
    writes: list[list[str]]

    @model_validator(mode="after")
    def _can_be_written(self) -> Self:
        if not all(map(self._takes, self.writes)):
            raise ValueError
        return self

    def _takes(self, write: list[str]) -> bool:
        match self.type, write:
            case ("string" | "set", [_]) | ("hash", [_, _]):
                return True
            case "zset", [score, _]:
                return bool(_SCORE.fullmatch(score))
            case "stream", ["*", *fields]:
                return len(fields) in range(2, 100, 2)
        return False


class Backup(BaseModel):
    format: int
    prefix: str
    keys: list[Key]


def as_keys(held: dict[str, KeyDump]) -> Iterator[Key]:
    for name, (type, ttl, content) in held.items():
        yield Key(name=name, type=type, ttl=ttl, writes=_writes(type, content))


async def restore_keys(
    store: Store, keys: Iterable[Key], overwrite: bool, step_characters: int = 200_000
) -> bool:
    """Replace all of the bot's data. False if it has some and may not lose it.

    It goes in small steps, and from the first to the last no script will work on the data.
    """
    if not overwrite and not await is_half_restored(store) and await has_data(store):
        return False
    step = partial(store.run, "restore", id=secrets.token_hex(8), first=False)
    # The times in these go by clocks that the backup sets back.
    await step(first=True, writes=[["DEL", name] for name in TRANSIENT])
    async for names in lasting_names(store):
        await step(writes=[["DEL", name] for name in names])
    for writes in _in_steps(keys, step_characters):
        await step(writes=writes)
    await step(writes=[["DEL", "restoring"]])
    return True


async def is_half_restored(store: Store) -> bool:
    return bool(await store.call("EXISTS", "restoring"))


async def has_data(store: Store) -> bool:
    async for names in lasting_names(store):
        if is_data(names):
            return True
    return False


def is_data(names: Iterable[str]) -> bool:
    return any(name.partition(":")[0] not in _NOT_DATA for name in names)


def kept_file(data_dir: Path, bot_id: int) -> Path:
    """The automatic backup. It is beside the private Redis's folder, which may be moved away."""
    return data_dir / "backups" / f"{bot_id}.json.gz"


def taken_at(file: Path) -> str:
    return f"{datetime.fromtimestamp(file.stat().st_mtime, UTC):%Y-%m-%d %H:%M} UTC"


def _writes(type: str, content: Any) -> list[list[str]]:
    match type:
        case "string":
            return [[content]]
        case "set":
            return [[member] for member in content]
        case "stream":
            return [["*", *fields] for _, fields in content]
    pairs = zip(content[::2], content[1::2], strict=True)
    return [[value, name] if type == "zset" else [name, value] for name, value in pairs]


def _in_steps(keys: Iterable[Key], characters: int) -> Iterator[list[list[str]]]:
    step, size = [], 0
    for key in keys:
        commands = [[_WRITE[key.type], key.name, *write] for write in key.writes]
        if key.ttl >= 0:
            commands.append(["PEXPIRE", key.name, str(key.ttl)])
        for command in commands:
            step.append(command)
            size += sum(map(len, command))
            if size >= characters:
                yield step
                step, size = [], 0
    yield step
