"""People who play the Mini App in real Chromium at phone size."""

import asyncio
import json
from html import escape

from aiohttp import web
from aiohttp.test_utils import RawTestServer
from playwright.async_api import expect

from core import Card, Move
from tests.support.browser import node_file
from tg_bot.mini_app.assets import TELEGRAM_SCRIPT

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
PICKED = "[aria-pressed=true]"
NOTE_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
  reportError(new Error(`${event.violatedDirective} blocks ${event.blockedURI}`)));"""
WEB_CLIENT = """<!doctype html>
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


async def never_answered(route):
    pass


async def from_npm(route):
    path = node_file("@twa-dev/sdk/src/telegram-web-apps.js")
    await route.fulfill(path=path, content_type="text/javascript")


class Phone:
    """It finds its way by `data-card`, `data-target`, `data-deed` and `data-result` alone."""

    def __init__(self, page):
        self.page, self.app = page, page.main_frame
        self.errors, self.sockets = [], 0
        self.moves = []
        """The number of the turn, for each move that the page has sent."""
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.on("websocket", self._listen)

    @classmethod
    async def made(cls, browser, script=blocked, motion="reduce"):
        """`script` is what becomes of the request for Telegram's."""
        context = await browser.new_context(**PHONE, reduced_motion=motion)
        await context.route(TELEGRAM_SCRIPT, script)
        await context.add_init_script(NOTE_VIOLATIONS)
        return cls(await context.new_page())

    @property
    def cards(self):
        return self.app.locator("button[data-card]")

    @property
    def playable(self):
        return self.app.locator("button[data-card]:enabled")

    @property
    def targets(self):
        return self.app.locator("button[data-target]:enabled")

    @property
    def result(self):
        return self.app.locator("[data-result]")

    async def open(self, url):
        await self.page.goto(url, wait_until="commit")

    async def open_in_web_client(self, url):
        async def client(request):
            return web.Response(text=WEB_CLIENT % escape(url), content_type="text/html")

        async with RawTestServer(client, host="127.0.0.1") as server:
            await self.page.goto(str(server.make_url("/")))
        [self.app] = self.page.main_frame.child_frames

    async def tell(self, event, **data):
        """As the web client."""
        message = json.dumps({"eventType": event, "eventData": data})
        await self.page.evaluate("message => frames[0].postMessage(message, '*')", message)

    async def shows_hand(self, hand):
        async with asyncio.timeout(30):
            while sorted(await _values(self.cards, "card")) != sorted(hand):  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def pick(self):
        """An item if there is one, so that games are short."""
        await expect(self.playable.first).to_be_visible()
        if picked := await _values(self.playable.and_(self.app.locator(PICKED)), "card"):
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

    async def use(self, deed):
        await self.app.locator(f'[data-deed="{deed}"]').tap()

    def _listen(self, socket):
        def note(payload):
            if (message := json.loads(payload))["type"] == "move":
                self.moves.append(message["turn"])

        self.sockets += 1
        socket.on("framesent", note)


async def _values(buttons, name):
    return await buttons.evaluate_all("(all, name) => all.map((one) => one.dataset[name])", name)
