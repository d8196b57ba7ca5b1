"""The real page in Chromium, as Telegram's client on a phone would open it."""

import json
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.support.browser import chromium
from tests.support.driver import buttons, having
from tests.support.servers import free_port
from tg_bot.mini_app.assets import TELEGRAM_SCRIPT

expect.set_options(timeout=20_000)

_CLIENT = """
window.told = [];
window.TelegramWebviewProxy = { postEvent: (type, data) => told.push([type, JSON.parse(data)]) };
"""


class Phone:
    """It keeps what its page sends, and what goes wrong in it."""

    def __init__(self, page):
        self.page, self.sent, self.errors = page, [], []
        self.script_request = None
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_refusal)
        page.on("websocket", lambda socket: socket.on("framesent", self._note_sent))

    def __call__(self, selector):
        return self.page.locator(selector)

    def card(self, name):
        return self(f"[data-card={name}]")

    def button(self, name):
        return self.page.get_by_role("button", name=name).last

    async def play(self, card, target):
        await self.card(card).click()
        await self(f"[data-target='{target}']").click()

    async def choose(self, deed):
        await self.button("Menu").click()
        await self(f"[data-deed={deed}]").click()

    async def hear(self, event, **data):
        """From the client."""
        await self.page.evaluate("([e, d]) => Telegram.WebView.receiveEvent(e, d)", [event, data])

    async def told(self, event):
        """What the client has been told."""
        return [data for name, data in await self.page.evaluate("told") if name == event]

    def has_sent(self, kind):
        return any(message["type"] == kind for message in self.sent)

    def _note_sent(self, text):
        self.sent.append(json.loads(text))

    def _note_refusal(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


class Phones:
    def __init__(self, play, browser, url):
        self.play, self.browser, self.url, self.opened = play, browser, url, []

    async def new(self, size=(320, 568), reduced_motion="reduce"):
        """Telegram's script is asked for and never comes, unless a test answers the request."""
        viewport = {"width": size[0], "height": size[1]}
        phone = Phone(await self.browser.new_page(viewport=viewport, reduced_motion=reduced_motion))
        await phone.page.add_init_script(_CLIENT)
        await phone.page.route(
            TELEGRAM_SCRIPT, lambda route: setattr(phone, "script_request", route)
        )
        self.opened.append(phone)
        return phone

    def link(self, person, chat=None, **how):
        """What the newest 🎮 in a chat opens for that person."""
        (button,) = buttons(having(chat or person.chat, "🎮"), "🎮")
        return self.play.tg.launch_url(person, button, **how)

    async def open(self, person, phone=None, link=None):
        phone = phone or await self.new()
        await phone.page.goto(link or self.link(person), wait_until="commit")
        await expect(phone(".dock")).to_be_visible()
        return phone


@asynccontextmanager
async def phones_and_bot(start_bot):
    """A test in which a page throws, or breaks its own policy, fails."""
    port = free_port()
    url = f"http://127.0.0.1:{port}/app"
    async with chromium() as browser:
        phones = Phones(await start_bot(mini_app_url=url, port=port), browser, url)
        yield phones
        for phone in phones.opened:
            await phone.page.unroute_all(behavior="ignoreErrors")
    assert [error for phone in phones.opened for error in phone.errors] == []
