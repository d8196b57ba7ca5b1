"""What forgetting a person takes beyond their records: letters under way, and what is set aside."""

import re
from collections.abc import Iterable

from tg_bot.store import housekeeping, inbox, searches
from tg_bot.store.unit_of_work import Work, digest

FAREWELL_SECONDS = 3600


def mark(work: Work, person: int) -> None:
    """So that the letters which wait at the commit can be told from later ones."""
    work.note_inbox_at_commit(_key(person), FAREWELL_SECONDS)
    housekeeping.note_forgotten(work)


async def was_waiting(work: Work, person: int) -> bool:
    """Whether this work's letter was already in the inbox when they were forgotten."""
    if not (letter := work.letter):
        return False
    last = await work.store.command("HGET", work.store.prefix + _key(person), letter.shard)
    return bool(last) and inbox.place(letter.id) <= inbox.place(last)


async def is_under_way(work: Work, chat: int) -> bool:
    """Whether a post that is `parting` has yet to get there."""
    return bool(await work.store.command("HEXISTS", f"{work.store.prefix}posts:{chat}", "!"))


async def discard_asides(work: Work, person: int, links: Iterable[str]) -> None:
    """Those that have their id in them, or are of a record that mentioned them."""
    store, theirs = work.store, set(links)
    id = re.compile(rf"(?<![\d.-]){person}(?!\d)")
    for name in await searches.members(store, "asides"):
        text = await store.command("GET", f"{store.prefix}aside:{name}")
        if text is None or name in theirs or id.search(f"{name} {text}"):
            work.stage("DEL", f"aside:{name}")
            work.stage("SREM", "asides", name)


def _key(person: int) -> str:
    return "farewell:" + digest(f"person {person}")
