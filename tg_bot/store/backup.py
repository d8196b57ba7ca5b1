"""A bot's data as plain values, which any Redis or Valkey version can take back."""

from typing import Any, Literal

from pydantic import BaseModel

from tg_bot.store.connection import Store
from tg_bot.store.formats import FORMAT


class Key(BaseModel):
    name: str
    type: Literal["string", "hash", "set", "zset", "stream"]
    ttl: int  # in milliseconds; negative is for ever
    # The arguments of each command that rebuilds it.
    writes: list[list[str]]


class Backup(BaseModel):
    format: int
    prefix: str
    keys: list[Key]


async def take(store: Store) -> Backup:
    """All keys as of one moment. Redis does nothing else meanwhile."""
    keys: list[Any] = await store.run("backup")
    return Backup(
        format=FORMAT,
        prefix=store.prefix,
        keys=[
            Key(name=name, type=type, ttl=ttl, writes=writes) for name, type, ttl, writes in keys
        ],
    )


async def restore(store: Store, backup: Backup, overwrite: bool) -> bool:
    """Replace all of the bot's data in one step. False if it has some and may not lose it."""
    keys = backup.model_dump()["keys"]
    return bool(await store.run("restore", keys=keys, overwrite=overwrite))
