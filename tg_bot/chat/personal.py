"""/start and /hand in a private chat."""

from core.lobby import Lobby
from tg_bot.chat.request import Request
from tg_bot.screens import app_links, greetings
from tg_bot.store.windows import Pane


async def start(request: Request) -> None:
    """Someone who is in a game wants their cards, not the menu."""
    app, code = request.context.setup.app, app_links.code_in(request.incoming.argument)
    if app and code:
        request.reply("app", app_links.way_in(app, request.context.setup.bot, code, request.t))
    else:
        await (hands(request) if await games_of(request) else menu(request))


async def menu(request: Request) -> None:
    request.reply("menu", greetings.main_menu(request.context.setup.bot, request.t))


async def hands(request: Request) -> None:
    games = await games_of(request)
    if not games:
        request.reply("no_games", greetings.no_games(request.context.setup.bot, request.t))
    for lobby in games:
        await request.show(lobby, Pane.HAND)


async def games_of(request: Request, or_hosted: bool = False) -> list[Lobby]:
    id = request.person.id
    return [
        one
        for one in await request.context.lobbies_of(id)
        if one.match and (one.match.is_played_by(id) or (or_hosted and one.host == id))
    ]
