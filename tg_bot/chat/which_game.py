"""Which of a group's games a command is about, while several run."""

from dataclasses import replace

from core.lobby import Lobby, lobby_view, sides
from tg_bot.actions.buttons import Action
from tg_bot.chat.request import Handler, Request
from tg_bot.screens import choices, controls

QUESTION = "which"


def in_own_game(action: Action, handler: Handler) -> Handler:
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


async def _candidates(request: Request, lobby: Lobby, action: Action) -> list[Lobby]:
    if request.sender and lobby.is_in_a_game(request.sender.id):
        ids = [sides.whereabouts(lobby, request.sender.id)]
    elif action is Action.LEAVE:
        ids = []
    else:
        has_a_screen = action is Action.SETTINGS or (action is Action.BOARD and lobby.is_open)
        ids = sides.side_ids(lobby) + ([lobby.id] if lobby.match or has_a_screen else [])
    return [one for id in ids if (one := await request.load(id))]
