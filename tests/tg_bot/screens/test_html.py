"""Screens in every language, with the worst of names, as Telegram's own parser reads them.

The `settings` fixture has it read all that the bot sends in the other tests too.
"""

import os

import pytest

from tests.support.driver import last
from tests.support.nights import play_game, players, side_games
from tests.support.parser import html_sent, parsed, tdjson
from tg_bot.locales import codes

pytestmark = pytest.mark.skipif(
    not tdjson and not os.environ.get("CI"), reason="tdjson is not built for this system"
)

NAMES = (
    "<u>Ann</u>",
    "</b></a></i>",
    "\"><s x='",
    "&lt;&amp &#60;&#xD800;",
    "@someone #tag $TON",
    "t.me/spam a@b.com",
    "\u202e👩‍👩‍👧𝒜\u2066 {name} %s",
    "\u3164\r\n\u0301",
)
TITLE = "<code>пример.рф & /leave"
OUR_MARKUP = {"expandable_blockquote", "bold", "italic", "text_mention", "date_time", "bot_command"}


def test_telegrams_parser_is_the_one_that_is_asked():
    with pytest.raises(AssertionError, match="Can't parse entities"):
        parsed("one<br>two")


@pytest.mark.parametrize("code", codes())
async def test_no_name_becomes_markup_or_a_link_in_a_whole_evening(start_bot, tg, code):
    play = await start_bot()
    people = await play.people(len(NAMES), NAMES, language=code)
    group, host = await play.group(people, TITLE), people[0]
    await play.gather(group, people)
    assert (await play.stored(group)).settings.language == code
    await play.say(host, group, "/settings")
    await play.tap(host, group, "❌")
    await play.say(host, group, "/newgame")
    await play.tap(host, group, "🏆")
    await play.wait(46)
    for game in await side_games(play, group):
        await play_game(play, players(play, game))
    await play_game(play, players(play, (await side_games(play, group))[0]))
    for command in ("/top", "/stats", "/rules", "/help", "/settings"):
        for chat in (group, host.chat):
            await play.say(host, chat, command)
    for command in ("/ladder", "/language", "/turns", "/forgetme", "/start"):
        await play.say(host, host.chat, command)
    await play.tap(host, last(host.chat), "💌")

    shown = [parsed(html) for html in html_sent(tg)]
    assert any("<u>Ann</u>" in one.text.replace("\u2060", "") for one in shown)
    unexpected = {
        one.text[entity.start : entity.end]
        for one in shown
        for entity in one.entities
        if entity.kind not in OUR_MARKUP
    }
    assert {text for text in unexpected if tg.bot_username not in text} == set()
