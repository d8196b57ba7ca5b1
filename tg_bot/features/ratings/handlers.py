"""/top and /stats."""

from core.computers import Level
from core.lobby import Player
from core.results.ratings import Standing, ranking
from core.results.statistics import Statistics
from tg_bot.actions.buttons import Press
from tg_bot.actions.panels import Caller, Panel
from tg_bot.chat.request import Request
from tg_bot.features.ratings import panels
from tg_bot.service.context import Context
from tg_bot.service.people import progress_of
from tg_bot.store.large_groups import standings_of
from tg_bot.store.records import PERSON, STATISTICS, Group
from tg_bot.store.unit_of_work import UnitOfWork

STATS = "stats"
TOP_SIZE = 20


async def top(request: Request) -> None:
    work = request.context.work
    best = await _best(work, await request.group())
    people = {one.id: one.player for one in await work.get_all(PERSON, (id for id, _ in best))}
    rows = [(people.get(id, Player(id)), standing) for id, standing in best]
    request.reply("top", panels.top(rows, request.t))


async def statistics(context: Context, caller: Caller, press: Press) -> Panel:
    work, nemesis = context.work, None
    mine = await work.get(STATISTICS, caller.id) or Statistics()
    if mine.nemesis and mine.nemesis < 0:
        nemesis = Player(mine.nemesis, level=Level.NORMAL)
    elif mine.nemesis and (person := await work.get(PERSON, mine.nemesis)):
        nemesis = person.player
    progress = await progress_of(work, caller.id)
    streak = progress.streak_at(context.now.wall)
    figures = panels.statistics(mine, nemesis, caller.t, progress.steps_won, streak)
    return Panel(STATS, figures, shown="once")


async def _best(work: UnitOfWork, group: Group) -> list[tuple[int, Standing]]:
    if not group.overflow:
        return ranking(group.standings)[:TOP_SIZE]
    key = f"{work.store.prefix}ranking:{group.overflow}"
    ids = await work.store.command("ZREVRANGE", key, 0, TOP_SIZE - 1)
    return ranking(await standings_of(work, group, map(int, ids)))
