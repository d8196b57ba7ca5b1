"""Each day's deal and results, and who wants to be reminded."""

import hmac
from dataclasses import dataclass

from core.challenges.deals import Deal
from core.challenges.progress import Score, end_of
from core.lobby.state import DAY
from tg_bot.service.people import progress_of
from tg_bot.store.formats import Kind
from tg_bot.store.unit_of_work import UnitOfWork

DAYS_KEPT = 31  # after a day's end: longer than a game can lie idle
LISTED = 20  # of a group's players, each day


@dataclass(frozen=True, slots=True)
class Reminder:
    due_at: float  # Unix time
    unanswered: int = 0  # in a row


DEAL = Kind("deal", Deal, seconds=(DAYS_KEPT + 2) * DAY)  # by day, and made a day ahead
REMINDER = Kind("reminder", Reminder)  # by person
DUE = "reminders"  # people, by when theirs is due


# A try outlasts forgetting until its day ends, as a digest that tells nothing without the secret.


async def has_tried(work: UnitOfWork, person: int, day: int, secret: bytes) -> bool:
    if (await progress_of(work, person)).has_tried(day):
        return True
    return bool(await work.store.call("EXISTS", _tried(person, day, secret)))


def mark_tried(work: UnitOfWork, person: int, day: int, secret: bytes) -> None:
    key = _tried(person, day, secret)
    work.stage("SET", key, 1)
    work.stage("EXPIREAT", key, end_of(day))


def _tried(person: int, day: int, secret: bytes) -> str:
    return "tried:" + hmac.new(secret, f"tried {day} {person}".encode(), "sha256").hexdigest()[:20]


# A day's results are only counts, so they take the same room however many play.


async def results_of(work: UnitOfWork, day: int) -> dict[int, int]:
    """How many have each rank."""
    counts = await work.store.call("HGETALL", f"results:{day}")
    return {int(rank): max(0, int(count)) for rank, count in counts.items()}


def count_result(work: UnitOfWork, day: int, score: Score, by: int = 1) -> None:
    work.stage("HINCRBY", f"results:{day}", score.rank, by)
    work.stage("EXPIREAT", f"results:{day}", end_of(day + DAYS_KEPT))


# A group's best of the day. Equals are kept in the order in which they came.


async def listed(work: UnitOfWork, day: int, group: int) -> list[int]:
    ids = await work.store.call("ZRANGE", _list(day, group), 0, -1)
    return list(map(int, ids))


def enlist(work: UnitOfWork, day: int, group: int, person: int, score: Score) -> None:
    key = _list(day, group)
    work.stage("ZADD", key, "NX", score.rank * DAY + int(work.now.wall % DAY), person)
    work.stage("ZREMRANGEBYRANK", key, LISTED, -1)
    work.stage("EXPIREAT", key, end_of(day))


def move_list(work: UnitOfWork, day: int, old_group: int, new_group: int) -> None:
    old, new = _list(day, old_group), _list(day, new_group)
    both = (work.store.prefix + key for key in (old, new))
    work.stage("ZUNIONSTORE", new, 2, *both, "AGGREGATE", "MIN")
    work.stage("EXPIREAT", new, end_of(day))
    work.stage("DEL", old)


def unlist(work: UnitOfWork, day: int, group: int, person: int) -> None:
    work.stage("ZREM", _list(day, group), person)


def _list(day: int, group: int) -> str:
    return f"best:{day}:{group}"


# Reminders, in the order in which they are due.


def set_reminder(work: UnitOfWork, person: int, reminder: Reminder | None) -> None:
    if reminder:
        work.put(REMINDER, person, reminder)
        work.stage("ZADD", DUE, reminder.due_at, person)
    else:
        work.delete(REMINDER, person)
        work.stage("ZREM", DUE, person)
