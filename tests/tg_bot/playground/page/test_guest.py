"""The page as a Mini App's client, in real Chromium. The app is a stub that notes what it hears."""

import json
from urllib.parse import parse_qsl, urlsplit

import aiohttp
import pytest
import pytest_asyncio
from aiohttp import web
from init_data_py import validate_by_hash
from playwright.async_api import expect
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, WebAppInfo

from tests.support.browser import chromium
from tg_bot.playground import StandIn
from tg_bot.playground.page.server import serve_page

# One browser serves the whole file, so everything here shares its event loop.
pytestmark = pytest.mark.asyncio(loop_scope="module")
fixture = pytest_asyncio.fixture(loop_scope="module")

NARROW = {"width": 1000, "height": 768}  # two private chats fit side by side
POLICY = "frame-ancestors 'self'"
STUB = """<!doctype html><script>
  const heard = {};
  addEventListener("message", ({ data }) => {
    const { eventType, eventData } = JSON.parse(data);
    heard[eventType] = eventData ?? {};
  });
</script>"""


async def stub(request):
    headers = {"Content-Security-Policy": POLICY}
    return web.Response(text=STUB, content_type="text/html", headers=headers)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    expect.set_options(timeout=20_000)
    async with chromium() as browser:
        yield browser


@fixture
async def tg():
    async with StandIn() as tg:
        yield tg


@fixture
async def url(tg):
    async with serve_page(tg, "127.0.0.1", 0, "en", stub) as url:
        tg.main_web_app = f"{url}/app"
        yield url


@fixture
async def buttons(tg, connect, url):
    """Everyone has a 🎮 in private, and the group has a link. By the chat's title."""
    sent = {}
    async with connect(tg) as bot:
        for chat in (one for one in tg.chats.values() if one.title != "No bot"):
            if chat.person:
                tg.say(chat.person, chat, "/start")
                how = {"web_app": WebAppInfo(f"{tg.main_web_app}?game=abc")}
            else:
                how = {"url": f"https://t.me/{tg.bot_username}?startapp=abc"}
            keyboard = InlineKeyboardMarkup.from_button(InlineKeyboardButton("🎮", **how))
            await bot.send_message(chat.id, "Play", reply_markup=keyboard)
            sent[chat.title] = chat.messages[-1]
    return sent


@fixture
async def page(browser, url, buttons):
    """It comes by another name than the one that the bot knows."""
    errors = []
    async with await browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = await context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto(url.replace("127.0.0.1", "localhost"))
        yield page
    assert errors == []


def chat(page, title):
    return page.get_by_role("region", name=title, exact=True)


async def open_app(page, name, where=None):
    await chat(page, where or name).get_by_role("button", name="🎮").click()
    app = await (await chat(page, name).locator("iframe").element_handle()).content_frame()
    await app.wait_for_url("**/app?**")
    return app


async def ask(app, event, **data):
    message = json.dumps({"eventType": event, "eventData": data})
    await app.evaluate("message => parent.postMessage(message, '*')", message)


async def hears(app, condition):
    await app.wait_for_function(f"heard.{condition}", polling=20)


def signed_in(tg, app):
    launch = dict(parse_qsl(urlsplit(app.url).fragment))
    return validate_by_hash(launch["tgWebAppData"], tg.token)


async def test_each_person_has_an_app_of_their_own_which_outlives_its_button(tg, page, buttons):
    mums = await open_app(page, "Mum")
    await page.get_by_role("region", name="Family").get_by_role("radio", name="Dad").check()
    dads = await open_app(page, "Dad", where="Family")
    assert signed_in(tg, mums).user.first_name == "Mum"
    assert (signed_in(tg, dads).user.first_name, signed_in(tg, dads).start_param) == ("Dad", "abc")
    assert mums.url.startswith(f"{page.url}app?game=abc#")

    tg.delete(buttons["Mum"])
    await expect(chat(page, "Mum").locator(".keyboard button")).to_have_count(0)
    await ask(dads, "web_app_close")
    await expect(chat(page, "Dad").locator("iframe")).to_have_count(0)
    assert not mums.is_detached()

    await page.get_by_role("button", name="Close the app").click()
    await expect(page.locator("iframe")).to_have_count(0)
    await chat(page, "Mum").get_by_role("textbox").click()


