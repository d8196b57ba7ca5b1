"""Its command and buttons."""

from contextlib import suppress
from dataclasses import replace

from core.challenges.progress import Verdict, day_of
from core.lobby import Lobby, Refused, Why, match_view
from core.results.story import story_of
from tg_bot.actions.buttons import Open, Press
from tg_bot.actions.panels import Caller, Panel, Walkthrough
from tg_bot.chat.request import Request
from tg_bot.content import InlineResult, Screen
from tg_bot.features.daily import panels, ranking, reminders, tries
from tg_bot.features.daily.storage import DEAL, LISTED
from tg_bot.locales import language
from tg_bot.screens.app_links import panel_message
from tg_bot.service.context import Context
from tg_bot.service.groups import group_of_a_member
from tg_bot.service.people import progress_of
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.records import PERSON
from tg_bot.store.timers import timer_name

LOOK_AGAIN_SECONDS = 1


async def show(context: Context, caller: Caller, press: Press) -> Panel:
    card = panels.card(await tries.today(context, caller.id), context.setup.links, caller.t)
    if card.is_pending and not caller.on_page:  # a page asks again by itself
        timer = timer_name(tries.CARD_TIMER, caller.id)
        context.work.set_timer(timer, context.now.clock + LOOK_AGAIN_SECONDS)
    return card


async def refresh_card(context: Context, key: str) -> None:
    """Their chat says that the deal is being looked for."""
    context.work.set_timer(timer_name(tries.CARD_TIMER, key), None)
    if person := await context.work.get(PERSON, key):
        t = language(person.language)
        card = await show(context, Caller(person, t), Press(Open.DAILY))
        if not card.is_pending:
            message = panel_message(card, context.setup.app, t)
            context.work.enqueue(Outgoing(person.id, card.name, Act.REFRESH, message))


async def play(context: Context, caller: Caller, press: Press) -> Lobby | Panel:
    person = await caller.enrolled(context)
    with suppress(Refused):  # their page may show no group's game, or a strange group's
        group = await group_of_a_member(context, await context.load(caller.beside), person.id)
        await ranking.join(context.work, group, person.id)
    game = await tries.play(context, person, press.game, caller.on_page)
    return game or await show(context, caller, press)


async def show_par(context: Context, caller: Caller, press: Press) -> Walkthrough:
    day, game = press.game, await tries.par_line(context, caller.person, press.game)
    told = panels.par_line(day, match_view(game), story_of(game.running.game), caller.t)
    return Walkthrough(panels.way_to_par(day, caller.t), game, told)


async def set_reminder(context: Context, caller: Caller, press: Press) -> Panel:
    if press.choice not in (panels.ON, panels.OFF):
        raise Refused(Why.UNKNOWN_BUTTON)
    t, wanted = caller.t, press.choice == panels.ON
    if wanted:
        caller.check_is_reachable()
    await reminders.switch(context.work, caller.id, wanted)
    promise = t("I'll remind you at this hour, on days when you have yet to play.")
    words = promise if wanted else t("All right, I won't write.")
    return replace(await show(context, caller, press), shown="in place", confirmation=words)


async def offer_result(context: Context, caller: Caller, query: str) -> InlineResult | None:
    """Today's. An older ending's 📤 asks by name, and gets their last one."""
    progress, now = await progress_of(context.work, caller.id), context.now.wall
    last = progress.last_try
    if not (last and last.score and (last.day == day_of(now) or query == Open.DAILY)):
        return None
    if not (deal := await context.work.get(DEAL, last.day)):
        return None
    verdict = Verdict(last.score, None, progress.streak_at(now))
    return panels.inline_result(last.day, deal.par, verdict, context.setup.links, caller.t)


async def rank_the_group(request: Request) -> None:
    if request.sender:
        await ranking.join(request.context.work, await request.group(), request.sender.id)
    request.reply("daily", await _ranking(request))


async def play_for_the_group(request: Request) -> None:
    """Whoever has no result to add is sent to play for one."""
    work, group = request.context.work, await request.group()
    score = await ranking.join(work, group, request.person.id)
    if not (score and request.press.choice == panels.ADD_RESULT):
        request.go_private(request.press)
        return
    chat, message, listed = request.incoming.chat, request.incoming.message, await _ranking(request)
    if message and chat == group.id and request.press.game == day_of(work.now.wall):
        work.enqueue(Outgoing(chat, f"daily:{message}", Act.CLOSE, listed, message=message))
    else:
        request.reply("daily", listed)
    request.toast(request.own_t("Your result counts here now."))


async def rank_the_group_on_page(context: Context, caller: Caller, press: Press) -> Panel:
    lobby = await context.load(caller.beside)
    group = await group_of_a_member(context, lobby, caller.id)
    rows = await ranking.best(context.work, group, lobby, caller.id)
    listed = panels.ranking(day_of(context.now.wall), rows, LISTED, caller.t, can_add=False)
    return Panel(Open.GROUPS_DAILY, listed)


async def _ranking(request: Request) -> Screen:
    lobby, reader = await request.find_lobby(), request.sender.id if request.sender else None
    rows = await ranking.best(request.context.work, await request.group(), lobby, reader)
    return panels.ranking(day_of(request.context.now.wall), rows, LISTED, request.t)
