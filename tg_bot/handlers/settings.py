"""The settings panel's buttons. Each checks anew that the host or an admin tapped it."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import TypeVar

from core import HouseRules
from core.computers import Level
from core.lobby import Lobby, Refused, Settings, Why, hosting, without_secrets
from tg_bot import locales
from tg_bot.content import Screen
from tg_bot.handlers.visit import Visit
from tg_bot.screens import settings as screens
from tg_bot.store.posts import Act
from tg_bot.store.records import GROUP

T = TypeVar("T")

_SWITCH = {"0": False, "1": True}


async def open_panel(visit: Visit) -> None:
    lobby = await visit.save(await visit.hosted_lobby())
    visit.work.post(visit.here(lobby).show_anew(lobby, "settings", _panel(visit, lobby)))


async def back_to_panel(visit: Visit) -> None:
    lobby = await visit.hosted_lobby()
    _show(visit, lobby, _panel(visit, lobby))


async def close_panel(visit: Visit) -> None:
    lobby = await visit.hosted_lobby()
    visit.work.post(visit.here(lobby).remove(lobby, "settings"))


async def set_pace(visit: Visit) -> None:
    seconds = _read(screens.PACES.__getitem__, visit.press.choice)
    await _configure(visit, lambda settings: replace(settings, turn_seconds=seconds))


async def set_house_rule(visit: Visit) -> None:
    name, _, switch = visit.press.choice.partition(".")
    if name not in (rule.name for rule in fields(HouseRules)):
        raise Refused(Why.UNKNOWN_BUTTON)
    change = {name: _read(_SWITCH.__getitem__, switch)}
    await _configure(visit, lambda old: replace(old, rules=replace(old.rules, **change)))


async def set_board_style(visit: Visit) -> None:
    pictures = _read(_SWITCH.__getitem__, visit.press.choice)
    await _configure(visit, lambda settings: replace(settings, pictures=pictures))


async def offer_languages(visit: Visit) -> None:
    lobby = without_secrets(await visit.hosted_lobby())
    to = visit.here(lobby)
    choices = screens.lobby_languages(lobby, to.t)
    visit.work.post(
        replace(to.show_anew(lobby, "settings", choices), repost=not visit.incoming.query)
    )


async def set_language(visit: Visit) -> None:
    code = visit.press.choice
    if code not in locales.codes():
        raise Refused(Why.UNKNOWN_BUTTON)
    lobby = await _configure(visit, lambda old: replace(old, language=code, language_chosen=True))
    if lobby.place and (group := await visit.work.get(GROUP, lobby.place.chat)):
        visit.work.put(GROUP, group.id, replace(group, language=code))
    _show(visit, lobby, _panel(visit, lobby))


async def set_level(visit: Visit) -> None:
    computer, _, level = visit.press.choice.partition(".")
    lobby = await visit.hosted_lobby()
    await visit.save(hosting.set_level(lobby, _read(int, computer), _read(Level, level)))


async def ask_to_remove(visit: Visit) -> None:
    lobby = without_secrets(await visit.hosted_lobby())
    if not (player := lobby.player(_read(int, visit.press.choice))):
        raise Refused(Why.OUT_OF_DATE)
    _show(visit, lobby, screens.ask_to_remove(lobby, player, visit.here(lobby).t))


async def remove(visit: Visit) -> None:
    lobby = await visit.hosted_lobby()
    await visit.save(hosting.remove(lobby, _read(int, visit.press.choice), visit.now))


async def _configure(visit: Visit, change: Callable[[Settings], Settings]) -> Lobby:
    lobby = await visit.hosted_lobby()
    return await visit.save(hosting.configure(lobby, change(lobby.settings), visit.now))


def _panel(visit: Visit, lobby: Lobby) -> Screen:
    return screens.settings_screen(without_secrets(lobby), bool(lobby.match), visit.here(lobby).t)


def _show(visit: Visit, lobby: Lobby, screen: Screen) -> None:
    visit.work.post(visit.here(lobby).post(lobby, "settings", Act.SHOW, screen))


def _read(convert: Callable[[str], T], choice: str) -> T:
    try:
        return convert(choice)
    except (KeyError, ValueError):
        raise Refused(Why.UNKNOWN_BUTTON) from None
