"""/top and /stats."""

from dataclasses import replace

from core.computers import Level
from core.lobby import Player
from core.results.ratings import Standing, ranking
from core.results.statistics import Statistics
from tg_bot.actions.buttons import Open, Press
from tg_bot.actions.panels import Caller, Panel
from tg_bot.chat.request import Request
from tg_bot.content import Screen
from tg_bot.features.ratings import panels
from tg_bot.locales import Language
from tg_bot.service.context import Context
from tg_bot.service.groups import group_of_a_member
from tg_bot.service.people import progress_of
from tg_bot.store import weeks
from tg_bot.store.large_groups import standings_of
from tg_bot.store.records import PERSON, STATISTICS, Group
from tg_bot.store.unit_of_work import UnitOfWork

# Together they fit one message.
TOP_SIZE, WEEK_SIZE, WINNERS_NAMED = 20, 10, 5


async def top(request: Request) -> None:
    request.reply("top", await _top(request.context.work, await request.group(), request.t))


async def top_on_page(context: Context, caller: Caller, press: Press) -> Panel:
    group = await group_of_a_member(context, await context.load(caller.beside), caller.id)
    return Panel(Open.TOP, replace(await _top(context.work, group, caller.t), keyboard=()))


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
    return Panel(Open.STATS, figures, shown="once")


async def _top(work: UnitOfWork, group: Group, t: Language) -> Screen:
    rated = dict(await _best(work, group))
    week = await weeks.best(work, group.id, WEEK_SIZE)
    last_week = await weeks.best(work, group.id, WINNERS_NAMED, weeks_ago=1)
    winners = [id for id, points in last_week.items() if points == max(last_week.values())]
    players = {id: Player(id) for id in (*rated, *week, *winners)}
    players |= {one.id: one.player for one in await work.get_all(PERSON, players)}
    return panels.top(
        [(players[id], standing) for id, standing in rated.items()],
        t,
        [(players[id], points) for id, points in week.items()],
        [players[id] for id in winners],
    )


async def _best(work: UnitOfWork, group: Group) -> list[tuple[int, Standing]]:
    if not group.overflow:
        return ranking(group.standings)[:TOP_SIZE]
    best = await work.store.first(f"ranking:{group.overflow}", TOP_SIZE, "ZREVRANGE")
    return ranking(await standings_of(work, group, best))
