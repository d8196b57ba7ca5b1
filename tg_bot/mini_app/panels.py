"""An action about one person, as a page shows its reply. It sends what a tap in the chat does."""

from core.lobby import Lobby, Refused, Why
from tg_bot.actions.buttons import Press, read_press
from tg_bot.actions.panels import Caller, Panel, PanelActions, Walkthrough
from tg_bot.mini_app.player_views import replay_steps
from tg_bot.mini_app.viewer import Viewer
from tg_bot.screens.answers import refusal
from tg_bot.screens.page.frames import Par, Pressed, Sheet
from tg_bot.screens.page.sheets import sheet
from tg_bot.service.context import Context
from tg_bot.service.watching import Snapshot
from tg_bot.store.page_presence import NOBODY
from tg_bot.store.records import PERSON, Log


async def answer(
    actions: PanelActions, data: str, viewer: Viewer, lobby_id: str | None, context: Context
) -> Lobby | Sheet | Par | Pressed:
    """The game to go to, or a frame. Doing any of these twice is doing it once."""
    t, known = viewer.t, await context.work.get(PERSON, viewer.person)
    caller = Caller(viewer.person, t, known, on_page=True, beside=lobby_id)
    press = read_press(data) or Press(data)  # a sheet is asked for again by its bare name
    try:
        with context.work.undone_by(Refused):
            if press.action not in actions:
                raise Refused(Why.UNKNOWN_BUTTON)
            reply = await actions[press.action](context, caller, press)
    except Refused as refused:
        return Pressed(type="pressed", refusal=refusal(refused.why, t))
    if isinstance(reply, Walkthrough):
        won = Snapshot(reply.game, reply.game.games, Log(reply.game), NOBODY, context.now)
        return Par(type="par", title=reply.title, steps=list(replay_steps(won, t)))
    return sheet(reply) if isinstance(reply, Panel) else reply
