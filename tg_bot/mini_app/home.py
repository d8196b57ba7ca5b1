"""What a page can ask for that is no feature's and no row of the action table."""

from contextlib import suppress

from core.lobby import Lobby, Refused, Why, lobby_view
from tg_bot.actions import entering, table
from tg_bot.actions.buttons import CHOSEN, Open, Press
from tg_bot.actions.panels import Caller, Panel, PanelAction
from tg_bot.content import Button
from tg_bot.mini_app.clients import Viewer, with_a_chat
from tg_bot.screens import choices, greetings
from tg_bot.screens.bracket import bracket
from tg_bot.screens.page.frames import Menu
from tg_bot.screens.page.sheets import offer_rows
from tg_bot.service import founding, people
from tg_bot.service.context import Context
from tg_bot.service.groups import group_of_a_member


async def invite_friends(context: Context, caller: Caller, press: Press) -> Lobby | Panel:
    lobby = await founding.lobby_for_friends(context, await caller.enrolled(context))
    if lobby.has_dealt and press.choice != CHOSEN:
        return Panel(Open.FRIENDS, choices.same_friends_or_new(lobby_view(lobby), caller.t))
    return await entering.enter(context, caller, lobby)


async def accept_invitation(context: Context, caller: Caller, press: Press) -> Lobby:
    await caller.enrolled(context)
    if not (lobby := await context.load(press.lobby)):
        raise Refused(Why.NO_LOBBY)
    return await entering.enter(context, caller, await context.parent_of(lobby))


async def show_profile(context: Context, caller: Caller, press: Press) -> Panel:
    return Panel(Open.PROFILE, greetings.profile(caller.person.player, caller.t))


async def show_bracket(context: Context, caller: Caller, press: Press) -> Panel | None:
    lobby = await context.load(caller.beside)
    cup = lobby and (await context.parent_of(lobby)).cup
    return Panel(Open.BRACKET, bracket(cup, caller.t), follows_lobby=True) if cup else None


async def note_write_access(context: Context, caller: Caller, press: Press) -> None:
    """Telegram tells us too, but later. Whoever claims it falsely counts as having blocked us."""
    if caller.person.app_only:
        await people.update(context, with_a_chat(caller.person, context))


async def menu_of(viewer: Viewer, lobby_id: str | None, context: Context) -> Menu:
    """The panels that it leads to. They are asked for, so that no move's frame has them."""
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


ACTIONS: dict[str, PanelAction] = {
    Open.FRIENDS: invite_friends,
    table.JOIN.name: accept_invitation,
    Open.PROFILE: show_profile,
    Open.BRACKET: show_bracket,
    Open.WRITE_ACCESS: note_write_access,
}
