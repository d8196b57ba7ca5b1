"""Buttons that only open a pane, and the closing of ⋯."""

from core.lobby import Refused, Why
from tg_bot.actions.offers import action_of
from tg_bot.actions.panes import has_something_to_show, window_for
from tg_bot.chat import showing
from tg_bot.chat.request import Request
from tg_bot.store.windows import THE_GROUP, Pane


async def open_pane(request: Request) -> None:
    lobby, action = await request.lobby(), action_of(request.press)
    assert action
    await request.check(action, lobby)
    window = window_for(action, request.press.choice, request.person.id)
    if not has_something_to_show(window, lobby):
        raise Refused(Why.OUT_OF_DATE)
    in_place = window.pane.purpose == Pane.SETTINGS.purpose
    await request.show(lobby, window.pane, window.about, in_place)


async def close_menu(request: Request) -> None:
    await request.hide(await request.lobby(), Pane.GAME_MENU)


async def close_menu_once_used(request: Request) -> None:
    incoming, context, purpose = request.incoming, request.context, Pane.GAME_MENU.purpose
    if not (incoming.message and (lobby := await context.load(request.press.lobby or None))):
        return
    spot = THE_GROUP if incoming.in_group else incoming.chat, purpose
    if any(window.spot == spot for window in (await showing.scene_of(context, lobby)).windows):
        slot = await context.work.slot(incoming.chat, f"{lobby.id}:{purpose}")
        if slot.message == incoming.message:
            await request.hide(lobby, Pane.GAME_MENU)
