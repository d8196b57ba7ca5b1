"""Somebody at the playground's page, who has only the page's HTTP routes to play with."""

import asyncio
import json
import random
from contextlib import asynccontextmanager

import aiohttp

from tests.support.driver import CHOICES
from tests.support.waiting import until
from tg_bot.tasks import cancel


@asynccontextmanager
async def visiting(url):
    async with (
        aiohttp.ClientSession(url, raise_for_status=True, read_bufsize=2**22) as session,
        session.get("/events") as events,
    ):
        visitor = Visitor(session)
        listening = asyncio.create_task(visitor.listen(events))
        try:
            await visitor.until(lambda: visitor.chats)
            yield visitor
        finally:
            await cancel(listening)


class Visitor:
    def __init__(self, session):
        self.session, self.chats = session, {}
        self.random, self._changed = random.Random(1), asyncio.Event()

    @property
    def group(self):
        return next(id for id, chat in self.chats.items() if not chat["private"])

    @property
    def people(self):
        return [id for id, chat in self.chats.items() if chat["private"]]

    async def listen(self, events):
        async for line in events.content:
            if line.startswith(b"data: ["):
                self.chats |= {chat["id"]: chat for chat in json.loads(line[len("data: ") :])}
                self._changed.set()

    async def until(self, find):
        return await until(self._changed, find, 60)

    async def fetch(self, path):
        async with self.session.get(f"/{path}") as response:
            return await response.read()

    async def post(self, route, **form):
        async with self.session.post(route, json=form):
            pass

    def offers(self, chat, *signs):
        """Such buttons in a chat, each as the page would post a tap on it."""
        return [
            {"chat": chat, "message": message["id"], "data": button["data"]}
            for message in self.chats[chat]["messages"]
            for row in message["keyboard"]
            for button in row
            if button["text"].startswith(signs)
        ]

    async def tap(self, person, chat, sign):
        offers = await self.until(lambda: self.offers(chat, sign))
        await self.post("/tap", person=person, **offers[-1])

    async def start_a_game(self):
        for person in self.people:
            await self.post("/say", person=person, chat=person, text="/start")
            await self.until(lambda chat=person: self.offers(chat, "🤖"))
        await self.tap(self.people[0], self.group, "🎲")
        for person in self.people:
            await self.tap(person, self.group, "✋")
        await self.tap(self.people[0], self.group, "▶️")
        await self.until(self._choices)

    async def play_to_a_winner(self):
        def is_over():
            return self.offers(self.group, "🔁")

        while not is_over():
            choices = self._choices()
            if choices:
                choice = self.random.choice(choices)
                await self.post("/tap", person=choice["chat"], **choice)
            await self.until(lambda before=choices: self._choices() != before or is_over())

    def _choices(self):
        return [offer for person in self.people for offer in self.offers(person, *CHOICES)]
