"""Which game a command is about, where there are several."""

from dataclasses import replace

from core.lobby import Lobby, lobby_view, sides
from tg_bot.actions import settings, table
from tg_bot.actions.buttons import Open
from tg_bot.chat.information import games_of
from tg_bot.chat.request import Handler, Request
from tg_bot.screens import choices, controls, greetings
from tg_bot.store.windows import CHOICE_SLOT, Pane

QUESTION = "which"


def in_own_game(action: str, handler: Handler) -> Handler:
    """Whoever plays in none of them is asked which."""

    async def handle(request: Request) -> None:
        lobby = await request.find_lobby()
        if lobby and lobby.side_games:
            meant = list(map(lobby_view, await _candidates(request, lobby, action) or [lobby]))
            if len(meant) > 1:
                question = choices.which_lobby(meant, action, request.t, in_group=True)
                request.reply(QUESTION, question, fleeting=True)
                return
            request.incoming = replace(request.incoming, press=controls.press(meant[0], action))
        await handler(request)

    return handle


def in_which_game(action: str, handler: Handler, or_lobby: bool = False) -> Handler:
    """A command about one game acts at once if there is only one, and otherwise asks."""

    async def handle(request: Request) -> None:
        match await (_lobbies(request) if or_lobby else games_of(request, or_hosted=True)):
            case []:
                request.reply(
                    "no_games", greetings.no_games(request.context.setup.links, request.t)
                )
            case [lobby]:
                press = controls.press(lobby_view(lobby), action)
                request.incoming = replace(request.incoming, press=press)
                await handler(request)
            case lobbies:
                for lobby in lobbies:
                    await request.show(lobby, Pane.CHOICE)
                seen = list(map(lobby_view, lobbies))
                request.ask(CHOICE_SLOT, choices.which_lobby(seen, action, request.t))

    return handle


async def _lobbies(request: Request) -> list[Lobby]:
    """Where they have a seat. One that rests between games counts only if there is no other."""
    theirs = await request.lobbies_with_a_seat()
    return [lobby for lobby in theirs if lobby.is_in_use] or theirs


async def _candidates(request: Request, lobby: Lobby, action: str) -> list[Lobby]:
    if request.sender and lobby.is_in_a_game(request.sender.id):
        ids = [sides.whereabouts(lobby, request.sender.id)]
    elif action == table.LEAVE.name:
        ids = []
    else:
        has_a_screen = action == settings.OPEN.name or (action == Open.BOARD and lobby.is_open)
        ids = sides.side_ids(lobby) + ([lobby.id] if lobby.match or has_a_screen else [])
    return [one for id in ids if (one := await request.context.load(id))]
