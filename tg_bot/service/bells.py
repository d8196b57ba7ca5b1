"""The one message that 🔔 asks for."""

from dataclasses import replace

from core.lobby import Lobby, Player
from tg_bot.announce import notices
from tg_bot.store.records import GROUP, PERSON
from tg_bot.store.work import Work


async def ring_bells(work: Work, lobby: Lobby, opener: int | None) -> None:
    group = await work.get(GROUP, lobby.place.chat) if lobby.place else None
    if not group or not group.bells:
        return
    for person in await work.get_all(PERSON, group.bells):
        if person.id == opener or lobby.kept_out(person.id):
            work.post(notices.bell_is_off(group.id, person.id))
        elif person.reachable:
            work.post(notices.bell_rings(group.id, lobby, person.player))
    work.put(GROUP, group.id, replace(group, bells=()))


async def set_bell(work: Work, chat: int, person: int, wanted: bool | None) -> bool:
    """None switches it over. Returns whether it is on now."""
    group = await work.get(GROUP, chat)
    if not group:
        return False
    others = tuple(other for other in group.bells if other != person)
    wanted = person not in group.bells if wanted is None else wanted
    work.put(GROUP, chat, replace(group, bells=(*others, person) if wanted else others))
    if wanted:
        work.link(person, GROUP, chat)
    elif person in group.bells:
        work.post(notices.bell_is_off(chat, person))
    return wanted


def promise_to_ring(work: Work, chat: int, lobby: Lobby, player: Player) -> None:
    work.post(notices.bell_is_on(chat, lobby, player))
