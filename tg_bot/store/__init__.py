"""Every Redis key, script and stored format. docs/data.md lists the keys."""

from tg_bot.store.connection import Store, StoreAway

__all__ = ["Store", "StoreAway"]
