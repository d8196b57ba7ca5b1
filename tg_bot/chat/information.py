"""Commands that only tell something."""

from core.game import PRINTED_RULES
from core.lobby import Lobby
from tg_bot.chat.greeting import greet
from tg_bot.chat.request import Request
from tg_bot.content import DeferredRender, Subject
from tg_bot.screens import app_links, greetings
from tg_bot.screens.rules import full_rules
from tg_bot.store.windows import Pane


async def start_in_group(request: Request) -> None:
    """Adding the bot by a link sends this too, right after the greeting."""
    await greet(
        request.context, await request.group(), request.incoming.topic, unless_just_done=True
    )


async def rules(request: Request) -> None:
    lobby = await request.find_lobby() or await _latest_lobby(request)
    chosen = lobby.settings.rules if lobby else PRINTED_RULES
    request.reply(
        "rules_picture", DeferredRender(Subject.HOW_TO_PLAY, request.t.code, goal=chosen.goal)
    )
    request.reply("rules", full_rules(chosen, request.t))


async def only_in_group(request: Request) -> None:
    request.reply("elsewhere", greetings.only_in_group(request.context.setup.links, request.t))


async def only_in_private(request: Request) -> None:
    request.reply("elsewhere", greetings.only_in_private(request.context.setup.bot, request.t))


async def _latest_lobby(request: Request) -> Lobby | None:
    if request.incoming.in_group:
        return None
    theirs = await request.lobbies_with_a_seat()
    return max(theirs, key=lambda one: (one.is_in_use, one.touched.clock), default=None)


async def start(request: Request) -> None:
    """Someone who is in a game wants their cards, not the menu."""
    app, code = request.context.setup.app, app_links.code_in(request.incoming.argument)
    if app and code:
        request.reply("app", app_links.way_in(app, request.context.setup.bot, code, request.t))
    else:
        await (hands(request) if await games_of(request) else menu(request))


async def menu(request: Request) -> None:
    request.reply("menu", greetings.main_menu(request.context.setup.links, request.t))


async def not_understood(request: Request) -> None:
    """Whoever is playing gets their cards again, which the talk may have buried."""
    games, links = await games_of(request), request.context.setup.links
    request.reply("not_understood", greetings.not_understood(links, bool(games), request.t))
    for lobby in games:
        await request.show(lobby, Pane.HAND)


async def hands(request: Request) -> None:
    games = await games_of(request)
    if not games:
        request.reply("no_games", greetings.no_games(request.context.setup.links, request.t))
    for lobby in games:
        await request.show(lobby, Pane.HAND)


async def games_of(request: Request, or_hosted: bool = False) -> list[Lobby]:
    id = request.person.id
    return [
        one
        for one in await request.context.lobbies_of(id)
        if one.match and (one.match.is_played_by(id) or (or_hosted and one.host == id))
    ]
