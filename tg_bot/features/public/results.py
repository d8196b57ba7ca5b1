"""What a public game leaves behind: walk-outs, and points in the table of the week."""

from dataclasses import replace

from core.lobby import Player, Refused, Why, public
from tg_bot.actions.buttons import Press
from tg_bot.actions.panels import Caller, Panel
from tg_bot.features.public import panels, queue, strangers
from tg_bot.features.public.strangers import STRANGER
from tg_bot.service.context import Context
from tg_bot.service.events import Forgotten, Saved, ServiceEvent
from tg_bot.store import weeks

EVERYONE = "public"  # whose week it is
LISTED = 20


async def count(context: Context, saved: Saved) -> None:
    work, lobby = context.work, saved.after
    if not lobby.is_public:
        return
    for id in public.who_walks_out(saved.before, lobby):
        if stranger := await work.get(STRANGER, id):
            walkouts = public.with_walkout(stranger.walkouts, context.now)
            work.put(STRANGER, id, replace(stranger, walkouts=walkouts))
    if saved.has_ended:
        weeks.count(work, EVERYONE, lobby.running)
        queue.give_room_back(work, lobby.id)


async def show_week(context: Context, caller: Caller, press: Press) -> Panel:
    work, links = context.work, context.setup.links
    if not links.has_public_tables:
        raise Refused(Why.NO_PUBLIC_TABLES)
    me, best = await work.get(STRANGER, caller.id), await weeks.best(work, EVERYONE, LISTED)
    await work.fetch(*map(STRANGER.key, best))
    rows = [
        (Player(id, alias=stranger.alias), points)
        for id, points in best.items()
        if (stranger := await work.get(STRANGER, id))
    ]
    standing = await weeks.standing(work, EVERYONE, caller.id)
    table = panels.week(rows, me.alias if me else None, standing, links, caller.t)
    return Panel(panels.WEEK, table)


async def on_event(context: Context, event: ServiceEvent) -> None:
    if not isinstance(event, Forgotten):
        return
    work, person = context.work, event.person
    if await strangers.delete(work, person):
        queue.stir(work)
    queue.leave(work, person, None)
    weeks.remove(work, EVERYONE, person)
    panels.take_wait_away(work, person)
