"""A group's ratings, subscribers and topics: in its record while they are few.

Then they overflow into keys of their own, so that nothing reads or writes all of a large group.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from core.results.ratings import Standing
from tg_bot.store import scans
from tg_bot.store.formats import ONLY_ADDED_TO, Kind
from tg_bot.store.records import GROUP, LOBBY, Group
from tg_bot.store.unit_of_work import LostRace, UnitOfWork

ENTRIES_A_COMMIT = 1000


# By overflow and person.
STANDING = Kind("standing", Standing, migrations=ONLY_ADDED_TO)
TOPIC = Kind("topic", str)  # a lobby's id, by overflow and topic


async def load(work: UnitOfWork, chat: int) -> Group | None:
    """One that an older format let grow is first moved out, in commits of its own."""
    group = await work.get(GROUP, chat)
    if not group or not _overflows(work, group):
        return group
    group = replace(group, overflow=group.overflow or chat)
    kept, surplus = _split(work, group)
    standings, topics = list(surplus.standings.items()), list(surplus.lobbies.items())
    most = max(len(standings), len(topics), len(surplus.subscribers))
    for start in range(0, most, ENTRIES_A_COMMIT):
        some = slice(start, start + ENTRIES_A_COMMIT)
        step = work.beside(GROUP.key(chat))
        part = replace(surplus, standings=dict(standings[some]), lobbies=dict(topics[some]))
        _move_out(step, replace(part, subscribers=surplus.subscribers[some]))
        await step.commit()
    step = work.beside(GROUP.key(chat))
    step.put(GROUP, chat, kept)
    await step.commit()
    raise LostRace


def save(work: UnitOfWork, group: Group) -> None:
    """Its ratings, subscribers and topics are added to those in the overflow."""
    if group.overflow or _overflows(work, group):
        group, surplus = _split(work, replace(group, overflow=group.overflow or group.id))
        _move_out(work, surplus)
    work.put(GROUP, group.id, group)


async def whole(work: UnitOfWork, group: Group) -> Group:
    """As if it had no overflow, and so with no standing subscribers. That reads all of it."""
    if not group.overflow:
        return group
    lobbies = await work.store.call("SMEMBERS", f"lobbies:{group.overflow}")
    ids = (key.partition(":")[2] for key in lobbies)
    places = ((one.place, one.id) for one in await work.get_all(LOBBY, ids))
    topics = {place.topic or 0: id for place, id in places if place}
    rated, subscribers = [
        tuple(map(int, await work.store.call("ZRANGE", f"{name}:{group.overflow}", 0, -1)))
        for name in ("ranking", "bells")
    ]
    return replace(
        group,
        lobbies=topics | group.lobbies,
        standings=await standings_of(work, group, rated),
        subscribers=subscribers,
        overflow=None,
        calls=0,
        has_standing=False,
    )


async def standings_of(
    work: UnitOfWork, group: Group, people: Iterable[int]
) -> dict[int, Standing]:
    if not group.overflow:
        return {id: group.standings[id] for id in people if id in group.standings}
    names = {id: f"{group.overflow}:{id}" for id in people}
    await work.fetch(*map(STANDING.key, names.values()))
    return {id: found for id, name in names.items() if (found := await work.get(STANDING, name))}


async def lobby_in(work: UnitOfWork, group: Group, topic: int | None) -> str | None:
    topic = topic or 0
    if topic in group.lobbies or not group.overflow:
        return group.lobbies.get(topic)
    return await work.get(TOPIC, f"{group.overflow}:{topic}")


async def assign(work: UnitOfWork, group: Group, topic: int | None, lobby_id: str) -> None:
    """The lobby leaves the topic that it had, so this comes before its new place is saved."""
    lobby = await work.get(LOBBY, lobby_id)
    if lobby and lobby.place and await lobby_in(work, group, lobby.place.topic) == lobby_id:
        await _vacate(work, group, lobby.place.topic or 0)
    await _vacate(work, group, topic or 0)
    others = {number: id for number, id in group.lobbies.items() if id != lobby_id}
    save(work, replace(group, lobbies=others | {topic or 0: lobby_id}))


async def lobbies_awake(work: UnitOfWork, group: Group) -> list[str]:
    """The ids of all with anyone in them, and of some others."""
    more = await scans.awake(work.store, f"lobbies:{group.overflow}") if group.overflow else []
    return [*group.lobbies.values(), *more]


async def _vacate(work: UnitOfWork, group: Group, topic: int) -> None:
    """Take a topic's lobby out of the overflow, if it is there."""
    name = f"{group.overflow}:{topic}"
    if group.overflow and (lobby := await work.get(TOPIC, name)):
        work.delete(TOPIC, name)
        work.stage("SREM", f"lobbies:{group.overflow}", LOBBY.key(lobby))


def _overflows(work: UnitOfWork, group: Group) -> bool:
    limits = work.store.limits
    room = 0 if group.overflow else limits.people_in_a_group_record
    return (
        len(group.standings) + len(group.subscribers) > room
        or len(group.lobbies) > limits.topics_in_a_group_record
    )


def _split(work: UnitOfWork, group: Group) -> tuple[Group, Group]:
    """What the record keeps, which is the newest topics and topic 0, and the rest."""
    most = work.store.limits.topics_in_a_group_record
    topics = sorted(group.lobbies.items(), key=lambda entry: entry[0] == 0)
    kept = replace(group, lobbies=dict(topics[-most:]), standings={}, subscribers=())
    return kept, replace(group, lobbies=dict(topics[:-most]))


def _move_out(work: UnitOfWork, surplus: Group) -> None:
    overflow = surplus.overflow
    for person, standing in surplus.standings.items():
        work.put(STANDING, f"{overflow}:{person}", standing)
    ranks = {id: one.rating * 10**6 + one.wins for id, one in surplus.standings.items()}
    add_scores(work, f"ranking:{overflow}", ranks)
    add_scores(work, f"bells:{overflow}", dict.fromkeys(surplus.subscribers, surplus.calls))
    for topic, lobby in surplus.lobbies.items():
        work.put(TOPIC, f"{overflow}:{topic}", lobby)
    if surplus.lobbies:
        work.stage("SADD", f"lobbies:{overflow}", *map(LOBBY.key, surplus.lobbies.values()))


def add_scores(work: UnitOfWork, key: str, scores: Mapping[int, int]) -> None:
    if scores:
        work.stage("ZADD", key, *(word for id, score in scores.items() for word in (score, id)))
