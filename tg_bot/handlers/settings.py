"""The settings panel's buttons. Each checks anew that the host or an admin tapped it."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import TypeVar

from core import HouseRules
from core.computers import Level
from core.lobby import Lobby, Refused, Settings, Why, hosting, without_secrets
from tg_bot import locales
from tg_bot.content import Screen
from tg_bot.handlers.visit import Ask
from tg_bot.screens import settings as screens
from tg_bot.store.posts import Act
from tg_bot.store.records import GROUP

T = TypeVar("T")

_SWITCH = {"0": False, "1": True}


async def open_panel(ask: Ask) -> None:
    lobby = await ask.save(await ask.hosted_lobby())
    ask.work.post(ask.here(lobby).show_anew(lobby, "settings", _panel(ask, lobby)))


async def back_to_panel(ask: Ask) -> None:
    lobby = await ask.hosted_lobby()
    _show(ask, lobby, _panel(ask, lobby))


async def close_panel(ask: Ask) -> None:
    lobby = await ask.hosted_lobby()
    ask.work.post(ask.here(lobby).remove(lobby, "settings"))


async def set_pace(ask: Ask) -> None:
    seconds = _read(screens.PACES.__getitem__, ask.press.choice)
    await _configure(ask, lambda settings: replace(settings, turn_seconds=seconds))


async def set_house_rule(ask: Ask) -> None:
    name, _, switch = ask.press.choice.partition(".")
    if name not in (rule.name for rule in fields(HouseRules)):
        raise Refused(Why.UNKNOWN_BUTTON)
    change = {name: _read(_SWITCH.__getitem__, switch)}
    await _configure(ask, lambda old: replace(old, rules=replace(old.rules, **change)))


async def set_board_style(ask: Ask) -> None:
    pictures = _read(_SWITCH.__getitem__, ask.press.choice)
    await _configure(ask, lambda settings: replace(settings, pictures=pictures))


async def offer_languages(ask: Ask) -> None:
    lobby = without_secrets(await ask.hosted_lobby())
    to = ask.here(lobby)
    choices = screens.lobby_languages(lobby, to.t)
    ask.work.post(replace(to.show_anew(lobby, "settings", choices), repost=not ask.request.query))


async def set_language(ask: Ask) -> None:
    code = ask.press.choice
    if code not in locales.codes():
        raise Refused(Why.UNKNOWN_BUTTON)
    lobby = await _configure(ask, lambda old: replace(old, language=code, language_chosen=True))
    if lobby.place and (group := await ask.work.get(GROUP, lobby.place.chat)):
        ask.work.put(GROUP, group.id, replace(group, language=code))
    _show(ask, lobby, _panel(ask, lobby))


async def set_level(ask: Ask) -> None:
    computer, _, level = ask.press.choice.partition(".")
    lobby = await ask.hosted_lobby()
    await ask.save(hosting.set_level(lobby, _read(int, computer), _read(Level, level)))


async def ask_to_remove(ask: Ask) -> None:
    lobby = without_secrets(await ask.hosted_lobby())
    if not (player := lobby.player(_read(int, ask.press.choice))):
        raise Refused(Why.OUT_OF_DATE)
    _show(ask, lobby, screens.ask_to_remove(lobby, player, ask.here(lobby).t))


async def remove(ask: Ask) -> None:
    lobby = await ask.hosted_lobby()
    await ask.save(hosting.remove(lobby, _read(int, ask.press.choice), ask.now))


async def _configure(ask: Ask, change: Callable[[Settings], Settings]) -> Lobby:
    lobby = await ask.hosted_lobby()
    return await ask.save(hosting.configure(lobby, change(lobby.settings), ask.now))


def _panel(ask: Ask, lobby: Lobby) -> Screen:
    return screens.settings_screen(without_secrets(lobby), bool(lobby.match), ask.here(lobby).t)


def _show(ask: Ask, lobby: Lobby, screen: Screen) -> None:
    ask.work.post(ask.here(lobby).post(lobby, "settings", Act.SHOW, screen))


def _read(convert: Callable[[str], T], choice: str) -> T:
    try:
        return convert(choice)
    except (KeyError, ValueError):
        raise Refused(Why.UNKNOWN_BUTTON) from None
