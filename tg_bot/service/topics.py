"""Which lobby each topic of a group has. Outside any topic, that is topic 0."""

from dataclasses import replace

from tg_bot.store import large_groups
from tg_bot.store.records import LOBBY, Group
from tg_bot.store.unit_of_work import UnitOfWork


async def lobby_id_in(work: UnitOfWork, group: Group, topic: int | None) -> str | None:
    return await large_groups.lobby_in(work, group, topic or 0)


async def assign(work: UnitOfWork, group: Group, topic: int | None, lobby_id: str) -> None:
    """The lobby leaves the topic that it had, so this comes before its new place is saved."""
    lobby = await work.get(LOBBY, lobby_id)
    if lobby and lobby.place and await lobby_id_in(work, group, lobby.place.topic) == lobby_id:
        await large_groups.vacate(work, group, lobby.place.topic or 0)
    await large_groups.vacate(work, group, topic or 0)
    others = {number: id for number, id in group.lobbies.items() if id != lobby_id}
    large_groups.save(work, replace(group, lobbies=others | {topic or 0: lobby_id}))
