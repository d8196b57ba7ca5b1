"""What an ended challenge changes, and how a first try compares with other people's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from core.challenges.progress import FirstTry, Progress, day_of
from core.challenges.results import Score, Verdict, score_of, share_beaten
from core.challenges.terms import PLAYER, Climb, Daily
from core.lobby import Lobby, Place, Player
from tg_bot.chat.announce import challenges as cards
from tg_bot.features.daily import storage
from tg_bot.features.daily.storage import LISTED, PROGRESS, progress_of
from tg_bot.store.records import GROUP, PERSON, Group
from tg_bot.store.unit_of_work import UnitOfWork

GROUPS_TOLD = 100  # of one person's result, so that its commit stays small


async def record(work: UnitOfWork, lobby: Lobby) -> Verdict | None:
    """It shares the commit that ends the game."""
    player, score = lobby.running.seats[PLAYER].player, score_of(lobby.running.game)
    if not (lobby.challenge and player.is_person):  # or else they have been forgotten
        return None
    work.enqueue(cards.card_goes(player.id, lobby.challenge))
    progress = await progress_of(work, player.id)
    match lobby.challenge:
        case Climb(step) if score.won:
            work.put(
                PROGRESS, player.id, replace(progress, steps_won=max(step, progress.steps_won))
            )
        case Daily(day, counts=True) if progress.last_try == FirstTry(day):
            work.put(PROGRESS, player.id, replace(progress, last_try=FirstTry(day, score)))
            storage.count_result(work, day, score)
            groups = await _groups_of(work, player.id) - await _left(work, progress)
            for group in islice(groups, GROUPS_TOLD):
                storage.enlist(work, day, group, player.id, score)
            others = await storage.results_of(work, day)
            return Verdict(score, share_beaten(score, others), progress.streak_at(work.now.wall))
    return None


async def verdict_by_now(work: UnitOfWork, day: int, score: Score, streak: int) -> Verdict:
    """On a result that has been counted."""
    others = Counter(await storage.results_of(work, day)) - Counter([score.rank])
    return Verdict(score, share_beaten(score, others), streak)


async def join_ranking(work: UnitOfWork, group: Group, person: int) -> Score | None:
    """From now on their results count there, even if they have no rating. Returns today's."""
    progress, today = await progress_of(work, person), day_of(work.now.wall)
    work.link(person, GROUP, group.overflow or group.id)
    if group.id in (left := await _left(work, progress)):
        work.put(PROGRESS, person, replace(progress, left_groups=tuple(left - {group.id})))
    if score := progress.score_on(today):
        storage.enlist(work, today, group.id, person, score)
    return score


async def leave_ranking(work: UnitOfWork, chat: int, person: int, has_a_seat: bool) -> None:
    """A seat that they leave behind can yet give them a rating there."""
    if has_a_seat or chat in await _groups_of(work, person):
        progress = await progress_of(work, person)
        left = tuple({*progress.left_groups, chat})
        work.put(PROGRESS, person, replace(progress, left_groups=left))
        storage.unlist(work, day_of(work.now.wall), chat, person)


async def ranking(
    work: UnitOfWork, group: Group, present: Iterable[int]
) -> list[tuple[Player, Score]]:
    """Today's best. `present` are people who belong to the group, and may not be listed."""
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
