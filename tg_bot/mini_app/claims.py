"""What a page asks for, on its way to an action, and the frames that answer it."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from core.lobby import Actor, Lobby, Refused, Why, lobby_view
from tg_bot.actions import settings, table
from tg_bot.actions.buttons import Press, read_link, read_press
from tg_bot.actions.offers import ON_PAGE, action_of, as_offered
from tg_bot.actions.panels import Panel, PanelActions, Walkthrough
from tg_bot.mini_app import lobby_actions
from tg_bot.mini_app.clients import Viewer, caller_of
from tg_bot.mini_app.masking import masked
from tg_bot.mini_app.messages import Do, Move
from tg_bot.mini_app.messages import Press as PressMessage
from tg_bot.mini_app.player_views import replay_steps
from tg_bot.screens.answers import refusal, refusal_screen
from tg_bot.screens.page.frames import Answer, Frame, Offer, Par, Pressed, Sheet
from tg_bot.screens.page.sheets import offer_rows, sheet
from tg_bot.service import watching
from tg_bot.service.context import Context
from tg_bot.service.watching import Snapshot
from tg_bot.store.codes import HALF
from tg_bot.store.page_presence import NOBODY
from tg_bot.store.records import Log

MARK_SECONDS = 60  # far longer than a page's message is tried


@dataclass(frozen=True, slots=True)
class Response:
    frames: list[Frame]
    leads_to: str | None = None  # a lobby


class Once:
    """A job that is tried until it commits, and counts once even if Redis's answer is lost."""

    def __init__(self, job: Callable[[Context], Awaitable[Response]], lobby_id: str | None) -> None:
        self._job, self._lobby_id, self._mark = job, lobby_id, secrets.token_hex(8)
        self._staged: Response | None = None

    async def __call__(self, context: Context) -> Response:
        await context.stored(self._lobby_id)  # first: a commit that lands later then wins a race
        if self._staged and await context.work.was_seen(self._mark):
            return self._staged
        response = await self._job(context)
        if context.work.has_staged:
            context.work.mark_seen(self._mark, MARK_SECONDS)
            self._staged = response
        return response


async def claim(
    message: Move | Do, viewer: Viewer, lobby_id: str | None, context: Context
) -> Response:
    if isinstance(message, Move):
        action, turn, choice = table.MOVE, message.turn, f"{message.card}.{message.target}"
    else:
        action, choice = ON_PAGE[message.deed], ""
        turn = message.deals if action.counts_deals else message.turn
    answer = Answer(type="answer", id=message.id, done=True, words=None, mends=[])
    try:
        with context.work.undone_by(Refused):
            snapshot = await _shown(context, lobby_id)
            if message.game != snapshot.code:
                raise Refused(Why.OUT_OF_DATE)
            press = Press(action.name, game=snapshot.game, turn=turn, choice=choice)
            reply = await lobby_actions.take(context, snapshot, viewer, action, press)
    except Refused as refused:
        words, mends = await _refusal(context, refused.why, viewer, lobby_id)
        return Response([answer | {"done": False, "words": words, "mends": mends}])
    if isinstance(reply, Panel):
        return Response([answer, _sheet(context, reply)])
    answer["words"] = reply
    return Response([answer], snapshot.lobby.parent if action is table.REMATCH else None)


async def press(
    actions: PanelActions,
    message: PressMessage,
    viewer: Viewer,
    lobby_id: str | None,
    context: Context,
) -> Response:
    """Its data is a button's, a link's, or a panel's bare name."""
    press = read_press(message.data) or read_link(message.data) or Press(message.data)
    try:
        with context.work.undone_by(Refused):
            # A page is given no button that names a lobby, so one that does is an invitation.
            if not press.lobby and action_of(press):
                return await _press_in_lobby(context, press, message.game, viewer, lobby_id)
            if press.action not in actions:
                raise Refused(Why.UNKNOWN_BUTTON)
            caller = await caller_of(context, viewer, lobby_id)
            reply = await actions[press.action](context, caller, press)
    except Refused as refused:
        words, mends = await _refusal(context, refused.why, viewer, lobby_id)
        return Response([_pressed() | {"refusal": words, "mends": mends}])

    match reply:
        case Panel():
            return Response([_sheet(context, reply)])
        case Walkthrough(title, game):
            won = Snapshot(game, game.games, Log(game), NOBODY, context.now)
            return Response([Par(type="par", title=title, steps=list(replay_steps(won, viewer.t)))])
        case Lobby():
            return Response([_pressed()], reply.id)
    return Response([_pressed()])


async def _press_in_lobby(
    context: Context, press: Press, code: str | None, viewer: Viewer, lobby_id: str | None
) -> Response:
    snapshot, action = await _shown(context, lobby_id), action_of(press)
    if not action or (code and code[:HALF] != snapshot.code[:HALF]):
        raise Refused(Why.OUT_OF_DATE)
    reply = await lobby_actions.take(context, snapshot, viewer, action, press)
    if isinstance(reply, Panel):
        return Response([_sheet(context, reply)])
    sets_something = action in settings.ACTIONS and not (action.opens or action is settings.CLOSE)
    return Response([_pressed() | {"keeps_sheet": sets_something}])


async def _shown(context: Context, lobby_id: str | None) -> Snapshot:
    if lobby := await context.load(lobby_id):
        return await watching.snapshot(context, lobby)
    raise Refused(Why.NO_LOBBY)


async def _refusal(
    context: Context, why: Why, viewer: Viewer, lobby_id: str | None
) -> tuple[str, list[Offer]]:
    """Its words, and the buttons that mend it. A spectator gets none of the lobby's."""
    lobby, caller = await context.load(lobby_id), await caller_of(context, viewer, lobby_id)
    lobby = None if viewer.is_spectator else lobby
    seen = lobby_view(lobby) if lobby else None
    message = refusal_screen(why, seen, context.setup.bot, False, viewer.t)
    if lobby:
        message = as_offered(message, lobby, Actor(caller.person.player))
    rows = offer_rows(masked(message, context.setup.secret).keyboard)
    return refusal(why, viewer.t), [offer for row in rows for offer in row]


def _sheet(context: Context, panel: Panel) -> Sheet:
    return sheet(replace(panel, screen=masked(panel.screen, context.setup.secret)))


def _pressed() -> Pressed:
    return Pressed(type="pressed", refusal=None, mends=[], keeps_sheet=False)