async def test_it_answers_as_a_web_client_does(page):
    await page.emulate_media(color_scheme="dark")
    app = await open_app(page, "Mum")
    assert "212121" in app.url
    await page.emulate_media(color_scheme="light")
    await hears(app, "theme_changed?.theme_params.bg_color === '#ffffff'")

    for thing in ("viewport", "safe_area", "content_safe_area"):
        await ask(app, f"web_app_request_{thing}")
        await hears(app, f"{thing}_changed")
    await page.set_viewport_size({"width": 1366, "height": 600})
    await hears(app, "viewport_changed.height === innerHeight && innerHeight < 500")

    back = page.get_by_role("button", name="Back")
    await expect(back).to_be_hidden()
    await ask(app, "web_app_setup_back_button", is_visible=True)
    await back.click()
    await hears(app, "back_button_pressed")

    page.once("dialog", lambda dialog: dialog.accept())
    await ask(app, "web_app_request_write_access")
    await hears(app, "write_access_requested?.status === 'allowed'")


async def test_on_a_phone_an_app_is_hidden_while_another_chat_is_in_front(page):
    await page.set_viewport_size({"width": 360, "height": 700})
    app = await open_app(page, "Mum", where="Family")
    assert await app.evaluate("[innerWidth, innerHeight >= 540]") == [360, True]
    await page.get_by_role("tab", name="Dad").click()
    await hears(app, "visibility_changed?.is_visible === false")
    await page.get_by_role("tab", name="Mum").click()
    await hears(app, "visibility_changed.is_visible")


async def test_the_guide_follows_a_turn_into_the_app(page):
    await page.set_viewport_size(NARROW)
    app = await open_app(page, "Kid")
    await page.get_by_role("tab", name="Mum").click()
    await expect(chat(page, "Kid")).not_to_be_in_viewport(ratio=0.9)
    await app.evaluate("document.body.innerHTML = '<button data-card disabled>Dog</button>'")
    await expect(page.locator("#guide-text")).not_to_contain_text("Kid")
    await app.evaluate("document.querySelector('button').disabled = false")
    await expect(page.locator("#guide-text")).to_contain_text("pick a card in the app")
    await expect(page.locator(".chat[data-next]")).to_have_attribute("aria-label", "Kid")
    await expect(chat(page, "Kid")).to_be_in_viewport(ratio=0.9)


async def hold_down(page, button):
    box = await button.bounding_box()
    await page.mouse.move(box["x"] + box["width"] - 5, box["y"] + 5)
    await page.mouse.down()


async def a_button_in(page, app):
    await app.evaluate("""() => {
      document.body.innerHTML = '<button style="float: right">Menu</button>';
      document.querySelector("button").onclick = () => (heard.click = true);
    }""")
    await (await app.frame_element()).hover()  # waits until its window stands still
    return app.get_by_role("button")


async def test_a_tap_in_an_app_that_is_partly_out_of_sight_does_not_move_it(page):
    app = await open_app(page, "Mum")
    button = await a_button_in(page, app)
    await page.get_by_role("tab", name="No bot").click()
    await expect(chat(page, "Mum")).not_to_be_in_viewport(ratio=0.9)
    before = await button.bounding_box()

    await hold_down(page, button)
    await page.mouse.up()

    assert await button.bounding_box() == before
    await hears(app, "click")
    await expect(page.get_by_role("tab", selected=True)).to_contain_text("Mum")


@pytest.mark.parametrize("place", ["app", "chat"])
async def test_the_guide_moves_nothing_from_under_a_finger(page, place):
    await page.set_viewport_size(NARROW)
    kids = await open_app(page, "Kid")
    button = chat(page, "Mum").get_by_role("button", name="🎮")
    await button.hover()
    if place == "app":
        button = await a_button_in(page, await open_app(page, "Mum"))
    await expect(chat(page, "Kid")).not_to_be_in_viewport(ratio=0.9)
    before = await button.bounding_box()

    await hold_down(page, button)
    await kids.evaluate("document.body.innerHTML = '<button data-card>Dog</button>'")

    await expect(page.locator(".chat[data-next]")).to_have_attribute("aria-label", "Kid")
    assert await button.bounding_box() == before


async def test_only_the_guests_paths_go_without_the_pages_policy(url):
    async with aiohttp.ClientSession(url) as session:
        for path, is_guests in (
            ("/app", True),
            ("/app/a/b", True),
            ("/apple", False),
            ("/", False),
        ):
            async with session.get(path) as response:
                assert (response.headers["Content-Security-Policy"] == POLICY) == is_guests
        async with session.get("/app", headers={"Host": "example.org"}) as response:
            assert response.status == 403


async def test_nothing_is_signed_for_an_address_that_the_bot_did_not_offer(tg, url, buttons):
    form = {"person": buttons["Mum"].chat.id, "url": "https://example.org/app"}
    async with aiohttp.request("POST", f"{url}/launch", json=form) as response:
        assert (response.status, "no such button" in await response.text()) == (404, True)
