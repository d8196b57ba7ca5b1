"""A page with no browser: a socket client that keeps every frame that it gets."""

import asyncio
from urllib.parse import parse_qs, urlsplit

import aiohttp

from tests.support.button_player import buttons, having
from tests.support.socket_client import SocketClient
from tests.support.waiting import until


def code_in(chat):
    """Of the newest 🎮 there."""
    button = buttons(having(chat, "🎮"), "🎮")[0]
    query = parse_qs(urlsplit(button.web_app or button.url).query)
    return next(iter(query.values()))[0].removeprefix("app_")


def offers(rows):
    return [offer for row in rows for offer in row]


def signs(rows):
    return [offer["label"].split()[0] for offer in offers(rows)]


class Page(SocketClient):
    """It beats only when told to."""

    def __init__(self, socket):
        super().__init__()
        self.socket, self.frames, self.texts, self.reason = socket, [], [], None
        self._reading = asyncio.create_task(self._read_to_the_end())

    def all(self, kind):
        return [frame for frame in self.frames if frame["type"] == kind]

    async def until(self, condition):
        def find():
            found = condition()
            assert found or not self._reading.done(), (
                f"closed: {self.socket.close_code} {self.reason}"
            )
            return found

        return await until(self.changed, find, 20)

    async def ask(self, kind, answer=None, **fields):
        """Send a message, and return the next frame of the kind that answers it."""
        answer = answer or kind
        had = len(self.all(answer))
        await self.send(kind, **fields)
        return (await self.until(lambda: self.all(answer)[had:]))[0]

    async def sync(self):
        """Returns once the bot has dealt with all that this page has sent."""
        await self.ask("rules")

    async def move(self, card=None, target=None, **claims):
        card, target = (card, target) if card else self.moves[0]
        return await self.ask("move", "answer", **self.claim(card=card, target=target, **claims))

    async def do(self, deed, **claims):
        claim = self.claim(deed=deed, deals=self.state["deals"]) | claims
        return await self.ask("deed", "answer", **claim)

    async def press(self, data):
        """Returns the frame that answers it, once the bot has done all that follows."""

        def answers():
            return [one for one in self.frames if one["type"] in ("leaflet", "pressed", "par")]

        had = len(answers())
        await self.send("press", data=data, game=self.state["game"])
        await self.sync()
        return answers()[had]

    async def tap(self, rows, sign, containing=""):
        """A button among a frame's rows."""
        fitting = (one for one in offers(rows) if one["label"].startswith(sign))
        return await self.press(next(o for o in fitting if containing in o["label"])["press"])

    async def panel(self, deed):
        """The one that a control opens."""
        return await self.ask("deed", "leaflet", **self.claim(deed=deed))

    async def closing(self):
        """The code and reason that the bot closes it with."""
        await asyncio.wait_for(asyncio.shield(self._reading), 20)
        return self.socket.close_code, self.reason

    async def close(self):
        await self.socket.close()
        await self._reading

    def note(self, frame, text, arrived_at):
        self.frames.append(frame)
        self.texts.append(text)

    async def _read_to_the_end(self):
        self.reason = (await self.read()).extra
        self.changed.set()


class Pages:
    """Opens pages on a running bot, and closes them all at the end."""

    def __init__(self, tg, url):
        self.tg, self.url, self.opened = tg, url, []

    async def __aenter__(self):
        self.session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        return self

    async def __aexit__(self, *_):
        for page in self.opened:
            await page.close()
        await self.session.close()

    async def connect(self, url=None):
        self.opened.append(Page(await self.session.ws_connect(f"{url or self.url}/socket")))
        return self.opened[-1]

    async def open(self, person, game=None, visible=True, url=None):
        page = await self.connect(url)
        await page.hello(self.tg.init_data(person), game, visible)
        await page.until(lambda: page.all("games") and page.state)
        return page


async def settle(play, *pages):
    """Until the pages show what Redis has, have confirmed it, and the chats have followed."""
    for _ in range(2):
        await play.settle()
        for page in pages:
            if page.state["game"] and not page.socket.closed:
                await page.sync()
                await page.ask("open", "state", game=page.state["game"])
                await page.sync()
    await play.settle()


async def everyone(pages, play, people):
    opened = [await pages.open(person) for person in people]
    await settle(play, *opened)
    return opened


async def next_move(opened):
    """Whoever is on turn plays. Returns once all the pages show it."""
    await opened[0].until(lambda: opened[0].state["board"]["on_turn"] is not None)
    board = opened[0].state["board"]
    mover = next(page for page in opened if page.state["seat"] == board["on_turn"])
    await mover.until(lambda: mover.moves)
    turn = mover.state["board"]["turn_number"]
    assert (await mover.move())["done"]
    for page in opened:
        await page.until(lambda page=page: page.state["board"]["turn_number"] > turn)


async def play_out(opened):
    moves = 0
    while not opened[0].state["result"]:
        await next_move(opened)
        moves += 1
    for page in opened:
        await page.until(lambda page=page: page.state["result"])
    return moves
