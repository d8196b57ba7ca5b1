"""A row of the action table, taken from a page, in the lobby that the page shows."""

from dataclasses import replace

from core.lobby import Actor, Lobby, Membership, Refused, Why, lobby_view
from tg_bot.actions import settings, table
from tg_bot.actions.buttons import Press
from tg_bot.actions.offers import as_offered
from tg_bot.actions.panels import Panel
from tg_bot.actions.panes import still_shown, window_for
from tg_bot.actions.performing import check, perform
from tg_bot.actions.table import Action, Claim
from tg_bot.mini_app.clients import Viewer, caller_of
from tg_bot.mini_app.masking import player_behind
from tg_bot.mini_app.player_views import has_a_part
from tg_bot.screens import panes
from tg_bot.service.context import Context
from tg_bot.service.watching import Snapshot
from tg_bot.store.windows import Pane

_OUTLAST_A_SIDE_GAME = (table.LEAVE, table.TAKE_CROWN, *settings.ACTIONS)
_ONLY_CLOSE_A_PANEL = (settings.CLOSE, table.WAIT)
_OF_A_CHAT_ALONE = (table.ASK_TO_END, table.DEAL_AGAIN, table.LOBBY_MENU, table.GAME_MENU)


async def take(
    context: Context, snapshot: Snapshot, viewer: Viewer, action: Action, press: Press
) -> Panel | str | None:
    """Returns the panel that it opens, or else its confirmation. Raises `Refused`."""
    if action in _OF_A_CHAT_ALONE:
        raise Refused(Why.UNKNOWN_BUTTON)
    if action in _ONLY_CLOSE_A_PANEL:
        return None
    actor, choice = await _actor(context, snapshot, viewer, action), press.choice
    lobby = snapshot.home if action in _OUTLAST_A_SIDE_GAME else snapshot.lobby
    if action.names_a_player:
        choice = str(player_behind(choice, lobby, context.setup.secret))
    elif action is table.REMATCH and not has_a_part(snapshot, viewer.person):
        choice = table.WITHOUT_A_SEAT
    claim = Claim(lobby, press.turn, choice, context.setup.new_seed)
    game = None if action.any_game else press.game
    if action.opens:
        return await _open(context, viewer, action, claim, actor, press)
    _, confirmation = await perform(context, action, claim, actor, viewer.t, game)
    return confirmation


async def _open(
    context: Context, viewer: Viewer, action: Action, claim: Claim, actor: Actor, press: Press
) -> Panel | None:
    lobby = claim.lobby
    actor = await _as_admin(context, lobby, actor) or actor  # it has more buttons for one
    await check(context, action, claim, actor)
    window = still_shown(window_for(action, claim.choice, actor.id), lobby)
    if not window:
        return None
    if window.pane is Pane.SETTINGS and lobby.place and lobby.is_vacant:
        window = replace(window, pane=Pane.GROUP)
    shown = as_offered(panes.pane_screen(window, lobby_view(lobby), viewer.t), lobby, actor)
    return Panel(press.data, shown, follows_lobby=True)


async def _actor(context: Context, snapshot: Snapshot, viewer: Viewer, action: Action) -> Actor:
    """A watch link is no invitation: without a part, only the host and admins act, and unseated."""
    lobby = snapshot.home
    if member := lobby.member(viewer.person):
        return Actor(member)
    caller = await caller_of(context, viewer, lobby.id)
    if has_a_part(snapshot, viewer.person):  # they have lost their seat
        return Actor((await caller.enrolled(context)).player)
    actor = Actor(caller.person.player)
    in_charge = actor if lobby.host == actor.id else await _as_admin(context, lobby, actor)
    if not in_charge or action is table.JOIN:
        raise Refused(Why.NOT_PLAYING)
    return in_charge


async def _as_admin(context: Context, lobby: Lobby, actor: Actor) -> Actor | None:
    if actor.is_admin:
        return actor
    is_admin = lobby.place and await context.setup.roster.is_admin(lobby.place.chat, actor.id)
    return replace(actor, membership=Membership.ADMIN) if is_admin else None
