"""Each group's list of the day's best first tries."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from core.challenges.progress import Progress, Score, day_of
from core.lobby import Lobby, Place, Player
from tg_bot.features.daily import storage
from tg_bot.features.daily.storage import LISTED
from tg_bot.service.context import Context
from tg_bot.service.events import ForgottenInGroup, GroupMigrated, MemberLeft, ServiceEvent
from tg_bot.service.people import progress_of
from tg_bot.store.records import GROUP, PERSON, PROGRESS, Group
from tg_bot.store.unit_of_work import UnitOfWork

GROUPS_TOLD = 100  # of one person's result, so that its commit stays small


async def on_event(context: Context, event: ServiceEvent) -> None:
    work, today = context.work, day_of(context.now.wall)
    match event:
        case MemberLeft(chat, person, has_a_seat):
            await _leave(work, chat, person, has_a_seat)
        case GroupMigrated(old_chat, new_chat):
            storage.move_list(work, today, old_chat, new_chat)
        case ForgottenInGroup(chat, person):
            storage.unlist(work, today, chat, person)


async def enter(work: UnitOfWork, day: int, person: int, score: Score) -> None:
    """In the lists of their groups."""
    groups = await _groups_of(work, person) - await _left(work, await progress_of(work, person))
    for group in islice(groups, GROUPS_TOLD):
        storage.enlist(work, day, group, person, score)


async def join(work: UnitOfWork, group: Group, person: int) -> Score | None:
    """From now on their results count there, even if they have no rating. Returns today's."""
    progress, today = await progress_of(work, person), day_of(work.now.wall)
    work.link(person, GROUP, group.overflow or group.id)
    if group.id in (left := await _left(work, progress)):
        work.put(PROGRESS, person, replace(progress, left_groups=tuple(left - {group.id})))
    if score := progress.score_on(today):
        storage.enlist(work, today, group.id, person, score)
    return score


async def _leave(work: UnitOfWork, chat: int, person: int, has_a_seat: bool) -> None:
    """A seat that they leave behind can yet give them a rating there."""
    if has_a_seat or chat in await _groups_of(work, person):
        progress = await progress_of(work, person)
        left = tuple({*progress.left_groups, chat})
        work.put(PROGRESS, person, replace(progress, left_groups=left))
        storage.unlist(work, day_of(work.now.wall), chat, person)


async def best(
    work: UnitOfWork, group: Group, lobby: Lobby | None, reader: int | None
) -> list[tuple[Player, Score]]:
    """Today's best. Its reader and the lobby's people count even if they are not listed."""
    present = [reader] if reader else []
    if lobby:
        present += (*(one.id for one in lobby.members if one.is_person), *lobby.playing_beside)
    today = day_of(work.now.wall)
    listed = await storage.listed(work, today, group.id)
    ids, rows = list(dict.fromkeys((*listed, *group.standings, *present))), []
    await work.fetch(*(kind.key(id) for id in ids for kind in (PERSON, PROGRESS)))
    for person in await work.get_all(PERSON, ids):
        progress = await progress_of(work, person.id)
        if (score := progress.score_on(today)) and group.id not in await _left(work, progress):
            rows.append((person.player, score))
    return sorted(rows, key=lambda row: row[1].rank)[:LISTED]


async def _groups_of(work: UnitOfWork, person: int) -> set[int]:
    links = (link.partition(":") for link in await work.links(person))
    return await _current_ids(work, [int(id) for kind, _, id in links if kind == GROUP.name])


async def _left(work: UnitOfWork, progress: Progress) -> set[int]:
    return await _current_ids(work, progress.left_groups)


async def _current_ids(work: UnitOfWork, chats: Sequence[int]) -> set[int]:
    """A person's records keep the id that a group had before it became a supergroup."""
    basic = await work.get_all(GROUP, (chat for chat in chats if not Place(chat).is_supergroup))
    moved = {group.id: group.moved_to for group in basic}
    return {moved.get(chat) or chat for chat in chats}
