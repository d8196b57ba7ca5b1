"""What an ended challenge changes, and how a first try compares with other people's."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from core.challenges.progress import FirstTry, day_of
from core.challenges.results import Score, Verdict, score_of, share_beaten
from core.challenges.terms import PLAYER, Climb, Daily
from core.lobby import Lobby, Player
from tg_bot.announce import challenges as cards
from tg_bot.store import challenges
from tg_bot.store.challenges import LISTED, PROGRESS, progress_of
from tg_bot.store.records import GROUP, PERSON, Group
from tg_bot.store.work import Work

GROUPS_TOLD = 100  # of one person's result, so that its commit stays small


async def record(work: Work, lobby: Lobby) -> Verdict | None:
    """It shares the commit that ends the game."""
    player, score = lobby.running.seats[PLAYER].player, score_of(lobby.running.game)
    if not (lobby.challenge and player.is_person):  # or else they have been forgotten
        return None
    work.post(cards.card_goes(player.id, lobby.challenge))
    progress = await progress_of(work, player.id)
    match lobby.challenge:
        case Climb(step) if score.won:
            work.put(
                PROGRESS, player.id, replace(progress, steps_won=max(step, progress.steps_won))
            )
        case Daily(day, counts=True) if progress.last_try == FirstTry(day):
            work.put(PROGRESS, player.id, replace(progress, last_try=FirstTry(day, score)))
            challenges.count_result(work, day, score)
            groups = [
                id for id in await _groups_of(work, player.id) if id not in progress.left_groups
            ]
            for group in groups[:GROUPS_TOLD]:
                challenges.enlist(work, day, group, player.id, score)
            others = await challenges.results_of(work, day)
            return Verdict(score, share_beaten(score, others), progress.streak)
    return None


async def verdict_by_now(work: Work, day: int, score: Score, streak: int) -> Verdict:
    """On a result that has been counted."""
    others = Counter(await challenges.results_of(work, day)) - Counter([score.rank])
    return Verdict(score, share_beaten(score, others), streak)


async def join_ranking(work: Work, group: Group, person: int) -> None:
    """From now on their results count there, even if they have no rating."""
    progress, today = await progress_of(work, person), day_of(work.now.wall)
    work.link(person, GROUP, id := _id_of(group))
    if id in progress.left_groups:
        others = tuple(other for other in progress.left_groups if other != id)
        work.put(PROGRESS, person, replace(progress, left_groups=others))
    if score := progress.score_on(today):
        challenges.enlist(work, today, id, person, score)


async def leave_ranking(work: Work, chat: int, person: int) -> None:
    id = _id_of(await work.get(GROUP, chat) or Group(chat))
    if await challenges.is_linked(work, person, id):
        progress = await progress_of(work, person)
        left = tuple({*progress.left_groups, id})
        work.put(PROGRESS, person, replace(progress, left_groups=left))
        challenges.unlist(work, day_of(work.now.wall), id, person)


async def ranking(work: Work, group: Group, present: Iterable[int]) -> list[tuple[Player, Score]]:
    """Today's best. `present` are people who belong to the group, and may not be listed."""
    today = day_of(work.now.wall)
    listed = await challenges.listed(work, today, _id_of(group))
    ids, rows = list(dict.fromkeys((*listed, *group.standings, *present))), []
    await work.fetch(*(kind.key(id) for id in ids for kind in (PERSON, PROGRESS)))
    for person in await work.get_all(PERSON, ids):
        progress = await progress_of(work, person.id)
        if (score := progress.score_on(today)) and _id_of(group) not in progress.left_groups:
            rows.append((person.player, score))
    return sorted(rows, key=lambda row: row[1].rank)[:LISTED]


def _id_of(group: Group) -> int:
    """As people's links have it."""
    return group.annex or group.id


async def _groups_of(work: Work, person: int) -> list[int]:
    links = (link.partition(":") for link in await work.links(person))
    return [int(id) for kind, _, id in links if kind == GROUP.name]
