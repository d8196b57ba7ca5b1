"""`zombie-bot stats`: who plays, as a table."""

from dataclasses import astuple

from tg_bot.features.usage import figures
from tg_bot.problems import CannotRun
from tg_bot.settings import Settings
from tg_bot.store import StoreAway
from tg_bot.store.opening import explain, open_store

_ROWS = ("People", "  came back", "Groups", "  came back", "Finished games")
_MEANING = (
    "The day is today in UTC. The week and the month are the last 7 and 30 days.\n"
    "Whoever came back had played on an earlier day too."
)


async def table(settings: Settings) -> str:
    try:
        async with open_store(settings.redis_url, settings.data_dir, settings.bot_id) as store:
            periods = await figures.read(store)
    except StoreAway as error:
        raise CannotRun(f"Redis {explain(error)}") from None
    columns = ((period.title(), *astuple(counted)) for period, counted in periods.items())
    lines = [
        f"{name:14}" + "".join(f"{cell:>9}" for cell in cells)
        for name, *cells in zip(("", *_ROWS), *columns, strict=True)
    ]
    return "\n".join((*lines, "", _MEANING))
