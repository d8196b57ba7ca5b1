"""A bot's data as plain values, which any Redis or Valkey version can take back."""

import re
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from tg_bot.store.connection import Store, named
from tg_bot.store.formats import FORMAT

_SCORE = re.compile(r"-?(inf|[0-9]{1,99}(\.[0-9]+)?(e[+-]?[0-9]{1,2})?)")


class Key(BaseModel):
    """A script cannot be rolled back, so whatever Redis would refuse is refused here first."""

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

    @model_validator(mode="after")
    def _has_each_key_once(self) -> Self:
        if len({key.name for key in self.keys}) < len(self.keys):
            raise ValueError
        return self


async def take(store: Store) -> Backup:
    """All keys as of one moment. Redis does nothing else meanwhile."""
    keys = [Key(**named(key)) for key in await store.run("backup")]
    return Backup(format=FORMAT, prefix=store.prefix, keys=keys)


async def restore(store: Store, backup: Backup, overwrite: bool) -> bool:
    """Replace all of the bot's data in one step. False if it has some and may not lose it."""
    keys = backup.model_dump()["keys"]
    return bool(await store.run("restore", keys=keys, overwrite=overwrite))
