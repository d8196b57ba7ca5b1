"""A group's subscribers. In its overflow each is scored by the last call that is not for them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from tg_bot.store import large_groups
from tg_bot.store.formats import Kind
from tg_bot.store.records import GROUP, Group
from tg_bot.store.unit_of_work import UnitOfWork

ONCE, STANDING = "bells", "standing-bells"  # the names of its two sets


@dataclass(frozen=True, slots=True)
class Calling:
    """An overflow's subscribers are being called: those who asked when `Group.calls` was less."""

    lobby: str
    call: int = field(metadata={"alias": "ring"})
    # So that each step changes the record, and no two replicas take the same one.
    sent: int = field(default=0, metadata={"alias": "rung"})
    standing_call: int = field(default=0, metadata={"alias": "standing_ring"})


CALLING = Kind("ringing", Calling)  # by overflow


async def has(work: UnitOfWork, which: str, group: Group, person: int) -> bool:
    if not group.overflow:
        return which == ONCE and person in group.subscribers
    return await work.store.call("ZSCORE", f"{which}:{group.overflow}", person) is not None


async def before(
    work: UnitOfWork, which: str, overflow: int, call: int, count: int = -1
) -> list[int]:
    """Those whom that call is for."""
    limits = ("-inf", f"({call}", "LIMIT", 0, count)
    return list(map(int, await work.store.call("ZRANGEBYSCORE", f"{which}:{overflow}", *limits)))


def drop(work: UnitOfWork, which: str, overflow: int, people: Sequence[int]) -> None:
    if people:
        work.stage("ZREM", f"{which}:{overflow}", *people)


def add_standing(work: UnitOfWork, group: Group, people: Iterable[int]) -> None:
    overflow, scores = group.overflow or group.id, dict.fromkeys(people, group.calls)
    large_groups.add_scores(work, f"{STANDING}:{overflow}", scores)
    large_groups.save(work, replace(group, overflow=overflow, has_standing=True))
    for person in scores:
        work.link(person, GROUP, overflow)


def note_called(work: UnitOfWork, overflow: int, people: Sequence[int], call: int) -> None:
    if people:  # XX, so that a 🔕 in between holds
        scores = (word for person in people for word in (call, person))
        work.stage("ZADD", f"{STANDING}:{overflow}", "XX", *scores)
