"""Reads of sets that may be large, a page at a time, so that none holds Redis up."""

from tg_bot.store.connection import Store, named
from tg_bot.store.records import LOG, log_id

FEW_LOBBIES = 25


async def members(store: Store, key: str) -> list[str]:
    return sorted({one async for page in store.scan("SSCAN", store.prefix + key) for one in page})


async def lobbies_around(store: Store, person: int) -> list[str]:
    """The ids of all in which they have a place, and perhaps of some that they have left."""
    return await awake(store, f"links:{person}")


async def awake(store: Store, key: str) -> list[str]:
    """The ids of a set's lobbies. If they are many, only of those with anyone in them."""
    found = set[str]()
    cursor: object = False
    while True:
        page = named(await store.run("awake", set=key, cursor=cursor, few=FEW_LOBBIES))
        found.update(page["lobbies"])
        if not (cursor := page.get("cursor")):
            return sorted(found)


async def logs_of(store: Store, lobby: str) -> list[str]:
    """Their ids, without asking the lobby. It looks through every key, so it is slow."""
    start = store.prefix + LOG.key("")
    pages = store.scan("SCAN", match=start + log_id(lobby, 0).removesuffix("0") + "*")
    return [key.removeprefix(start) async for page in pages for key in page]
