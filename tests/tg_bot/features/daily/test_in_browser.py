"""A newcomer does both with buttons alone, in real Chromium."""

import re

from playwright.async_api import expect

from tests.support.browser import chromium, node_file
from tests.support.challenges import KNOWN_DEAL, moves_to_par, one_item_from_winning, store_deals
from tests.support.driver import CHOICES, buttons, having, last, saying
from tests.support.page_checks import OUT_OF_SIGHT, SERIOUS, THEMES
from tests.support.phones import phones_and_bot
from tests.support.playground_page import PlaygroundPage
from tg_bot.playground.page.server import serve_page

ZONE = "Asia/Kolkata"


async def test_in_the_playground_from_the_very_first_search(play, tg):
    async with serve_page(tg, "127.0.0.1", 0, "en") as url, chromium() as browser:
        page = await browser.new_page(viewport={"width": 1366, "height": 900}, timezone_id=ZONE)
        await page.goto(url)
        visit = PlaygroundPage(page, play)
        mum = next(one for one in tg.people.values() if one.first_name == "Mum")

        async def play_to_the_end():
            while turn := having(mum.chat, *CHOICES):
                label = buttons(turn, *CHOICES)[0].text
                await expect(visit.buttons("Mum", "(🎒|🧟|🎯)")).to_have_text(
                    [button.text for button in buttons(turn, *CHOICES)]
                )
                await visit.click(visit.buttons("Mum", re.escape(label)).first)

        await visit.tap("Mum", "Start")
        await visit.tap("Mum", "📅")
        await expect(visit.buttons("Mum", "▶")).to_be_visible(timeout=60_000)
        await expect(visit.chat("Mum")).to_contain_text(re.compile(r"The next deal: .*5:30"))
        await visit.tap("Mum", "▶")
        await visit.is_told("Mum", "Mum", "(🎒|🧟)")
        await play_to_the_end()
        await visit.share("Mum", "📤")
        await expect(visit.chat("No bot")).to_contain_text("⛳")

        await visit.tap("Mum", "🪜")
        await visit.tap("Mum", "▶")
        await one_item_from_winning(play, mum)
        await play_to_the_end()
        await visit.is_told("The game is over", "Mum", "▶️ 2.")
        await visit.tap("Mum", "▶")
        assert "2. A full bag" in last(mum.chat).text


async def test_in_the_mini_app(day, store, start_bot):
    await store_deals(store, [-1])
    axe, faults = node_file("axe-core/axe.min.js"), []

    async def look(at):
        await expect(phone.button(at)).to_be_visible()
        for colour in THEMES.values():
            await phone.hear("theme_changed", theme_params={"bg_color": colour})
            faults.extend((at, fault) for fault in await phone.page.evaluate(SERIOUS))

    async with phones_and_bot(start_bot) as phones:
        play, phone = phones.play, await phones.new()
        (ann,) = await play.people(1)
        await play.tap(ann, ann.chat, "📅")
        await phone.page.add_init_script(path=axe)
        await phone.page.goto(phones.link(ann), wait_until="commit")
        await look("▶️ Play")
        await expect(phone(".sheet")).to_contain_text(re.compile(r"The next deal: \w+.*\d:\d\d"))
        await phone.button("The way to par").click()
        await phone.button("Next move").click()
        await expect(phone(".stepper")).to_contain_text("Move 1 of")
        await expect(phone(".sky h1")).to_contain_text("The way to par")
        await phone.button("Back").click()
        await phone.button("Today's deal").click()
        await phone.button("▶️ Play").click()

        for number, move in enumerate(moves_to_par(KNOWN_DEAL), 1):
            await expect(phone(".counters")).to_contain_text(f"Round {number}")
            await phone.card(move.card).first.click()
            await phone(f"[data-target='{move.target}']").click()
        await look("Share")
        await expect(phone("[data-result]")).to_contain_text("That is par!")
        faults += await phone.page.evaluate(OUT_OF_SIGHT)
        await phone.button("Share").click()
        (picker,) = await phone.told("web_app_switch_inline_query")
        assert picker["query"] == "daily"

        await phone.button("The ladder").click()
        await look("1. First steps")
        await phone.button("1. First steps").click()
        await expect(phone(".advice")).to_contain_text("Tap a card")
        await expect(phone(".sheet")).to_be_hidden()
        await play.settle()
        assert not saying(ann.chat, "Your turn")
    assert faults == []
