"""A group's ratings, bells and topics: in its record while they are few, and else in its overflow.

An overflow is keys of their own, so that nothing has to read or write all of a large group.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from core.results.ratings import Standing, ranking
from tg_bot.store import searches
from tg_bot.store.formats import ONLY_ADDED_TO, Kind
from tg_bot.store.records import GROUP, LOBBY, Group
from tg_bot.store.unit_of_work import LostRace, UnitOfWork

MAX_PEOPLE = 50  # ratings and bells together, in the record itself
MAX_TOPICS = 20
ENTRIES_A_COMMIT = 1000


@dataclass(frozen=True, slots=True)
class Ringing:
    """An overflow's bells are being rung."""

    lobby: str
    ring: int  # it is for those who asked when `Group.rings` was less
    rung: int = 0  # so that each step changes the record, and no two replicas take the same one
    standing_ring: int = 0  # as `ring`, for the standing bells


# By overflow and person.
STANDING = Kind("standing", Standing, migrations=ONLY_ADDED_TO)
TOPIC = Kind("topic", str)  # a lobby's id, by overflow and topic
RINGING = Kind("ringing", Ringing)  # by overflow


async def load(work: UnitOfWork, chat: int) -> Group | None:
    """One that an older format let grow is first moved out, in commits of its own."""
    group = await work.get(GROUP, chat)
    if not group or not _overflows(group):
        return group
    group = replace(group, overflow=group.overflow or chat)
    kept, surplus = _split(group)
    standings, topics = list(surplus.standings.items()), list(surplus.lobbies.items())
    most = max(len(standings), len(topics), len(surplus.bells))
    for start in range(0, most, ENTRIES_A_COMMIT):
        some = slice(start, start + ENTRIES_A_COMMIT)
        step = work.beside(GROUP.key(chat))
        part = replace(surplus, standings=dict(standings[some]), lobbies=dict(topics[some]))
        _move_out(step, replace(part, bells=surplus.bells[some]))
        await step.commit()
    step = work.beside(GROUP.key(chat))
    step.put(GROUP, chat, kept)
    await step.commit()
    raise LostRace


def save(work: UnitOfWork, group: Group) -> None:
    """Its ratings, bells and topics are added to those in the overflow."""
    if group.overflow or _overflows(group):
        group, surplus = _split(replace(group, overflow=group.overflow or group.id))
        _move_out(work, surplus)
    work.put(GROUP, group.id, group)


async def whole(work: UnitOfWork, group: Group) -> Group:
    """As if it had no overflow, and so with no standing bells. That reads all of it."""
    if not group.overflow:
        return group
    lobbies = await work.store.command("SMEMBERS", _key(work, "lobbies", group))
    ids = (key.partition(":")[2] for key in lobbies)
    places = ((one.place, one.id) for one in await work.get_all(LOBBY, ids))
    topics = {place.topic or 0: id for place, id in places if place}
    rated, bells = [
        tuple(map(int, await work.store.command("ZRANGE", _key(work, name, group), 0, -1)))
        for name in ("ranking", "bells")
    ]
    return replace(
        group,
        lobbies=topics | group.lobbies,
        standings=await standings_of(work, group, rated),
        bells=bells,
        overflow=None,
        rings=0,
        has_standing_bells=False,
    )


def erase(work: UnitOfWork, overflow: int, person: int) -> None:
    """Whether or not there is such an overflow, or a group that leads to it."""
    work.delete(STANDING, f"{overflow}:{person}")
    work.stage("ZREM", f"ranking:{overflow}", person)
    silence(work, overflow, [person])
    drop_standing_bell(work, overflow, person)


# Ratings


async def standings_of(
    work: UnitOfWork, group: Group, people: Iterable[int]
) -> dict[int, Standing]:
    if not group.overflow:
        return {id: group.standings[id] for id in people if id in group.standings}
    names = {id: f"{group.overflow}:{id}" for id in people}
    await work.fetch(*map(STANDING.key, names.values()))
    return {id: found for id, name in names.items() if (found := await work.get(STANDING, name))}


async def best(work: UnitOfWork, group: Group, count: int) -> list[tuple[int, Standing]]:
    if not group.overflow:
        return ranking(group.standings)[:count]
    ids = await work.store.command("ZREVRANGE", _key(work, "ranking", group), 0, count - 1)
    return ranking(await standings_of(work, group, map(int, ids)))


# Bells


async def has_bell(work: UnitOfWork, group: Group, person: int) -> bool:
    if not group.overflow:
        return person in group.bells
    return await work.store.command("ZSCORE", _key(work, "bells", group), person) is not None


