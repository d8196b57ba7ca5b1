"""The messages that 🔔 asks for: one for the next lobby, or from a standing bell one each time."""

from collections.abc import Sequence
from dataclasses import replace

from core.lobby import Lobby, Player, subscriptions
from tg_bot.chat.announce import notices
from tg_bot.store import large_groups
from tg_bot.store.large_groups import RINGING, Ringing
from tg_bot.store.records import GROUP, LOBBY, PERSON, Group
from tg_bot.store.unit_of_work import UnitOfWork

BELLS_A_COMMIT = 100

_TIMER = "bells:"  # no lobby's id has a colon


async def ring_bells(
    work: UnitOfWork, lobby: Lobby, opener: int | None, is_anew: bool = False
) -> None:
    """A few ring at once. Those of an overflow are left to a timer."""
    group = await large_groups.load(work, lobby.place.chat) if lobby.place else None
    if group and group.bells:
        await _ring(work, group.id, lobby, group.bells, opener)
        large_groups.save(work, replace(group, bells=()))
    elif group and group.overflow:
        await _begin_ringing(work, group, group.overflow, lobby, opener, is_anew)


def is_their_timer(timer: str) -> bool:
    return timer.startswith(_TIMER)


async def ring_more(work: UnitOfWork, timer: str) -> None:
    overflow = int(timer.removeprefix(_TIMER))
    ringing = await work.get(RINGING, overflow)
    # Read apart, so that a lobby which fills up quickly does not undo step after step.
    lobby = await work.beside().get(LOBBY, ringing.lobby) if ringing else None
    if ringing and lobby and lobby.place:
        people = await large_groups.bells_before(work, overflow, ringing.ring, BELLS_A_COMMIT)
        room = BELLS_A_COMMIT - len(people)
        standing = await large_groups.standing_bells_before(
            work, overflow, ringing.standing_ring, room
        )
        await _ring(work, lobby.place.chat, lobby, people)
        await _ring_standing(work, lobby.place.chat, lobby, standing)
        large_groups.silence(work, overflow, people)
        large_groups.note_rung(work, overflow, standing, ringing.standing_ring)
        if len(standing) == room:
            work.put(RINGING, overflow, replace(ringing, rung=ringing.rung + BELLS_A_COMMIT))
            work.set_timer(timer, work.now.clock)
            return
    work.delete(RINGING, overflow)
    work.set_timer(timer, None)


async def set_bell(work: UnitOfWork, chat: int, person: int, wanted: bool | None) -> bool:
    """For the next lobby only. None switches it over. Returns whether it is on now."""
    group = await large_groups.load(work, chat)
    if not group:
        return False
    was_standing = await large_groups.has_standing_bell(work, group, person)
    was_on = was_standing or await large_groups.has_bell(work, group, person)
    wanted = not was_on if wanted is None else wanted
    others = tuple(other for other in group.bells if other != person)
    large_groups.save(work, replace(group, bells=(*others, person) if wanted else others))
    if group.overflow and was_standing:
        large_groups.drop_standing_bell(work, group.overflow, person)
    if wanted:
        work.link(person, GROUP, group.overflow or chat)
    elif was_on:
        work.enqueue(notices.bell_is_off(chat, person))
        if group.overflow:
            large_groups.silence(work, group.overflow, [person])
    return wanted


async def set_standing_bell(work: UnitOfWork, chat: int, person: int) -> None:
    if group := await large_groups.load(work, chat):
        group = large_groups.with_standing_bells(work, group, [person])
        large_groups.save(work, group)
        large_groups.silence(work, group.overflow or chat, [person])
        work.link(person, GROUP, group.overflow or chat)


def promise_to_ring(
    work: UnitOfWork, chat: int, lobby: Lobby, player: Player, every_time: bool = False
) -> None:
    work.enqueue(notices.bell_is_on(chat, lobby, player, every_time))


async def _begin_ringing(
    work: UnitOfWork, group: Group, overflow: int, lobby: Lobby, opener: int | None, is_anew: bool
) -> None:
    ring = group.rings + 1
    has_standing = is_anew and await large_groups.standing_bells_before(work, overflow, ring, 1)
    rung_at = subscriptions.ring(group.rung_at, work.now) if has_standing else None
    if not (rung_at or await large_groups.bells_before(work, overflow, ring, 1)):
        return
    if opener and await large_groups.has_bell(work, group, opener):
        await set_bell(work, group.id, opener, wanted=False)
    unfinished = await work.get(RINGING, overflow)
    standing_ring = ring if rung_at else unfinished.standing_ring if unfinished else 0
    large_groups.save(work, replace(group, rings=ring, rung_at=rung_at or group.rung_at))
    work.put(RINGING, overflow, Ringing(lobby.id, ring, standing_ring=standing_ring))
    work.set_timer(f"{_TIMER}{overflow}", work.now.clock)


async def _ring_standing(work: UnitOfWork, chat: int, lobby: Lobby, people: Sequence[int]) -> None:
    with work.in_bulk():
        for person in await work.get_all(PERSON, people):
            is_there = person.id == lobby.host or lobby.takes_part(person.id)
            if person.reachable and not (is_there or lobby.kept_out(person.id)):
                work.enqueue(notices.bell_rings(chat, lobby, person.player, every_time=True))


async def _ring(
    work: UnitOfWork, chat: int, lobby: Lobby, people: Sequence[int], opener: int | None = None
) -> None:
    with work.in_bulk():
        for person in await work.get_all(PERSON, people):
            if person.id == opener or lobby.kept_out(person.id):
                work.enqueue(notices.bell_is_off(chat, person.id))
            elif person.reachable:
                work.enqueue(notices.bell_rings(chat, lobby, person.player))
