"""The one message that 🔔 asks for."""

from collections.abc import Sequence
from dataclasses import replace

from core.lobby import Lobby, Player
from tg_bot.announce import notices
from tg_bot.store import annexes
from tg_bot.store.annexes import RINGING, Ringing
from tg_bot.store.records import GROUP, LOBBY, PERSON
from tg_bot.store.work import Work

BELLS_A_COMMIT = 100

_TIMER = "bells:"  # no lobby's id has a colon


async def ring_bells(work: Work, lobby: Lobby, opener: int | None) -> None:
    """A few ring at once. Those of an annex are left to a timer."""
    group = await annexes.load(work, lobby.place.chat) if lobby.place else None
    if not group:
        return
    if group.bells:
        await _ring(work, group.id, lobby, group.bells, opener)
        annexes.save(work, replace(group, bells=()))
    elif group.annex and await annexes.bells_before(work, group.annex, group.rings + 1, 1):
        if opener:
            await set_bell(work, group.id, opener, wanted=False)
        annexes.save(work, replace(group, rings=group.rings + 1))
        work.put(RINGING, group.annex, Ringing(lobby.id, group.rings + 1))
        work.set_timer(f"{_TIMER}{group.annex}", work.now.clock)


def is_their_timer(timer: str) -> bool:
    return timer.startswith(_TIMER)


async def ring_more(work: Work, timer: str) -> None:
    annex = int(timer.removeprefix(_TIMER))
    ringing = await work.get(RINGING, annex)
    # Read apart, so that a lobby which fills up quickly does not undo step after step.
    lobby = await work.beside().get(LOBBY, ringing.lobby) if ringing else None
    if ringing and lobby and lobby.place:
        people = await annexes.bells_before(work, annex, ringing.ring, BELLS_A_COMMIT)
        await _ring(work, lobby.place.chat, lobby, people)
        annexes.silence(work, annex, people)
        if len(people) == BELLS_A_COMMIT:
            work.put(RINGING, annex, replace(ringing, rung=ringing.rung + len(people)))
            work.set_timer(timer, work.now.clock)
            return
    work.delete(RINGING, annex)
    work.set_timer(timer, None)


async def set_bell(work: Work, chat: int, person: int, wanted: bool | None) -> bool:
    """None switches it over. Returns whether it is on now."""
    group = await annexes.load(work, chat)
    if not group:
        return False
    was_on = await annexes.has_bell(work, group, person)
    wanted = not was_on if wanted is None else wanted
    others = tuple(other for other in group.bells if other != person)
    annexes.save(work, replace(group, bells=(*others, person) if wanted else others))
    if wanted:
        work.link(person, GROUP, group.annex or chat)
    elif was_on:
        work.post(notices.bell_is_off(chat, person))
        if group.annex:
            annexes.silence(work, group.annex, [person])
    return wanted


def promise_to_ring(work: Work, chat: int, lobby: Lobby, player: Player) -> None:
    work.post(notices.bell_is_on(chat, lobby, player))


async def _ring(
    work: Work, chat: int, lobby: Lobby, people: Sequence[int], opener: int | None = None
) -> None:
    with work.in_bulk():
        for person in await work.get_all(PERSON, people):
            if person.id == opener or lobby.kept_out(person.id):
                work.post(notices.bell_is_off(chat, person.id))
            elif person.reachable:
                work.post(notices.bell_rings(chat, lobby, person.player))
