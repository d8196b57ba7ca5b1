"""People who play by themselves, with the real bot or with a test that speaks for it."""

import asyncio
import json
from contextlib import AsyncExitStack

import aiohttp
import pytest
from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from tests.support.driver import CHOICES, having, saying
from tg_bot.playground.page.server import serve_page

PATIENCE = 60


class Playground:
    def __init__(self, tg, session):
        self.tg, self.session = tg, session
        self.group = next(chat for chat in tg.chats.values() if not chat.person)

    @property
    def people(self):
        return [self.tg.people[id] for id in self.group.members]

    async def add_crowd(self, count, **more):
        async with self.session.post("/crowd", json={"count": count, **more}) as response:
            return response.status

    async def first_chats(self, **query):
        async with self.session.get("/events", params=query) as response:
            while await response.content.readline() != b"event: chats\n":
                pass
            chats = json.loads((await response.content.readline()).removeprefix(b"data: "))
        return [chat["title"] for chat in chats]


@pytest.fixture
async def open_playground(tg):
    async with AsyncExitStack() as stack:

        async def open_playground(language="en"):
            page = serve_page(tg, "127.0.0.1", 0, language, crowd_pause=0)
            url = await stack.enter_async_context(page)
            return Playground(tg, await stack.enter_async_context(aiohttp.ClientSession(url)))

        yield open_playground


@pytest.fixture
async def playground(open_playground):
    return await open_playground()


@pytest.fixture
async def alice(tg, playground):
    """A crowd of one, who has opened the bot."""
    await playground.add_crowd(1)
    alice = playground.people[-1]
    tg.say(alice, alice.chat, "/start")
    tg.updates.clear()
    return alice


@pytest.fixture
def next_tap(bot):
    async def next_tap():
        (update,) = await bot.get_updates(timeout=20, limit=1)
        await bot.get_updates(offset=update.update_id + 1)
        await update.callback_query.answer()
        return update.callback_query.data

    return next_tap


def keyboard(*labels):
    return InlineKeyboardMarkup.from_column(
        [InlineKeyboardButton(label, callback_data=label) for label in labels]
    )


async def test_a_crowd_that_never_opened_the_bot_joins_and_plays_to_the_end(play, tg, playground):
    group, mum = playground.group, playground.people[0]
    await playground.add_crowd(4)
    await play.say(mum, group, "/newgame")
    await tg.until(lambda: saying(group, "4. "), PATIENCE)
    await play.tap(mum, group, "▶️")
    await tg.until(lambda: having(group, "🔁"), PATIENCE)
    assert saying(group, "🏆")
    assert not any(person.chat.has_bot for person in playground.people[:3])


async def test_someone_removed_stays_out_when_the_lobby_is_posted_again(play, tg, playground):
    group, mum = playground.group, playground.people[0]
    await playground.add_crowd(1)
    await play.say(mum, group, "/newgame")
    await tg.until(lambda: saying(group, "1. Alice"), PATIENCE)
    await play.remove(mum, group, "Alice")
    await play.say(mum, group, "/newgame")
    await playground.add_crowd(1)
    await tg.until(lambda: saying(group, ". Ben"), PATIENCE)
    assert "Alice" not in having(group, "✋").text


async def test_they_join_each_lobby_once_and_tap_nothing_else_in_the_group(
    playground, alice, bot, next_tap
):
    group = playground.group.id
    await bot.send_message(group, "Board", reply_markup=keyboard("👀", "▶️ Resume", "✋ next"))
    await bot.send_message(group, "Ending", reply_markup=keyboard("🔁", "🎲"))
    offers = keyboard("▶️", "👥", "🏆", "⚙️", "✋ first", "🚪")
    lobby = await bot.send_message(group, "Lobby", reply_markup=offers)
    assert await next_tap() == "✋ first"
    await lobby.edit_text("1. Alice", reply_markup=offers)
    await bot.send_message(group, "Lobby", reply_markup=keyboard("▶️", "✋ second"))
    assert await next_tap() == "✋ second"


async def test_they_say_once_that_they_are_ready_for_a_rematch(alice, bot, next_tap):
    for ready in ("👍 first", "👍 second"):
        await bot.send_message(alice.id, "Rematch", reply_markup=keyboard("🚪", ready))
        assert await next_tap() == ready


async def test_they_take_a_win_or_else_an_item(alice, bot, next_tap):
    zombies = [f"🧟 {number}" for number in range(9)]
    turn = await bot.send_message(alice.id, "Turn", reply_markup=keyboard(*zombies, "🎒"))
    assert await next_tap() == "🎒"
    await turn.edit_text("Turn", reply_markup=keyboard("🎒", *zombies, "🧟 🏁"))
    assert await next_tap() == "🧟 🏁"


@pytest.mark.slow
async def test_a_turn_that_a_tap_did_not_end_is_tapped_again(alice, bot, next_tap):
    await bot.send_message(alice.id, "Turn", reply_markup=keyboard("🎯", "↩️"))
    assert [await next_tap(), await next_tap()] == ["🎯", "🎯"]


async def test_the_family_plays_by_itself_until_it_is_taken_back(play, tg, playground):
    group, family = playground.group, playground.people
    await playground.add_crowd(0, for_everyone=True)
    await play.say(family[0], group, "/newgame")
    await tg.until(lambda: saying(group, "3. "), PATIENCE)
    await playground.add_crowd(0, for_everyone=False)
    await play.tap(family[0], group, "▶️")
    await play.settle()
    assert any(having(person.chat, *CHOICES) for person in family)
    assert (await play.stored(group)).match.game.turns_taken == 0


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_crowd_grows_to_fifty_with_a_name_each(open_playground, language):
    playground = await open_playground(language)
    answers = [await playground.add_crowd(count) for count in (12, 39, 38, 1, -1, "2")]
    assert answers == [200, 409, 200, 409, 400, 400]
    assert len({person.first_name for person in playground.people}) == 53
    assert {person.language for person in playground.people} == {language}


async def test_a_page_gets_only_the_chat_that_it_looks_into(playground):
    await playground.add_crowd(50)
    family, ben = ["Family", "Mum", "Dad", "Kid"], playground.people[4].id
    assert await playground.first_chats() == [*family, "No bot"]
    assert await playground.first_chats(look="nobody") == [*family, "No bot"]
    assert await playground.first_chats(look=ben) == [*family, "Ben", "No bot"]


async def test_the_crowd_stops_with_the_page(tg):
    before = asyncio.all_tasks()
    async with serve_page(tg, "127.0.0.1", 0) as url, aiohttp.ClientSession(url) as session:
        assert await Playground(tg, session).add_crowd(3) == 200
    assert asyncio.all_tasks() <= before
