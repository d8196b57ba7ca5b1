"""One table gives each command its route, its place in a menu and its line in /help."""

import re

import pytest

from tests.support.driver import last
from tg_bot.app import ROUTES
from tg_bot.chat.information import only_in_group, only_in_private
from tg_bot.locales import language

OTHER_NAMES = {True: {"start", "play"}, False: {"newgame"}}


@pytest.mark.parametrize("in_group", [True, False])
@pytest.mark.quick
async def test_whatever_works_in_a_chat_is_in_its_menu_and_its_help(play, in_group):
    people = await play.people(1)
    chat = await play.group(people) if in_group else people[0].chat
    await play.say(people[0], chat, "/help")

    elsewhere = (only_in_group, only_in_private)
    commands = ROUTES.commands
    names = {row.name for row in commands._rows}
    working = {name for name in names if commands.handler(name, in_group) not in elsewhere}
    menu = list(commands.menu(in_group, language("en")))
    assert set(menu) == working - OTHER_NAMES[in_group]
    assert re.findall(r"^/(\w+)", last(chat).text, re.MULTILINE) == menu
