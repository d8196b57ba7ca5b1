"""Opening and closing the settings' panels, and 👑. What a setting does is in `actions`."""

from core.lobby import Lobby, intents, is_offered, lobby_view
from tg_bot.actions import settings, table
from tg_bot.chat.request import Request
from tg_bot.screens.lobby import host_is_away
from tg_bot.store.windows import Pane

_CROWN_OFFER = "crown"


async def open_panel(request: Request) -> None:
    await _show_panel(request, await _found_if_asked(request))


async def open_group_panel(request: Request) -> None:
    await _show_group_panel(request, await request.lobby(), in_place=True)


async def back_to_panel(request: Request) -> None:
    await _show_panel(request, await request.lobby(), in_place=True)


async def close_panel(request: Request) -> None:
    lobby = await request.lobby()
    await request.check(settings.CLOSE, lobby)
    await request.hide(lobby, Pane.SETTINGS)


async def offer_languages(request: Request) -> None:
    lobby = await request.perform(settings.LANGUAGES, await _found_if_asked(request))
    await request.show(lobby, Pane.LANGUAGES, in_place=bool(request.incoming.query))


async def set_language(request: Request) -> None:
    await _show_panel(request, await request.perform(settings.LANGUAGE), in_place=True)


async def offer_crown(request: Request) -> bool:
    """To someone who was refused for not being the host, if they may take that place."""
    lobby, context = await request.context.load(await request.lobby_id()), request.context
    if not (
        lobby
        and request.sender
        and is_offered(lobby, request.actor, intents.TakeCrown(), context.now)
    ):
        return False
    request.reply(_CROWN_OFFER, host_is_away(lobby_view(lobby), request.t), fleeting=True)
    return True


async def take_crown(request: Request) -> None:
    await request.perform(table.TAKE_CROWN)
    request.take_back(_CROWN_OFFER)


async def _found_if_asked(request: Request) -> Lobby:
    """A command needs no lobby to be there: an empty one carries the panel."""
    if request.incoming.press or await request.find_lobby():
        return await request.lobby()
    return await request.lobby_or_new()


async def _show_panel(request: Request, lobby: Lobby, in_place: bool = False) -> None:
    """With nobody in the lobby, there is only the group to set up."""
    if lobby.place and lobby.is_vacant:
        await _show_group_panel(request, await request.context.parent_of(lobby), in_place)
    else:
        lobby = await request.perform(settings.OPEN, lobby)
        await request.show(lobby, Pane.SETTINGS, in_place=in_place)


async def _show_group_panel(request: Request, lobby: Lobby, in_place: bool) -> None:
    await request.check(settings.OPEN_GROUP, lobby)
    await request.show(await request.perform(settings.OPEN, lobby), Pane.GROUP, in_place=in_place)
