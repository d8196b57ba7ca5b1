"""Whatever people call themselves or their group goes out as text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.lobby import Player
from tests.support.parser import parsed
from tg_bot.locales import language
from tg_bot.playground.markup import parse_plain
from tg_bot.screens.layout import screen
from tg_bot.screens.names import name_of, tidy

LIVE = {
    "@someone": "mention",
    "example.com": "url",
    "пример.рф": "url",
    "tg://settings": "url",
    "me@example.com": "email",
    "/leave": "bot_command",
    "#zombies": "hashtag",
    "$TON": "cashtag",
    "+7 900 123-45-67": "phone_number",
}


@pytest.mark.parametrize(("text", "kind"), LIVE.items())
def test_the_stand_in_makes_a_link_of_it_as_telegram_does(text, kind):
    assert [entity.kind for entity in parse_plain(f"Ask {text}!").entities] == [kind]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from([*LIVE, *"@#$/.:+<> a1\u200d\u2060"]), min_size=1, max_size=4))
def test_a_name_looks_the_same_and_holds_no_link(parts):
    name = tidy("".join(parts)) or "Ann"
    shown = parsed(screen(f"{name_of(Player(1, name), language('en'))}. Go").html)
    assert not shown.entities and shown.text.replace("\u2060", "") == f"{name}. Go"


@pytest.mark.parametrize("board_style", ["text", "picture"])
async def test_no_name_or_title_is_live_anywhere_in_a_game(start_bot, tg, board_style):
    play = await start_bot(board_style=board_style)
    people = await play.people(3, names=["@someone", "example.com", "/leave #now"])
    group = await play.group(people, title="t.me/spam @everyone")
    await play.gather(group, people)
    await play.tap(people[0], group, "▶️")
    for _ in range(3):
        await play.move(play.on_turn(people))
    await play.wait(46)
    await play.wait(23)
    for command in ("/settings", "/endgame"):
        await play.say(people[0], group, command)
    await play.tap(people[0], group, "🏳")

    shown = [message for chat in tg.chats.values() for message in chat.history]
    live = {
        message.text[entity.start : entity.end]
        for message in shown
        for entity in message.content.entities
        if entity.kind in LIVE.values()
    }
    assert live <= {"/turns", "/rules"} and any("someone" in message.text for message in shown)
