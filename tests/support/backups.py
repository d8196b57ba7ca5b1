"""A bot's keys as plain values, with no file in between."""

from tg_bot.store import backup, live_dump
from tg_bot.store.formats import FORMAT


async def take_backup(store, **how):
    keys = backup.as_keys(await live_dump.snapshot(store, **how))
    return backup.Backup(format=FORMAT, prefix=store.prefix, keys=list(keys))
