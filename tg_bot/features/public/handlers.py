"""🌍 and 🚪: getting into the queue, and out of it."""

from core.lobby import Lobby, Refused, Why, public
from core.lobby.public import SEATS, Ticket
from tg_bot.actions.buttons import Press
from tg_bot.actions.panels import Caller, Panel
from tg_bot.chat.request import Request
from tg_bot.content import Screen
from tg_bot.features.public import panels, queue, strangers
from tg_bot.features.public.strangers import HELD, STRANGER, Stranger, Wait
from tg_bot.service.context import Context
from tg_bot.store.windows import Pane


async def join_in_chat(request: Request) -> None:
    """The matchmaking shows a new wait, so whoever makes the fourth is sent none."""
    context, caller, t = request.context, request.caller, request.t
    match await _join(context, caller):
        case Lobby() as game:
            await request.show(game, Pane.HAND)
        case Screen() as screen:
            panels.show_wait(context.work, caller.id, screen, anew=True)
        case None if await queue.room_in_chat(context) > 0:
            request.toast(panels.looking(t))
        case None:
            request.toast(panels.chat_is_full(t))


async def join_on_page(context: Context, caller: Caller, press: Press) -> Lobby | Panel:
    await _join(context, caller)
    return await look_on_page(context, caller, press)


async def look_on_page(context: Context, caller: Caller, press: Press) -> Lobby | Panel:
    stranger = await context.work.get(STRANGER, caller.id)
    if game := await _game_of(context, caller, stranger):
        return game
    screen = await _how_it_stands(context, caller, stranger)
    return Panel(panels.WAIT, screen, is_pending=bool(stranger and stranger.ticket))


async def leave(context: Context, caller: Caller, press: Press) -> None:
    work, stranger = context.work, await context.work.get(STRANGER, caller.id)
    if await _game_of(context, caller, stranger):
        raise Refused(Why.GAME_RUNNING)
    if stranger and stranger.ticket:
        queue.leave(work, caller.id, stranger)
        queue.stir(work)
    panels.take_wait_away(work, caller.id)


async def leave_in_chat(request: Request) -> None:
    await leave(request.context, request.caller, request.press)
    request.toast(request.t("You have left."))


async def _join(context: Context, caller: Caller) -> Lobby | Screen | None:
    """None if they have entered the queue by this."""
    if not context.setup.links.has_public_tables:
        raise Refused(Why.NO_PUBLIC_TABLES)
    await caller.enrolled(context)
    stranger = await strangers.known_or_new(context.work, caller.id)
    if game := await _game_of(context, caller, stranger):
        return game
    ticket = stranger.ticket
    is_waiting_here = (
        ticket and ticket.in_app == caller.on_page and not ticket.has_lapsed(context.now)
    )
    if is_waiting_here or public.seconds_to_sit_out(stranger.walkouts, context.now):
        return await _how_it_stands(context, caller, stranger)
    if caller.on_page:
        panels.take_wait_away(context.work, caller.id)
    queue.enter(context.work, stranger, Ticket(caller.id, context.now, caller.on_page))
    return None


async def _game_of(context: Context, caller: Caller, stranger: Stranger | None) -> Lobby | None:
    """A person plays at one public table at a time."""
    lobby = await context.catch_up(stranger.table) if stranger else None
    return lobby if lobby and lobby.is_in_a_game(caller.id) else None


async def _how_it_stands(context: Context, caller: Caller, stranger: Stranger | None) -> Screen:
    links, now, t = context.setup.links, context.now, caller.t
    if stranger and (seconds := public.seconds_to_sit_out(stranger.walkouts, now)):
        return panels.sitting_out(seconds, now, links, t)
    if not (stranger and (ticket := stranger.ticket)):
        return panels.no_table(links, t)
    if stranger.told == HELD and not caller.on_page:
        return panels.waiting(stranger.alias, HELD, now, links, t)
    here = await context.work.store.first(queue.WAITING, SEATS) | {caller.id: ticket.since.clock}
    wait = Wait(min(len(here), SEATS), min(here.values()) + public.FILLED_AFTER)
    return panels.waiting(stranger.alias, wait, now, links, t)
