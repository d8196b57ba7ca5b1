"""The tables of this week and the last: the public one, and each group's."""

from core.lobby import Match
from core.results.weeks import end_of_week, points_won, week_of
from tg_bot.store.unit_of_work import UnitOfWork

Whose = int | str  # a group's id, or a name


def count(work: UnitOfWork, whose: Whose, ended: Match) -> None:
    points, week = points_won(ended.seats, ended.game.outcome), week_of(work.now.wall)
    if points and (winner := ended.winning_person):
        work.stage("ZINCRBY", _key(week, whose), points, winner.id)
        _keep(work, week, whose)


async def best(work: UnitOfWork, whose: Whose, most: int, weeks_ago: int = 0) -> dict[int, int]:
    """Points by person, the most first."""
    key = _key(week_of(work.now.wall) - weeks_ago, whose)
    first = await work.store.first(key, most, "ZREVRANGE")
    return {id: int(points) for id, points in first.items()}


async def standing(work: UnitOfWork, whose: Whose, person: int) -> tuple[int, int] | None:
    """Their place, which equals share, and their points."""
    key = _key(week_of(work.now.wall), whose)
    if not (points := await work.store.call("ZSCORE", key, person)):
        return None
    return 1 + await work.store.call("ZCOUNT", key, f"({points}", "+inf"), int(points)


def remove(work: UnitOfWork, whose: Whose, person: int) -> None:
    for week in _weeks_kept(work):
        work.stage("ZREM", _key(week, whose), person)


def move(work: UnitOfWork, old: Whose, new: Whose) -> None:
    for week in _weeks_kept(work):
        both = (work.store.prefix + _key(week, whose) for whose in (old, new))
        work.stage("ZUNIONSTORE", _key(week, new), 2, *both)
        work.stage("DEL", _key(week, old))
        _keep(work, week, new)


def _weeks_kept(work: UnitOfWork) -> tuple[int, int]:
    return week_of(work.now.wall) - 1, week_of(work.now.wall)


def _keep(work: UnitOfWork, week: int, whose: Whose) -> None:
    work.stage("EXPIREAT", _key(week, whose), end_of_week(week + 1))


def _key(week: int, whose: Whose) -> str:
    return f"week:{week}:{whose}"
