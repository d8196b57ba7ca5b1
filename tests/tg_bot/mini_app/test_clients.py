"""The real page in each of Telegram's clients, as the playground's frame acts them."""

from contextlib import AsyncExitStack

import pytest
from aiohttp.test_utils import RawTestServer
from playwright.async_api import expect

from tests.support.browser import chromium
from tests.support.driver import CHOICES, Driver, having
from tests.support.phones import CANNOT_SHOW, PLAYABLE
from tg_bot.app import running
from tg_bot.mini_app.assets import Assets
from tg_bot.playground.page.guard import GUEST_PATH
from tg_bot.playground.page.server import serve_page
from tg_bot.settings import Settings

APP = "https://zombies.example"
CLIENT = f"""<script>
  const eventData = {{ theme_params: {{ bg_color: "#212121" }} }};
  onmessage = ({{ source, data }}) => data.includes("web_app_request_theme") &&
    source.postMessage(JSON.stringify({{ eventType: "theme_changed", eventData }}), "{APP}");
</script><iframe src="{APP}/"></iframe>"""


class Playground:
    """A game of three. `me` plays second, and is the one with the app."""

    def __init__(self, page, play, group, people):
        self.page, self.play, self.group = page, play, group
        self.first, self.me, _ = people
        self.chat = page.get_by_role("region", name=self.me.first_name, exact=True)
        self.app = self.chat.frame_locator("iframe").locator

    async def open(self, client):
        await self.page.get_by_label("The Telegram client").select_option(label=client)
        await self.tap("🎮")
        await self.chat.locator("iframe").hover()  # waits until it stands still, or a tap may miss

    async def tap(self, name):
        await self.chat.get_by_role("button", name=name).last.click()

    async def is_counted_on(self, expected=True):
        await expect(self.app(".mine")).to_be_visible()
        await expect(self.app(".mine .presence")).to_have_count(int(expected))

    async def start_alone(self):
        """From another device. It is my turn there."""
        await self.play.say(self.me, self.me.chat, "/newgame")
        for sign in ("🤖", "▶️"):
            await self.play.tap(self.me, self.me.chat, sign)

    async def turn_in_chat(self):
        await self.play.tg.until(lambda: having(self.me.chat, *CHOICES), 30)

    async def shows(self, title):
        await expect(self.app("h1")).to_have_text(title)


@pytest.fixture
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture
async def ground(tg, settings, browser):
    async def guest(request):
        return await app.mini_app.serve(request)

    async with AsyncExitStack() as stack:
        url = await stack.enter_async_context(serve_page(tg, "127.0.0.1", 0, "en", guest))
        settings["mini_app_url"] = tg.main_web_app = url + GUEST_PATH
        app = await stack.enter_async_context(running(Settings(**settings), in_playground=True))
        play = Driver(tg, app.store)
        group = next(chat for chat in tg.chats.values() if not chat.person)
        people = [tg.people[id] for id in group.members]
        for person in people:
            await play.say(person, person.chat, "/start")
        await play.gather(group, people)
        await play.tap(people[0], group, "▶️")
        page, errors = await browser.new_page(viewport={"width": 1366, "height": 768}), []
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto(url)
        yield Playground(page, play, group, await play.seats(group))
        await page.close()
    assert errors == []


@pytest.mark.parametrize("client", ["Web", "Desktop", "Android", "iOS"])
async def test_a_turn_goes_to_the_chat_once_the_app_is_behind_it(ground, client):
    await ground.open(client)
    await ground.is_counted_on()
    await ground.play.move(ground.first)
    await expect(ground.app(PLAYABLE).first).to_be_visible()
    await ground.play.wait(5)
    assert not having(ground.me.chat, *CHOICES)
    await ground.app("html").evaluate("() => window.isOld = true")

    await ground.tap("Put the app behind the chat")
    await ground.turn_in_chat()

    await ground.tap("🎮")
    await ground.is_counted_on()
    assert await ground.app("html").evaluate("() => window.isOld")


