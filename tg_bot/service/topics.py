"""Which lobby each topic of a group has. Outside any topic, that is topic 0."""

from dataclasses import replace

from tg_bot.store.records import GROUP, Group
from tg_bot.store.work import Work


async def lobby_id_in(work: Work, group: Group, topic: int | None) -> str | None:
    return group.lobbies.get(topic or 0)


async def assign(work: Work, group: Group, topic: int | None, lobby_id: str) -> None:
    """The lobby leaves the topic that it had."""
    others = {number: id for number, id in group.lobbies.items() if id != lobby_id}
    work.put(GROUP, group.id, replace(group, lobbies=others | {topic or 0: lobby_id}))
