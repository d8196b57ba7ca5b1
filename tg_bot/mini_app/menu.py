"""The panels that a page's menu leads to. They are asked for, so that no move's frame has them."""

from contextlib import suppress

from core.lobby import Refused
from tg_bot.actions.buttons import Open, Press
from tg_bot.content import Button
from tg_bot.mini_app.clients import Viewer
from tg_bot.screens.page.frames import Menu
from tg_bot.screens.page.sheets import offer_rows
from tg_bot.service.context import Context
from tg_bot.service.groups import group_of_a_member


async def menu_of(viewer: Viewer, lobby_id: str | None, context: Context) -> Menu:
    lobby, t, buttons = await context.load(lobby_id), viewer.t, list[Button]()
    with suppress(Refused):
        if lobby and (await context.parent_of(lobby)).cup:
            buttons.append(Press(Open.BRACKET).button("🏆 " + t("The cup")))
        await group_of_a_member(context, lobby, viewer.person)
        buttons += (
            Press(Open.TOP).button("📊 " + t("This group's ratings")),
            Press(Open.GROUPS_DAILY).button("📅 " + t("Today's deal in this group")),
            Press(Open.SUBSCRIPTION).button("🔔 " + t("Call me for the next game")),
        )
    return Menu(type="menu", rows=offer_rows([button] for button in buttons))
