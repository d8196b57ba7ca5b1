"""The settings panel's buttons."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any, TypeVar

from core import HouseRules
from core.computers import Level
from core.lobby import Lobby, Refused, Settings, Why, intents, lobby_view
from tg_bot import locales
from tg_bot.actions.buttons import USUAL, Action
from tg_bot.chat.request import Request
from tg_bot.screens import settings as screens
from tg_bot.screens.answers import Done
from tg_bot.screens.lobby import host_is_away
from tg_bot.store.windows import Pane

T = TypeVar("T")

_SWITCH = {"0": False, "1": True}
_GROUP_SWITCHES = ("admins_start", "hosts_pause", "tidy_replies")
_CROWN_OFFER = "crown"


async def open_panel(request: Request) -> None:
    await _show_panel(request, await _found_if_asked(request))


async def open_group_panel(request: Request) -> None:
    await _show_group_panel(request, await request.lobby(), in_place=True)


async def back_to_panel(request: Request) -> None:
    await _show_panel(request, await request.lobby(), in_place=True)


async def close_panel(request: Request) -> None:
    lobby = await request.lobby()
    await request.check(lobby, intents.Manage(), any_game=True)
    await request.hide(lobby, Pane.SETTINGS)


async def set_pace(request: Request) -> None:
    seconds = _read(screens.PACES.__getitem__, _choice(request))
    await _configure(request, lambda settings: replace(settings, turn_seconds=seconds))


async def set_house_rule(request: Request) -> None:
    name, _, switch = _choice(request).partition(".")
    if name not in (rule.name for rule in fields(HouseRules)):
        raise Refused(Why.UNKNOWN_BUTTON)
    change = {name: _read(_SWITCH.__getitem__, switch)}
    await _configure(request, lambda old: replace(old, rules=replace(old.rules, **change)))


async def set_board_style(request: Request) -> None:
    pictures = _read(_SWITCH.__getitem__, _choice(request))
    await _configure(request, lambda settings: replace(settings, pictures=pictures))


async def set_countdown(request: Request) -> None:
    seconds = _read(screens.COUNTDOWNS.__getitem__, _choice(request))
    await _configure(request, lambda settings: replace(settings, countdown=seconds))


async def set_custom(request: Request) -> None:
    name, _, switch = request.press.choice.partition(".")
    if name not in _GROUP_SWITCHES:
        raise Refused(Why.UNKNOWN_BUTTON)
    change: dict[str, Any] = {name: _read(_SWITCH.__getitem__, switch)}
    await _manage(
        request, intents.SetGroupSettings(replace((await request.lobby()).group_settings, **change))
    )


async def offer_languages(request: Request) -> None:
    await _found_if_asked(request)
    lobby = await _manage(request, intents.Manage())
    await request.show(lobby, Pane.LANGUAGES, in_place=bool(request.incoming.query))


async def set_language(request: Request) -> None:
    code = request.press.choice
    if code not in locales.codes():
        raise Refused(Why.UNKNOWN_BUTTON)
    lobby = await _configure(request, lambda old: replace(old, language=code, language_chosen=True))
    await _show_panel(request, lobby, in_place=True)


async def set_level(request: Request) -> None:
    computer, _, level = request.press.choice.partition(".")
    await _manage(request, intents.SetLevel(_read(int, computer), _read(Level, level)))


async def ask_to_remove(request: Request) -> None:
    player, lobby = _read(int, request.press.choice), await _manage(request, intents.Manage())
    if not lobby.member(player):
        raise Refused(Why.OUT_OF_DATE)
    await request.show(lobby, Pane.REMOVAL, about=player, in_place=True)


async def remove(request: Request) -> None:
    for_good = request.press.action is Action.KEEP_OUT
    await _manage(request, intents.Remove(_read(int, request.press.choice), for_good))


async def let_back(request: Request) -> None:
    await _manage(request, intents.LetBack(_read(int, request.press.choice)))


async def offer_crown(request: Request) -> bool:
    """To someone who was refused for not being the host, if they may take that place."""
    lobby = await request.load(await request.lobby_id())
    if not (
        lobby and request.sender and request.sender.id in (seen := lobby_view(lobby)).successors
    ):
        return False
    request.reply(_CROWN_OFFER, host_is_away(seen, request.t), fleeting=True)
    return True


async def take_crown(request: Request) -> None:
    await _manage(request, intents.TakeCrown())
    request.take_back(_CROWN_OFFER)
    request.toast(Done.CROWNED)


async def _configure(request: Request, change: Callable[[Settings], Settings]) -> Lobby:
    lobby = await request.lobby()
    if not request.press.choice.startswith(USUAL):
        return await _manage(request, intents.Configure(change(lobby.settings)))
    defaults = change(lobby.group_settings.defaults or lobby.settings)
    return await _manage(
        request, intents.SetGroupSettings(replace(lobby.group_settings, defaults=defaults))
    )


async def _found_if_asked(request: Request) -> Lobby:
    """A command needs no lobby to be there: an empty one carries the panel."""
    if request.incoming.press or await request.find_lobby():
        return await request.lobby()
    return await request.lobby_or_new()


async def _show_panel(request: Request, lobby: Lobby, in_place: bool = False) -> None:
    """With nobody in the lobby, there is only the group to set up."""
    if lobby.place and lobby.is_vacant:
        await _show_group_panel(request, await request.parent_of(lobby), in_place)
    else:
        await request.show(
            await _manage(request, intents.Manage()), Pane.SETTINGS, in_place=in_place
        )


async def _show_group_panel(request: Request, lobby: Lobby, in_place: bool) -> None:
    await request.check(lobby, intents.SetGroupSettings(lobby.group_settings), any_game=True)
    lobby = await request.perform(lobby, intents.Manage(), any_game=True)
    await request.show(lobby, Pane.GROUP, in_place=in_place)


def _choice(request: Request) -> str:
    return request.press.choice.removeprefix(USUAL)


async def _manage(request: Request, intent: intents.Managing) -> Lobby:
    return await request.perform(await request.lobby(), intent, any_game=True)


def _read(convert: Callable[[str], T], choice: str) -> T:
    try:
        return convert(choice)
    except (KeyError, ValueError):
        raise Refused(Why.UNKNOWN_BUTTON) from None
