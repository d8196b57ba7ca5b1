"""The inline result that offers a game. Its lobby is made only when somebody taps it.

Until then ✋ carries all that is needed: who invites and when, signed by the lobby's id.
"""

import hmac
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import replace

from core.lobby import Actor, Lobby, Refused, Why, act, intents
from core.lobby.deadlines import IDLE_AFTER
from core.lobby.state import HOUR
from tg_bot.actions.buttons import Press, read_link
from tg_bot.actions.panels import Caller
from tg_bot.content import InlineResult
from tg_bot.features.inline import screens
from tg_bot.service import door, expiry
from tg_bot.service.context import Context
from tg_bot.store.records import LOBBY_ID_BYTES, PERSON

FOUND = "inline"  # a nonce stands in place of the game's number, and the hour in the turn's


async def offer(context: Context, caller: Caller, query: str) -> InlineResult:
    """The lobby that 💌 has typed, if that is still open and they are in it. Or else a new one."""
    link, links = read_link(query), context.setup.links
    lobby = await context.load(link.lobby) if link else None
    if lobby and lobby.is_by_invitation and lobby.is_open and lobby.takes_part(caller.id):
        return screens.result(screens.gathering(lobby, links), caller.t)
    press = Press(
        FOUND, "", secrets.randbelow(10**9), int(context.now.wall // HOUR), str(caller.id)
    )
    press = replace(press, lobby=_signature(context, press))
    lobby = _empty(context, press, caller.t.code)
    if caller.person.can_play:
        lobby = act(lobby, Actor(caller.person.player), intents.Join(), context.now).lobby
    return screens.result(screens.unfounded(lobby, press), caller.t)


async def found(context: Context, press: Press, language: str) -> None:
    """Whoever invited gets the first seat, unless a lobby would have sent them home by now."""
    if not hmac.compare_digest(press.lobby, _signature(context, press)):
        raise Refused(Why.UNKNOWN_BUTTON)
    if await context.load(press.lobby):
        return
    inviter = await context.work.get(PERSON, press.choice)
    lobby = await context.save(_empty(context, press, inviter.language if inviter else language))
    expiry.schedule(context, lobby)
    if inviter and inviter.can_play and context.now.wall - press.turn * HOUR < IDLE_AFTER:
        with suppress(Refused):  # they are in too many games
            await door.perform(context, lobby.id, Actor(inviter.player), intents.Join())


def _empty(context: Context, press: Press, language: str) -> Lobby:
    settings = replace(context.setup.new_lobby, language=language, language_chosen=True)
    return Lobby(press.lobby, None, settings, context.now)


def _signature(context: Context, press: Press) -> str:
    claim = f"inline {press.game} {press.turn} {press.choice}".encode()
    signature = hmac.digest(context.setup.secret, claim, "sha256")
    return urlsafe_b64encode(signature[:LOBBY_ID_BYTES]).decode()
