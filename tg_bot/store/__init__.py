"""Redis: its scripts, the unit of work and the stored formats. docs/data.md lists the keys."""

from tg_bot.store.connection import Store, StoreAway

__all__ = ["Store", "StoreAway"]
