"""The one message that 🔔 asks for."""

from dataclasses import replace

from core.lobby import Lobby
from tg_bot.announce.destinations import private
from tg_bot.screens.lobby import bell_rings
from tg_bot.store.records import GROUP, PERSON
from tg_bot.store.work import Work


async def ring_bells(work: Work, lobby: Lobby, opener: int | None) -> None:
    group = await work.get(GROUP, lobby.place.chat) if lobby.place else None
    if not group or not group.bells:
        return
    for person in await work.get_all(PERSON, group.bells):
        if person.reachable and person.id != opener:
            to = private(person.player)
            work.post(to.notify(lobby, "bell", bell_rings(lobby, to.t)))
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
    return wanted
