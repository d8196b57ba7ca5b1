"""An action about one person, as their private chat shows its reply."""

from core.lobby import Lobby
from tg_bot.actions.buttons import Press
from tg_bot.actions.panels import Panel, PanelAction, Walkthrough
from tg_bot.chat.request import Handler, Request
from tg_bot.screens.app_links import panel_message
from tg_bot.store.outgoing import Act, Outgoing


def in_chat(action: PanelAction) -> Handler:
    async def handle(request: Request) -> None:
        match await action(request.context, request.caller, request.incoming.press or Press("")):
            case Lobby() as game:
                await request.show_own_place(game)
            case Walkthrough(told=told):
                request.reply("walkthrough", told)
            case Panel() as panel:
                _show(request, panel)

    return handle


def _show(request: Request, panel: Panel) -> None:
    message = panel_message(panel, request.context.setup.app, request.t)
    if panel.shown == "once":
        request.reply(panel.name, message)
    else:
        act = Act.REFRESH if panel.shown == "if open" else Act.SHOW
        is_new = panel.shown == "anew"
        request.context.work.enqueue(
            Outgoing(request.person.id, panel.name, act, message, repost=is_new)
        )
    if panel.confirmation:
        request.toast(panel.confirmation)
