"""Whatever can be done in a chat can be done on a page. A new action needs its place here."""

from pydantic import TypeAdapter

from tg_bot import app
from tg_bot.actions import offers, settings
from tg_bot.mini_app.messages import read_message
from tg_bot.screens.page.frames import Frame

# How a page does what a chat has a command or a button of another name for.
IN_ITS_OWN_WAY = {
    "/start": "message home",
    "/play": "message home",
    "/help": "message home",
    "/newgame": "deed rematch",
    "/join": "deed join",
    "/hand": "message games",
    "/board": "message games",
    "/leave": "deed leave",
    "/pause": "deed pause",
    "/settings": "deed settings",
    "/endgame": "deed end",
    "/rules": "message rules",
    "/language": "press lang",
    "/forgetme": "press forget?",
    "new": "deed rematch",
    "again!": "deed rematch",
    "again?": "press solo",
    "end?": "deed end",
    "rules": "message rules",
    "more": "message menu",
    "menu": "message menu",
    "menu!": "message menu",
    "log": "frame can_replay",
    "turning": "frame turning_point",
    "board": "frame board",
    "hand": "frame hand",
    "card": "frame hand",
    "back": "frame hand",
    "move": "frame hand",
    "pile": "frame discards",
    "duel": "deed ask_how_to_start",
    "trio": "deed ask_how_to_start",
}


def in_a_chat():
    t, routes = (lambda words: words), app.ROUTES
    commands = {*routes.commands.menu(True, t), *routes.commands.menu(False, t)}
    buttons = {*routes.in_group, *routes.in_private, *(row.name for row in offers.ACTIONS)}
    return buttons | {f"/{command}" for command in commands}


def by_the_same_name():
    rows = (*offers.ON_PAGE.values(), *settings.ACTIONS)  # `test_lobby_panels` taps the latter
    return {*app.PAGE_ACTIONS, *(row.name for row in rows)}


def is_on_a_page(way):
    kind, name = way.split()
    if kind == "frame":
        return name in str(frame_schema())
    if kind == "message":
        return read_message(f'{{"type": "{name}"}}') is not None
    return name in (offers.ON_PAGE if kind == "deed" else app.PAGE_ACTIONS)


def frame_schema():
    return TypeAdapter(Frame).json_schema()


def test_a_page_has_all_that_a_chat_has():
    named_otherwise = {name for name in in_a_chat() if name.lstrip("/") not in by_the_same_name()}
    assert named_otherwise - IN_ITS_OWN_WAY.keys() == set()
    assert IN_ITS_OWN_WAY.keys() <= in_a_chat()
    assert [way for way in IN_ITS_OWN_WAY.values() if not is_on_a_page(way)] == []


def test_a_chat_has_all_that_a_page_has():
    # A chat gets the bracket unasked, and needs no profile or leave to write.
    unneeded = {"bracket", "me", "allow"}
    asked_otherwise = {"daily?": "/daily", "anyone?": "anyone"}
    ours = {asked_otherwise.get(name, name) for name in by_the_same_name() - unneeded}
    assert {name for name in ours if not {name, f"/{name}"} & in_a_chat()} == set()
