"""What a page asks for, on its way to the action table, and the answer that it gets."""

import secrets

from core.lobby import Actor, Lobby, Refused, Why
from tg_bot.actions import table
from tg_bot.actions.buttons import Press, read_press
from tg_bot.actions.offers import ON_PAGE
from tg_bot.actions.panels import Caller, Panel, PanelActions, Walkthrough
from tg_bot.actions.performing import perform
from tg_bot.actions.table import Claim
from tg_bot.locales import Language
from tg_bot.mini_app.clients import Viewer
from tg_bot.mini_app.messages import Do, Move
from tg_bot.mini_app.player_views import has_a_part, replay_steps
from tg_bot.screens.answers import refusal
from tg_bot.screens.page.frames import Answer, Par, Pressed, Sheet
from tg_bot.screens.page.sheets import sheet
from tg_bot.service import watching
from tg_bot.service.context import Context
from tg_bot.service.watching import Snapshot
from tg_bot.store.page_presence import NOBODY
from tg_bot.store.records import PERSON, Log

MARK_SECONDS = 60  # far longer than a page's message is tried


class ClaimJob:
    """It is tried until it commits, and counts once even if Redis's answer to that is lost."""

    def __init__(self, message: Move | Do, lobby_id: str | None, person: int, t: Language) -> None:
        self._message, self._lobby_id, self._person, self._t = message, lobby_id, person, t
        self._mark = secrets.token_hex(8)
        self._staged: Answer | None = None

    async def __call__(self, context: Context) -> Answer:
        lobby = await context.load(self._lobby_id)
        if self._staged and await context.work.was_seen(self._mark):
            return self._staged
        try:
            with context.work.undone_by(Refused):
                confirmation = await self._perform(context, lobby)
        except Refused as refused:
            return self._answer(False, refusal(refused.why, self._t))
        context.work.mark_seen(self._mark, MARK_SECONDS)
        self._staged = self._answer(True, confirmation)
        return self._staged

    def _answer(self, done: bool, words: str | None) -> Answer:
        return Answer(type="answer", id=self._message.id, done=done, words=words)

    async def _perform(self, context: Context, lobby: Lobby | None) -> str | None:
        if not lobby:
            raise Refused(Why.NO_LOBBY)
        message, snapshot = self._message, await watching.snapshot(context, lobby)
        if message.game != snapshot.code:
            raise Refused(Why.OUT_OF_DATE)
        if not has_a_part(snapshot, self._person):  # a watch link is no invitation
            raise Refused(Why.NOT_PLAYING)
        if isinstance(message, Move):
            action, turn, choice = table.MOVE, message.turn, f"{message.card}.{message.target}"
        else:
            action, choice = ON_PAGE[message.deed], ""
            turn = message.deals if action.counts_deals else message.turn
        if action in (table.LEAVE, table.TAKE_CROWN):
            lobby = snapshot.home
        claim = Claim(lobby, turn, choice, context.setup.new_seed)
        actor = await _actor(context, snapshot.home, self._person)
        _, confirmation = await perform(context, action, claim, actor, self._t)
        return confirmation


async def _actor(context: Context, lobby: Lobby, person: int) -> Actor:
    """Someone who has lost their seat may have blocked the bot as well."""
    if member := lobby.member(person):
        return Actor(member)
    known = await context.work.get(PERSON, person)
    if not (known and known.reachable):
        raise Refused(Why.NO_PRIVATE_CHAT)
    return Actor(known.player)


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
