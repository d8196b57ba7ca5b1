"""The settings panel's buttons."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any, TypeVar

from core import HouseRules
from core.computers import Level
from core.lobby import Lobby, Refused, Settings, Why, intents, lobby_view
from tg_bot import locales
from tg_bot.chat.request import Visit
from tg_bot.screens import settings as screens
from tg_bot.screens.answers import Done
from tg_bot.screens.buttons import USUAL, Action
from tg_bot.screens.lobby import host_is_away
from tg_bot.store.windows import Pane

T = TypeVar("T")

_SWITCH = {"0": False, "1": True}
_CUSTOMS = ("admins_start", "hosts_pause", "tidy_replies")
_CROWN_OFFER = "crown"


async def open_panel(visit: Visit) -> None:
    await _show_panel(visit, await _found_if_asked(visit))


async def open_group_panel(visit: Visit) -> None:
    await _show_group_panel(visit, await visit.lobby(), in_place=True)


async def back_to_panel(visit: Visit) -> None:
    await _show_panel(visit, await visit.lobby(), in_place=True)


async def close_panel(visit: Visit) -> None:
    lobby = await visit.lobby()
    await visit.check(lobby, intents.Manage(), any_game=True)
    await visit.hide(lobby, Pane.SETTINGS)


async def set_pace(visit: Visit) -> None:
    seconds = _read(screens.PACES.__getitem__, _choice(visit))
    await _configure(visit, lambda settings: replace(settings, turn_seconds=seconds))


async def set_house_rule(visit: Visit) -> None:
    name, _, switch = _choice(visit).partition(".")
    if name not in (rule.name for rule in fields(HouseRules)):
        raise Refused(Why.UNKNOWN_BUTTON)
    change = {name: _read(_SWITCH.__getitem__, switch)}
    await _configure(visit, lambda old: replace(old, rules=replace(old.rules, **change)))


async def set_board_style(visit: Visit) -> None:
    pictures = _read(_SWITCH.__getitem__, _choice(visit))
    await _configure(visit, lambda settings: replace(settings, pictures=pictures))


async def set_countdown(visit: Visit) -> None:
    seconds = _read(screens.COUNTDOWNS.__getitem__, _choice(visit))
    await _configure(visit, lambda settings: replace(settings, countdown=seconds))


async def set_custom(visit: Visit) -> None:
    name, _, switch = visit.press.choice.partition(".")
    if name not in _CUSTOMS:
        raise Refused(Why.UNKNOWN_BUTTON)
    change: dict[str, Any] = {name: _read(_SWITCH.__getitem__, switch)}
    await _manage(visit, intents.SetCustoms(replace((await visit.lobby()).customs, **change)))


async def offer_languages(visit: Visit) -> None:
    await _found_if_asked(visit)
    lobby = await _manage(visit, intents.Manage())
    await visit.show(lobby, Pane.LANGUAGES, in_place=bool(visit.incoming.query))


async def set_language(visit: Visit) -> None:
    code = visit.press.choice
    if code not in locales.codes():
        raise Refused(Why.UNKNOWN_BUTTON)
    lobby = await _configure(visit, lambda old: replace(old, language=code, language_chosen=True))
    await _show_panel(visit, lobby, in_place=True)


async def set_level(visit: Visit) -> None:
    computer, _, level = visit.press.choice.partition(".")
    await _manage(visit, intents.SetLevel(_read(int, computer), _read(Level, level)))


async def ask_to_remove(visit: Visit) -> None:
    player, lobby = _read(int, visit.press.choice), await _manage(visit, intents.Manage())
    if not lobby.member(player):
        raise Refused(Why.OUT_OF_DATE)
    await visit.show(lobby, Pane.REMOVAL, about=player, in_place=True)


async def remove(visit: Visit) -> None:
    for_good = visit.press.action is Action.KEEP_OUT
    await _manage(visit, intents.Remove(_read(int, visit.press.choice), for_good))


async def let_back(visit: Visit) -> None:
    await _manage(visit, intents.LetBack(_read(int, visit.press.choice)))


async def offer_crown(visit: Visit) -> bool:
    """To someone who was refused for not being the host, if they may take that place."""
    lobby = await visit.load(await visit.lobby_id())
    if not (lobby and visit.sender and visit.sender.id in (seen := lobby_view(lobby)).successors):
        return False
    visit.reply(_CROWN_OFFER, host_is_away(seen, visit.t), fleeting=True)
    return True


async def take_crown(visit: Visit) -> None:
    await _manage(visit, intents.TakeCrown())
    visit.take_back(_CROWN_OFFER)
    visit.toast(Done.CROWNED)


async def _configure(visit: Visit, change: Callable[[Settings], Settings]) -> Lobby:
    lobby = await visit.lobby()
    if not visit.press.choice.startswith(USUAL):
        return await _manage(visit, intents.Configure(change(lobby.settings)))
    defaults = change(lobby.customs.defaults or lobby.settings)
    return await _manage(visit, intents.SetCustoms(replace(lobby.customs, defaults=defaults)))


async def _found_if_asked(visit: Visit) -> Lobby:
    """A command needs no lobby to be there: an empty one carries the panel."""
    if visit.incoming.press or await visit.find_lobby():
        return await visit.lobby()
    return await visit.lobby_or_new()


async def _show_panel(visit: Visit, lobby: Lobby, in_place: bool = False) -> None:
    """With nobody in the lobby, there is only the group to set up."""
    if lobby.place and lobby.is_vacant:
        await _show_group_panel(visit, await visit.parent_of(lobby), in_place)
    else:
        await visit.show(await _manage(visit, intents.Manage()), Pane.SETTINGS, in_place=in_place)


async def _show_group_panel(visit: Visit, lobby: Lobby, in_place: bool) -> None:
    await visit.check(lobby, intents.SetCustoms(lobby.customs), any_game=True)
    lobby = await visit.perform(lobby, intents.Manage(), any_game=True)
    await visit.show(lobby, Pane.GROUP, in_place=in_place)


def _choice(visit: Visit) -> str:
    return visit.press.choice.removeprefix(USUAL)


async def _manage(visit: Visit, intent: intents.Managing) -> Lobby:
    return await visit.perform(await visit.lobby(), intent, any_game=True)


def _read(convert: Callable[[str], T], choice: str) -> T:
    try:
        return convert(choice)
    except (KeyError, ValueError):
        raise Refused(Why.UNKNOWN_BUTTON) from None
