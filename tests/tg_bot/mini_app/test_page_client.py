"""The page and the Telegram client around it."""

import pytest
from playwright.async_api import expect

from tests.support.browser import node_file
from tests.support.pages import Pages
from tg_bot.locales import language
from tg_bot.mini_app.assets import TELEGRAM_SCRIPT
from tg_bot.mini_app.server import SOCKETS_A_PERSON

SCRIPT = "@twa-dev/sdk/src/telegram-web-apps.js"


@pytest.mark.parametrize("script", ["never", "early", "late"])
async def test_the_client_is_heard_whenever_telegrams_script_comes(phones, script):
    person, phone = await phones.play.alone(), await phones.new()
    if script == "early":
        await phone.page.add_init_script(path=node_file(SCRIPT))
    await phones.open(person, phone)
    if script == "late":
        assert phone.script_request.request.url == TELEGRAM_SCRIPT
        await phone.script_request.fulfill(path=node_file(SCRIPT))
        await phone.page.wait_for_load_state()
    assert await phone.page.evaluate("'WebApp' in Telegram") == (script != "never")
    assert await phone.told("web_app_ready") in ([{}], [{}, {}])  # twice after "Connecting…"
    assert "color" in (await phone.told("web_app_set_header_color"))[-1]

    await expect(phone("html")).to_have_attribute("data-theme", "light")
    await phone.hear("theme_changed", theme_params={"bg_color": "#17212b"})
    await expect(phone("html")).to_have_attribute("data-theme", "dark")

    await phone.hear("safe_area_changed", top=40, bottom=30)
    await phone.hear("content_safe_area_changed", top=50)
    await phone.hear("viewport_changed", height=540, is_state_stable=True)
    title, hand = await phone("h1").bounding_box(), await phone(".hand").bounding_box()
    assert title["y"] >= 40 + 50
    assert hand["y"] + hand["height"] <= 540 - 30

    await phone("[data-card]:enabled").first.click()
    buzzes = await phone.told("web_app_trigger_haptic_feedback")
    assert [buzz["type"] for buzz in buzzes] == ["notification", "selection_change"]

    await phone.button("Menu").click()
    await phone.hear("back_button_pressed")
    await expect(phone("dialog")).to_be_hidden()
    shown = [data["is_visible"] for data in await phone.told("web_app_setup_back_button")]
    assert shown == [True, False]


async def test_without_good_init_data_it_says_to_open_it_from_telegram_again(phones):
    words = "Please open the game from Telegram again."
    person, phone = await phones.play.alone(), await phones.new()
    altered = phones.link(person).replace("%2522en%2522", "%2522ru%2522")

    await phone.page.goto(altered, wait_until="commit")
    await expect(phone("main")).to_contain_text(language("ru")(words))
    await expect(phone("html")).to_have_attribute("lang", "ru")

    await phone.page.goto(f"{phones.url}/", wait_until="commit")
    await expect(phone("main")).to_contain_text(words)
    assert [message["type"] for message in phone.sent] == ["hello"]


async def test_the_language_chosen_in_the_chat_wins_over_telegrams(phones):
    play = phones.play
    person = await play.alone()
    link = phones.link(person)
    await play.say(person, person.chat, "/language")
    await play.tap(person, person.chat, "", "Deutsch")

    phone = await phones.open(person, link=link)

    await expect(phone(".counters")).to_contain_text("Runde")


async def test_a_page_that_others_have_replaced_waits_for_a_tap(phones):
    person = await phones.play.alone()
    phone = await phones.open(person)

    async with Pages(phones.play.tg, phones.url) as pages:
        for _ in range(SOCKETS_A_PERSON):
            await pages.open(person)
        await phone.button("Play here").click()

        await expect(phone("[data-card]:enabled").first).to_be_visible()


async def test_new_init_data_in_the_old_window_brings_a_dead_page_back(phones):
    person, phone = await phones.play.alone(), await phones.new()
    await phone.page.goto(phones.link(person, auth_date=0), wait_until="commit")
    await expect(phone.button("Back to the chat")).to_be_visible()

    await phones.open(person, phone)  # only the fragment differs


async def test_a_page_that_is_first_focused_after_it_has_loaded_stays_on_its_link(phones):
    play = phones.play
    _, (_, person, _) = await play.game(3)
    link = phones.link(person, platform="tdesktop")
    await play.say(person, person.chat, "/newgame")
    for sign in ("🤖", "▶️"):
        await play.tap(person, person.chat, sign)
    phone = await phones.new()
    await phone.page.add_init_script("document.hasFocus = () => false")
    await phones.open(person, phone, link)
    await expect(phone(".badge")).to_be_visible()
    assert phone.sent[0]["visible"] is False

    await phone.page.evaluate("dispatchEvent(new Event('focus'))")

    await expect(phone(".mine .presence")).to_be_visible()
    await phone.button("Menu").click()
    await phone.button("How to play").click()
    await expect(phone(".basics")).to_be_visible()  # so the list of games has come too
    assert not phone.has_sent("open")