async def test_on_desktop_a_window_beside_the_chat_counts_down_but_is_not_counted_on(ground):
    await ground.open("Desktop")
    await ground.is_counted_on()

    await ground.page.get_by_role("region", name="Family").get_by_role("textbox").click()
    await ground.is_counted_on(False)
    await ground.play.move(ground.first)

    await ground.turn_in_chat()
    await expect(ground.app(PLAYABLE).first).to_be_visible()
    clock = ground.app(".clock")
    await expect(clock).not_to_have_text(await clock.inner_text())


async def test_on_desktop_a_second_button_leads_the_old_page_to_the_game_on_turn(ground):
    await ground.open("Desktop")
    await ground.is_counted_on()
    await ground.app("html").evaluate("() => window.isOld = true")
    await ground.tap("Put the app behind the chat")
    await ground.start_alone()
    await expect(ground.chat.get_by_role("button", name="🎮 Open the game")).to_have_count(2)

    await ground.tap("🎮")
    await ground.shows("Against computers")
    assert await ground.app("html").evaluate("() => window.isOld")

    # Whoever leaves that turn on purpose is not led back to it.
    await ground.app(".round.menu").click()
    await ground.app(".game.button:has-text('Family')").click()
    await ground.shows("Family")
    await ground.tap("Put the app behind the chat")
    await ground.is_counted_on(False)
    await ground.tap("Bring the app back")
    await ground.is_counted_on()
    await ground.shows("Family")


async def test_stale_init_data_gets_a_way_out_and_the_turn_comes_to_the_chat(ground):
    await ground.open("Desktop, stale sign-in")
    await expect(ground.app("main")).to_contain_text("If that does not help, play in the chat")
    await ground.play.move(ground.first)
    assert having(ground.me.chat, *CHOICES)

    await ground.app("button:has-text('Back to the chat')").click()

    await expect(ground.chat.locator("iframe")).to_have_count(0)


async def test_androids_reload_keeps_the_game_and_waits_for_a_sign_of_its_reader(ground):
    await ground.open("Android")
    await ground.is_counted_on()
    await ground.start_alone()
    await ground.app(".round.menu").click()
    await ground.app(".game.button:has-text('Against computers')").click()
    await ground.shows("Against computers")
    await ground.is_counted_on()

    async with ground.page.expect_event("websocket"):
        await ground.tap("Reload the app")

    await ground.shows("Against computers")
    await ground.is_counted_on(False)
    await ground.app(PLAYABLE).first.click()
    await ground.is_counted_on()


async def test_ios_15_is_sent_to_the_chat(ground):
    await ground.open("iOS 15")
    await expect(ground.app("main")).to_contain_text(CANNOT_SHOW)
    await ground.play.move(ground.first)
    assert having(ground.me.chat, *CHOICES)

    await ground.app("button").click()

    await expect(ground.chat.locator("iframe")).to_have_count(0)


@pytest.fixture
async def site():
    assets = Assets(APP, in_playground=False)

    async def serve(request):
        return await assets.serve(request, request.path.removeprefix("/"))

    async with RawTestServer(serve, host="127.0.0.1") as server:
        yield f"http://127.0.0.1:{server.port}"


@pytest.mark.parametrize("host", ["web", "webk", "weba", "webz", "other"])
async def test_each_web_client_may_frame_the_page_and_talk_to_it(browser, site, host):
    """Both sites are answered here, and no request leaves the browser."""
    page, parent = await browser.new_page(), f"https://{host}.telegram.org"

    async def answer(route):
        url = route.request.url
        if url.startswith(f"{APP}/"):
            response = await route.fetch(url=site + url.removeprefix(APP))
            await route.fulfill(response=response)
        else:
            await route.fulfill(
                body=CLIENT if url == f"{parent}/" else "", content_type="text/html"
            )

    await page.route("**/*", answer)
    await page.goto(parent)

    if host != "other":
        root = page.frame_locator("iframe").locator("html")
        await expect(root).to_have_attribute("data-theme", "dark")
    else:
        assert page.frames[1].url.startswith("chrome-error:")
    await page.unroute_all(behavior="ignoreErrors")