async def bells_before(work: UnitOfWork, overflow: int, ring: int, count: int) -> list[int]:
    return await _scored_below(work, f"bells:{overflow}", ring, count)


def silence(work: UnitOfWork, overflow: int, people: list[int]) -> None:
    if people:
        work.stage("ZREM", f"bells:{overflow}", *people)


# Standing bells. Each is scored by the last ring that it needs no part in.


async def has_standing_bell(work: UnitOfWork, group: Group, person: int) -> bool:
    if not group.has_standing_bells:
        return False
    return (
        await work.store.command("ZSCORE", _key(work, "standing-bells", group), person) is not None
    )


async def standing_bells_before(
    work: UnitOfWork, overflow: int, ring: int, count: int = -1
) -> list[int]:
    return await _scored_below(work, f"standing-bells:{overflow}", ring, count)


def with_standing_bells(work: UnitOfWork, group: Group, people: Iterable[int]) -> Group:
    """Stages them, and returns the group to save."""
    overflow = group.overflow or group.id
    _add(work, f"standing-bells:{overflow}", dict.fromkeys(people, group.rings))
    return replace(group, overflow=overflow, has_standing_bells=True)


def note_rung(work: UnitOfWork, overflow: int, people: list[int], ring: int) -> None:
    if people:  # XX, so that a 🔕 in between holds
        scores = (word for person in people for word in (ring, person))
        work.stage("ZADD", f"standing-bells:{overflow}", "XX", *scores)


def drop_standing_bell(work: UnitOfWork, overflow: int, person: int) -> None:
    work.stage("ZREM", f"standing-bells:{overflow}", person)


# Topics


async def lobby_in(work: UnitOfWork, group: Group, topic: int) -> str | None:
    if topic in group.lobbies or not group.overflow:
        return group.lobbies.get(topic)
    return await work.get(TOPIC, f"{group.overflow}:{topic}")


async def lobbies_awake(work: UnitOfWork, group: Group) -> list[str]:
    """The ids of all with anyone in them, and of some others."""
    more = await searches.awake(work.store, f"lobbies:{group.overflow}") if group.overflow else []
    return [*group.lobbies.values(), *more]


async def vacate(work: UnitOfWork, group: Group, topic: int) -> None:
    """Take a topic's lobby out of the overflow, if it is there."""
    name = f"{group.overflow}:{topic}"
    if group.overflow and (lobby := await work.get(TOPIC, name)):
        work.delete(TOPIC, name)
        work.stage("SREM", f"lobbies:{group.overflow}", LOBBY.key(lobby))


def _overflows(group: Group) -> bool:
    room = 0 if group.overflow else MAX_PEOPLE
    return len(group.standings) + len(group.bells) > room or len(group.lobbies) > MAX_TOPICS


def _split(group: Group) -> tuple[Group, Group]:
    """What the record keeps, which is the newest topics and topic 0, and the rest."""
    topics = sorted(group.lobbies.items(), key=lambda entry: entry[0] == 0)
    kept = replace(group, lobbies=dict(topics[-MAX_TOPICS:]), standings={}, bells=())
    return kept, replace(group, lobbies=dict(topics[:-MAX_TOPICS]))


def _move_out(work: UnitOfWork, surplus: Group) -> None:
    overflow = surplus.overflow
    for person, standing in surplus.standings.items():
        work.put(STANDING, f"{overflow}:{person}", standing)
    ranks = {id: one.rating * 10**6 + one.wins for id, one in surplus.standings.items()}
    _add(work, f"ranking:{overflow}", ranks)
    _add(work, f"bells:{overflow}", dict.fromkeys(surplus.bells, surplus.rings))
    for topic, lobby in surplus.lobbies.items():
        work.put(TOPIC, f"{overflow}:{topic}", lobby)
    if surplus.lobbies:
        work.stage("SADD", f"lobbies:{overflow}", *map(LOBBY.key, surplus.lobbies.values()))


async def _scored_below(work: UnitOfWork, key: str, score: int, count: int) -> list[int]:
    limits = ("-inf", f"({score}", "LIMIT", 0, count)
    return list(
        map(int, await work.store.command("ZRANGEBYSCORE", work.store.prefix + key, *limits))
    )


def _add(work: UnitOfWork, key: str, scores: Mapping[int, int]) -> None:
    if scores:
        work.stage("ZADD", key, *(word for id, score in scores.items() for word in (score, id)))


def _key(work: UnitOfWork, name: str, group: Group) -> str:
    return f"{work.store.prefix}{name}:{group.overflow}"
