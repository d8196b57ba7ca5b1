"""The guide through games that have no group: the real bot, a real Redis and real Chromium."""

import re
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from tests.support.browser import chromium
from tests.support.driver import CHOICES
from tests.support.playground_page import COMPUTER_THINKS, PlaygroundPage
from tg_bot.playground.page.server import serve_page

PLAYS = "(🎒|🧟|🎯)"


@pytest.fixture
async def visit(tg, start_bot):
    expect.set_options(timeout=10_000)
    play, errors = await start_bot(computer_delay_seconds=COMPUTER_THINKS), []
    async with AsyncExitStack() as stack:

        async def visit(language="en"):
            url = await stack.enter_async_context(serve_page(tg, "127.0.0.1", 0, language))
            browser = await stack.enter_async_context(chromium())
            page = await browser.new_page(viewport={"width": 1366, "height": 768})
            page.on("pageerror", lambda error: errors.append(error))
            await page.goto(url)
            return PlaygroundPage(page, play)

        yield visit
    assert errors == []


async def test_the_guide_stays_with_a_game_against_computers(visit):
    me = await visit()
    await me.tap("Mum", "Start")
    await me.is_told("in the group", "Family", "🎲")
    await me.tap("Mum", "🤖 Play")
    await me.is_told("has enough players", "Mum", "▶")
    await me.tap("Mum", "⚙")
    for sign in ("⏳", "⏳ 30", "↩", "👥"):
        await me.tap("Mum", sign)
    await me.tap("Mum", "❌")
    await me.is_told("needs more players", "Mum", "🤖 Add")
    await me.tap("Mum", "🤖 Add")
    await me.tap("Mum", "▶")
    await me.wait_for_a_button("Mum", *CHOICES)
    await me.is_told("pick a card", "Mum", PLAYS)

    await me.say("Mum", "/pause")
    await me.is_told("paused", "Mum", "▶️ Resume")
    await me.say("Mum", "/board")  # it has a ▶️ too
    await me.tap("Mum", "▶")
    await me.is_told("pick a card", "Mum", PLAYS)

    await me.wait_for_a_button("Mum", "🙋")
    await me.is_told("autopilot", "Mum", "🙋")
    await me.tap("Mum", "🙋")
    await me.is_told("The others are playing")
    await me.page.reload()
    await me.is_told("The others are playing")

    await me.say("Mum", "/endgame")
    await me.tap("Mum", "🏳")
    await me.is_told("over.*private chat", "Mum", "🔁")
    await me.tap("Mum", "🔁")
    await me.wait_for_a_button("Mum", *CHOICES)
    await me.is_told("pick a card", "Mum", PLAYS)


async def test_the_guide_leads_from_an_invitation_to_a_turn(visit):
    me = await visit()
    await me.tap("Mum", "Start")
    await me.tap("Mum", "💌")
    await me.is_told("needs more players.*💌.*🤖", "Mum", "💌")
    await me.share("Mum", "💌")
    await me.is_told("switch to .Dad", "No bot")
    await me.act_as("Dad", "No bot")
    await me.is_told("You are .Dad.*✋", "No bot", "✋")
    await me.tap("No bot", "✋")
    await me.is_told("switch to .Kid", "No bot")
    await me.tap("Dad", "🤖 Add")
    await me.is_told("has enough players", "Dad", "▶")
    await me.tap("Dad", "▶")

    await me.wait_for_a_button("Mum", "🙋")
    await expect(me.guide).to_contain_text("autopilot")
    await me.tap("Mum", "🙋")
    await me.wait_for_a_button("Mum", *CHOICES)
    await me.is_told("pick a card.*Dad. is on autopilot", "Mum", PLAYS)


async def test_the_guide_returns_to_the_group_when_an_invitation_is_given_up(visit):
    me = await visit("ru")
    await me.tap("Мама", "Запустить")
    await me.tap("Мама", "💌")
    await me.is_told("игроков мало", "Мама", "💌")
    await me.tap("Мама", "🚪")
    await me.is_told("в группе", "Семья", "🎲")


async def test_with_two_games_the_guide_follows_the_one_last_played(visit):
    me = await visit()
    await me.start_against_computers()
    await me.tap("Family", "📖")
    await me.say("Family", "Anyone?")
    await me.is_told("pick a card", "Mum", PLAYS)

    await me.tap("Family", "🎲")
    await me.is_told("Switch to .Dad.*Mum. has a turn in another game", "Family")
    for name in ("Dad", "Kid"):
        await me.act_as(name)
        await me.tap("Family", "✋")
    await me.tap("Family", "▶")
    await me.is_told("Kid. to play.*Mum. has a turn in another game", "Kid", PLAYS)

    await me.say("Mum", "/pause")
    await me.tap("Mum", "⏸ Against")
    await me.is_told("paused.*Kid. has a turn in another game", "Mum", "▶️ Resume")

    await me.act_as("Mum")
    await me.say("Family", "/endgame")
    await me.tap("Family", "🏳")
    await me.is_told("The game is over", "Family", "🔁")
    await me.tap("Dad", "🔁")  # the group's ending, as Dad gets it in private
    await me.is_told("There are enough players", "Family", "▶")


async def test_two_start_a_duel_in_the_chat_without_the_bot_by_buttons_alone(visit):
    me = await visit()
    for name in ("Mum", "Dad"):
        await me.tap(name, "Start")
    await me.act_as("Mum", "No bot")
    await me.share("No bot", "Type the bot")
    await me.act_as("Dad", "No bot")
    await me.tap("No bot", "✋")
    await me.tap("No bot", "▶")

    await expect(me.chat("No bot")).to_contain_text("Round 1")
    await expect(me.page.get_by_role("button", name=re.compile(f"^{PLAYS}")).first).to_be_visible()
    await me.is_told("to play", "Dad" if await me.buttons("Dad", PLAYS).count() else "Mum", PLAYS)


async def test_strangers_meet_at_a_public_table_by_buttons_alone(visit):
    me = await visit()
    for name in ("Mum", "Dad"):
        await me.tap(name, "Start")
        await me.tap(name, "🌍")
    await expect(me.chat("Mum")).to_contain_text("2/4")
    await me.wait_for_a_button("Mum", *CHOICES)

    await me.is_told("pick a card", "Mum", PLAYS)
    await expect(me.chat("Mum")).to_contain_text("Public table")
    await expect(me.chat("Mum")).not_to_contain_text("Dad")
