"""Taps on an inline message. With inline feedback off, only a tap tells us that it is there."""

from dataclasses import replace

from core.lobby import Refused, Why
from tg_bot.actions import table
from tg_bot.actions.offers import action_of
from tg_bot.chat import lobbies
from tg_bot.chat.request import Handler, Request
from tg_bot.features.inline import invitations
from tg_bot.screens.app_links import watch_link
from tg_bot.store.codes import game_code

MOST_MESSAGES = 10  # of one lobby, since each costs a call a move. The oldest is left behind


def _on_the_message(handler: Handler) -> Handler:
    async def handle(request: Request) -> None:
        context, message = request.context, request.incoming.inline
        if request.press.action == invitations.FOUND:
            await invitations.found(context, request.press, request.t.code)
        if not (message and (lobby := await context.catch_up(request.press.lobby))):
            raise Refused(Why.NO_LOBBY)
        if not lobby.is_by_invitation:  # or its game would show in a chat that it is not for
            raise Refused(Why.NOT_YOUR_BUTTON)
        if message not in lobby.inline_messages:
            messages = (*lobby.inline_messages, message)[-MOST_MESSAGES:]
            await context.save(replace(lobby, inline_messages=messages))
        try:
            with context.work.undone_by(Refused):
                await handler(request)
        except Refused as refused:  # the message follows its lobby from now on all the same
            request.refuse_tap(refused.why)

    return handle


async def _perform(request: Request) -> None:
    action = action_of(request.press)
    assert action
    # Whoever taps ▶️ second hears that the game is on, not that their button is old.
    await request.perform(action, any_game=(await request.lobby()).match is not None)


def _leading_to_the_app(handler: Handler) -> Handler:
    async def handle(request: Request) -> None:
        await handler(request)
        lobby, links = await request.lobby(), request.context.setup.links
        if request.person.app_only and links.app and links.open_the_app:
            link = watch_link(links.app, links.bot, game_code(lobby.id, lobby.games))
            request.answer = replace(request.answer, app_url=link)

    return _on_the_message(handle)


_PLAIN = (table.LEAVE, table.ADD_COMPUTER, table.START, table.START_ANYWAY)
BUTTONS = {
    **dict.fromkeys((invitations.FOUND, table.JOIN.name), _leading_to_the_app(lobbies.join)),
    table.REMATCH.name: _leading_to_the_app(lobbies.rematch),
    **{action.name: _on_the_message(_perform) for action in _PLAIN},
}
