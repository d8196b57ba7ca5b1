"""How many people and groups play, and how many games they finish.

Each is counted under the last day on which they played, and so once in any run of days.
"""

from collections import Counter
from dataclasses import dataclass, replace

from core.challenges.progress import day_of, end_of
from tg_bot.service.context import Context
from tg_bot.service.events import Saved
from tg_bot.store import Store
from tg_bot.store.connection import named
from tg_bot.store.records import GROUP, PERSON, LastPlayed
from tg_bot.store.unit_of_work import UnitOfWork

PERIODS = {"day": 1, "week": 7, "month": 30}  # days in UTC, up to and with today
DAYS_KEPT = max(PERIODS.values())


@dataclass(frozen=True, slots=True)
class Figures:
    people: int = 0
    people_back: int = 0  # of them, those who had played on an earlier day too
    groups: int = 0
    groups_back: int = 0
    games: int = 0  # that somebody won


async def read(store: Store) -> dict[str, Figures]:
    """By period."""
    work = UnitOfWork(store)
    await work.fetch()
    keys = [_key(day_of(work.now.wall) - age) for age in range(DAYS_KEPT)]
    days = [
        Counter({name: int(number) for name, number in named(fields).items()})
        for fields in await store.run("hashes", keys=keys)
    ]
    return {name: Figures(**sum(days[:length], Counter())) for name, length in PERIODS.items()}


async def count(context: Context, saved: Saved) -> None:
    if not (saved.is_dealt or saved.has_ended):
        return
    work, lobby, today = context.work, saved.after, day_of(context.now.wall)
    for person in await work.get_all(PERSON, (one.id for one in lobby.running.people)):
        last = _move_to_today(work, "people", person.last_played, person.has_played)
        work.put(PERSON, person.id, replace(person, last_played=last))
    if lobby.place and (group := await work.get(GROUP, lobby.place.chat)):
        last = _move_to_today(work, "groups", group.last_played, lobby.games > 1)
        work.put(GROUP, group.id, replace(group, last_played=last))
    if lobby.running.game.outcome:
        _add(work, today, "games", 1)


def _move_to_today(
    work: UnitOfWork, what: str, last: LastPlayed | None, has_played: bool
) -> LastPlayed:
    """`has_played` speaks for a record from before days were counted."""
    today = day_of(work.now.wall)
    if last and last.day >= today:
        return last
    latest = LastPlayed(today, came_back=has_played or last is not None)
    for played, by in ((last, -1), (latest, 1)):
        if played and today - played.day < DAYS_KEPT:
            _add(work, played.day, what, by)
            _add(work, played.day, f"{what}_back", by * played.came_back)
    return latest


def _add(work: UnitOfWork, day: int, field: str, by: int) -> None:
    work.stage("HINCRBY", _key(day), field, by)
    work.stage("EXPIREAT", _key(day), end_of(day + DAYS_KEPT))


def _key(day: int) -> str:
    return f"usage:{day}"
