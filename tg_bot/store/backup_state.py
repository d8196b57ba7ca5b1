"""What tells whether the automatic backup and Redis's files are up to date. It names nobody."""

import secrets
from typing import Literal

from pydantic import BaseModel

from tg_bot.store.connection import Store
from tg_bot.store.unit_of_work import UnitOfWork

KEY = "housekeeping"


class BackupState(BaseModel):
    backups: int = 0  # how many were begun: a Redis that counts fewer than its backup has lost data
    forgotten: str = ""  # changes whenever somebody is forgotten
    cleared: str = ""  # what that was when the private Redis's files were last cleared


async def read(store: Store) -> BackupState:
    return BackupState.model_validate(await store.call("HGETALL", KEY))


def note_forgotten(work: UnitOfWork) -> None:
    work.stage("HSET", KEY, "forgotten", secrets.token_hex(8))


async def note(store: Store, name: Literal["backups", "cleared"], value: int | str) -> None:
    await store.call("HSET", KEY, name, value)
