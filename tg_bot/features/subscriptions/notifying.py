"""Calling a group's subscribers when its lobby opens."""

from collections.abc import Sequence
from dataclasses import replace

from core.lobby import Lobby, subscriptions
from tg_bot.features.subscriptions import panels, storage
from tg_bot.features.subscriptions.handlers import switch
from tg_bot.features.subscriptions.storage import CALLING, ONCE, STANDING, Calling
from tg_bot.service.context import Context
from tg_bot.service.events import Saved
from tg_bot.store import large_groups
from tg_bot.store.records import LOBBY, PERSON, Group
from tg_bot.store.timers import timer_name
from tg_bot.store.unit_of_work import UnitOfWork

TIMER = "bells"


async def call_subscribers(context: Context, saved: Saved) -> None:
    """A few are called at once. Those of an overflow are left to a timer."""
    work, lobby = context.work, saved.after
    is_anew = subscriptions.gathers_anew(saved.before, lobby, context.now)
    if not (lobby.place and (is_anew or (lobby.is_open and not saved.before.is_open))):
        return
    group = await large_groups.load(work, lobby.place.chat)
    if group and group.subscribers:
        await _call(work, group.id, lobby, group.subscribers, saved.by)
        large_groups.save(work, replace(group, subscribers=()))
    elif group and group.overflow:
        await _begin(work, group, group.overflow, lobby, saved.by, is_anew)


async def call_more(context: Context, key: str) -> None:
    work, overflow, most = context.work, int(key), context.setup.limits.subscribers_a_commit
    calling, timer = await work.get(CALLING, overflow), timer_name(TIMER, key)
    # Read apart, so that a lobby which fills up quickly does not undo step after step.
    lobby = await work.beside().get(LOBBY, calling.lobby) if calling else None
    if calling and lobby and lobby.place:
        people = await storage.before(work, ONCE, overflow, calling.call, most)
        room = most - len(people)
        standing = await storage.before(work, STANDING, overflow, calling.standing_call, room)
        await _call(work, lobby.place.chat, lobby, people)
        await _call_standing(work, lobby.place.chat, lobby, standing)
        storage.drop(work, ONCE, overflow, people)
        storage.note_called(work, overflow, standing, calling.standing_call)
        if len(standing) == room:
            work.put(CALLING, overflow, replace(calling, sent=calling.sent + most))
            work.set_timer(timer, work.now.clock)
            return
    work.delete(CALLING, overflow)
    work.set_timer(timer, None)


async def _begin(
    work: UnitOfWork, group: Group, overflow: int, lobby: Lobby, opener: int | None, is_anew: bool
) -> None:
    call = group.calls + 1
    has_standing = is_anew and await storage.before(work, STANDING, overflow, call, 1)
    called_at = subscriptions.with_call(group.called_at, work.now) if has_standing else None
    if not (called_at or await storage.before(work, ONCE, overflow, call, 1)):
        return
    if opener and await storage.has(work, ONCE, group, opener):
        await switch(work, group.id, opener, wanted=False)
    unfinished = await work.get(CALLING, overflow)
    standing_call = call if called_at else unfinished.standing_call if unfinished else 0
    large_groups.save(work, replace(group, calls=call, called_at=called_at or group.called_at))
    work.put(CALLING, overflow, Calling(lobby.id, call, standing_call=standing_call))
    work.set_timer(timer_name(TIMER, overflow), work.now.clock)


async def _call_standing(work: UnitOfWork, chat: int, lobby: Lobby, people: Sequence[int]) -> None:
    with work.in_bulk():
        for person in await work.get_all(PERSON, people):
            is_there = person.id == lobby.host or lobby.takes_part(person.id)
            if person.reachable and not (is_there or lobby.kept_out(person.id)):
                work.enqueue(panels.call(chat, lobby, person.player, every_time=True))


async def _call(
    work: UnitOfWork, chat: int, lobby: Lobby, people: Sequence[int], opener: int | None = None
) -> None:
    with work.in_bulk():
        for person in await work.get_all(PERSON, people):
            if person.id == opener or lobby.kept_out(person.id):
                work.enqueue(panels.withdrawal(chat, person.id))
            elif person.reachable:
                work.enqueue(panels.call(chat, lobby, person.player))
