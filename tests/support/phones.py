"""The real page in Chromium, as Telegram's client on a phone would open it."""

import asyncio
import json
from contextlib import asynccontextmanager
from html import escape

from aiohttp import web
from aiohttp.test_utils import RawTestServer
from playwright.async_api import expect

from core import Card, Move
from tests.support.browser import chromium, node_file
from tests.support.driver import buttons, having
from tests.support.servers import free_port
from tg_bot.mini_app.assets import TELEGRAM_SCRIPT

expect.set_options(timeout=20_000)

CANNOT_SHOW = "The game cannot be shown here. You can play it in the chat."
PLAYABLE = "[data-card]:enabled"
_PICKED = "[aria-pressed=true]"
_NATIVE_CLIENT = """
window.told = [];
window.TelegramWebviewProxy = { postEvent: (type, data) => told.push([type, JSON.parse(data)]) };
"""
_WEB_CLIENT = """<!doctype html>
<meta name="viewport" content="width=device-width"><body style="margin: 0">
<script>
  const heard = [];
  addEventListener("message", ({ data }) => heard.push(JSON.parse(data).eventType));
</script>
<iframe src="%s" style="display: block; width: 100vw; height: 100vh; border: 0" sandbox="
  allow-scripts allow-same-origin allow-popups allow-forms allow-modals
  allow-storage-access-by-user-activation"></iframe>"""


async def blocked(route):
    await route.abort()


async def from_npm(route):
    path = node_file("@twa-dev/sdk/src/telegram-web-apps.js")
    await route.fulfill(path=path, content_type="text/javascript")


class Phone:
    """It keeps what its page sends, and what goes wrong in it."""

    def __init__(self, page):
        self.page, self.app = page, page.main_frame
        self.sent, self.errors, self.sockets = [], [], 0
        self.script_request = None
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_refusal)
        page.on("websocket", self._listen)

    @classmethod
    async def made(cls, browser, size, motion="reduce", script=None, **device):
        """`script` answers the request for Telegram's. Without it, that is left to the test."""
        viewport = {"width": size[0], "height": size[1]}
        phone = cls(await browser.new_page(viewport=viewport, reduced_motion=motion, **device))
        await phone.page.route(
            TELEGRAM_SCRIPT, script or (lambda route: setattr(phone, "script_request", route))
        )
        return phone

    def __call__(self, selector):
        return self.app.locator(selector)

    # What it shows

    @property
    def cards(self):
        return self("button[data-card]")

    @property
    def playable(self):
        return self("button[data-card]:enabled")

    @property
    def targets(self):
        return self("button[data-target]:enabled")

    @property
    def result(self):
        return self("[data-result]")

    def card(self, name):
        return self(f"[data-card={name}]")

    def button(self, name):
        return self.app.get_by_role("button", name=name).last

    async def shows_hand(self, hand):
        async with asyncio.timeout(30):
            while sorted(await _values(self.cards, "card")) != sorted(hand):  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    # Its owner

    async def play(self, card, target):
        await self.card(card).click()
        await self(f"[data-target='{target}']").click()

    async def choose(self, action):
        await self.button("Menu").click()
        await self(f"[data-action={action}]").click()

    # Its owner, on a touch screen

    async def pick(self):
        """An item if there is one, so that games are short."""
        await expect(self.playable.first).to_be_visible()
        if picked := await _values(self.playable.and_(self(_PICKED)), "card"):
            return Card(picked[0])  # a second tap would play it
        names = await _values(self.playable, "card")
        card = min(map(Card, names), key=lambda card: card.is_zombie)
        await self.playable.nth(names.index(card)).tap()
        return card

    async def aim(self, own_seat):
        await expect(self.targets.first).to_be_visible()
        seats = [int(seat) for seat in await _values(self.targets, "target")]
        seat = own_seat if own_seat in seats else seats[0]
        await self.targets.nth(seats.index(seat)).tap()
        return seat

    async def move(self, own_seat):
        return Move(await self.pick(), await self.aim(own_seat))

    async def use(self, action):
        await self(f"[data-action={action}]").tap()

    # Telegram's client

    async def open(self, url):
        await self.page.goto(url, wait_until="commit")

    async def open_in_web_client(self, url):
        async def client(request):
            return web.Response(text=_WEB_CLIENT % escape(url), content_type="text/html")

        async with RawTestServer(client, host="127.0.0.1") as server:
            await self.page.goto(str(server.make_url("/")))
        [self.app] = self.page.main_frame.child_frames

    async def hear(self, event, **data):
        """From the client."""
        if self.app.parent_frame:
            message = json.dumps({"eventType": event, "eventData": data})
            await self.page.evaluate("message => frames[0].postMessage(message, '*')", message)
        else:
            receive = "([event, data]) => Telegram.WebView.receiveEvent(event, data)"
            await self.page.evaluate(receive, [event, data])

    async def told(self, event):
        """What the native client has been told."""
        return [data for name, data in await self.page.evaluate("told") if name == event]

    # Its socket

    @property
    def moves(self):
        """The number of the turn, for each move that the page has sent."""
        return [message["turn"] for message in self.sent if message["type"] == "move"]

    def has_sent(self, kind):
        return any(message["type"] == kind for message in self.sent)

    def _listen(self, socket):
        self.sockets += 1
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))

    def _note_refusal(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


async def _values(buttons, name):
    return await buttons.evaluate_all("(all, name) => all.map((one) => one.dataset[name])", name)


class Phones:
    """Those of one test, each with a native client."""

    def __init__(self, play, browser, url):
        self.play, self.browser, self.url, self.opened = play, browser, url, []

    async def new(self, size=(320, 568), motion="reduce"):
        phone = await Phone.made(self.browser, size, motion)
        await phone.page.add_init_script(_NATIVE_CLIENT)
        self.opened.append(phone)
        return phone

    def link(self, person, chat=None, **how):
        """What the newest 🎮 in a chat opens for that person."""
        (button,) = buttons(having(chat or person.chat, "🎮"), "🎮")
        return self.play.tg.launch_url(person, button, **how)

    def front_door(self, person, start=""):
        """What the bot's profile opens, or a link with this `startapp`."""
        tg = self.play.tg
        return tg.launch_url(person, f"https://t.me/{tg.bot_username}?startapp={start}")

    async def open(self, person, phone=None, link=None):
        phone = phone or await self.new()
        await phone.open(link or self.link(person))
        await expect(phone(".dock")).to_be_visible()
        return phone


@asynccontextmanager
async def phones_and_bot(start_bot, main_app_of=None):
    """A test in which a page throws, or breaks its own policy, fails.

    Given the stand-in, it makes the page the bot's Main Mini App.
    """
    port = free_port()
    url = f"http://127.0.0.1:{port}/app"
    if main_app_of:
        main_app_of.main_web_app = url
    async with chromium() as browser:
        phones = Phones(await start_bot(mini_app_url=url, port=port), browser, url)
        yield phones
        for phone in phones.opened:
            await phone.page.unroute_all(behavior="ignoreErrors")
    assert [error for phone in phones.opened for error in phone.errors] == []
