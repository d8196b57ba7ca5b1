"""Showing the ladder, dealing a step, and counting its win."""

from dataclasses import replace

from core.challenges.progress import score_of
from core.challenges.terms import PLAYER, STEPS, Climb
from core.lobby import Lobby, Refused, Why, intents
from tg_bot.actions import entering
from tg_bot.actions.buttons import Open, Press
from tg_bot.actions.panels import Caller, Panel, take_away
from tg_bot.features.ladder import panels
from tg_bot.service.context import Context
from tg_bot.service.events import GameEnded, ServiceEvent
from tg_bot.service.people import progress_of
from tg_bot.store.records import PROGRESS


async def show(context: Context, caller: Caller, press: Press) -> Panel:
    progress = await progress_of(context.work, caller.id)
    running = await entering.under_way(context, progress.ladder_lobby)
    under_way = running if isinstance(running, Climb) else None
    card = panels.card(progress, under_way, caller.t, press.choice == panels.LOWER)
    return Panel(Open.LADDER, card, shown="in place" if press.choice else "anew", offers_app=True)


async def climb(context: Context, caller: Caller, press: Press) -> Lobby:
    """Deal that step, or find the game to go on with."""
    person, step = await caller.enrolled(context), press.game
    progress = await progress_of(context.work, caller.id)
    if not 1 <= step <= progress.highest_open:
        raise Refused(Why.STEP_IS_LOCKED)
    if (lobby := await context.catch_up(progress.ladder_lobby)) and lobby.match:
        return lobby
    intent = intents.TakeOn(Climb(step), STEPS[step], context.setup.new_seed())
    dealt = await entering.take_on(context, person, intent, caller.on_page)
    take_away(context, person.id, Open.LADDER)
    return dealt


async def on_event(context: Context, event: ServiceEvent) -> None:
    if not (isinstance(event, GameEnded) and isinstance(step := event.lobby.challenge, Climb)):
        return
    match, work = event.lobby.running, context.work
    if (player := match.seats[PLAYER].player).is_person:  # or else they have been forgotten
        take_away(context, player.id, Open.LADDER)
        progress = await progress_of(work, player.id)
        if score_of(match.game).won and step.step > progress.steps_won:
            work.put(PROGRESS, player.id, replace(progress, steps_won=step.step))
