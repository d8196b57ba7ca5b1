"""Someone who plays by themselves: they join, say that they are ready, and take their turns."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from ..api.sending import ANSWERABLE_FOR
from ..chats import Button, Chat, Message, Person
from ..stand_in import StandIn

# A turn that a tap has not changed by then is tapped again.
RETRY_SECONDS = 3
# A lobby fills name by name, over this many times the pause before a move.
JOINING_SPREAD = 4

# They go by the emoji that lead the buttons.
_ITEM = "🎒"
_PLAYS = (_ITEM, "🧟", "🎯")
_WINS = "🏁"
_REMOVALS = ("❌", "🚫")


class SelfPlayer:
    def __init__(self, tg: StandIn, person: Person, group: Chat, pause: float) -> None:
        self._tg, self._person, self._group, self._pause = tg, person, group, pause
        self._luck = Random(person.id)
        self._news = asyncio.Event()
        self._taken: set[tuple[Message, str | None]] = set()
        self._joined: str | None = None
        self._removed_from: str | None = None
        """Both are the data of a ✋, which stays the same when its lobby is posted again."""

    async def live(self) -> None:
        stop_watching = self._tg.watch(self._notice)
        try:
            while True:
                self._news.clear()
                if self._turn():
                    await self._play()
                elif any(self._offers()):
                    await self._take_an_offer()
                else:
                    await self._news.wait()
        finally:
            stop_watching()

    def _notice(self, chat: Chat, message: Message, change: str) -> None:
        if not message.from_bot:
            return
        if chat is self._person.chat:
            if change == "send" and _tells_of_removal(message):
                self._removed_from = self._joined
            self._news.set()
        elif chat is self._group and _join_button(message):
            self._news.set()

    def _turn(self) -> Message | None:
        return next((m for m in reversed(self._person.chat.messages) if _buttons(m, *_PLAYS)), None)

    def _offers(self) -> Iterator[tuple[Message, Button]]:
        """Each is taken once, whatever comes of it."""
        for chat, find in (
            (self._person.chat, _ready_button),
            (self._group, _join_button),
        ):
            for message in chat.messages:
                button = find(message)
                if not button or button.data == self._removed_from:
                    continue
                if (message, button.data) not in self._taken:
                    yield message, button

    async def _play(self) -> None:
        await asyncio.sleep(self._pause)
        if turn := self._turn():
            before = turn.buttons
            await self._tap(turn, _play_button(turn, self._luck))
            with suppress(TimeoutError):
                await self._tg.until(lambda: turn.deleted or turn.buttons != before, RETRY_SECONDS)

    async def _take_an_offer(self) -> None:
        await asyncio.sleep(self._pause * self._luck.uniform(1, JOINING_SPREAD))
        if offer := next(self._offers(), None):
            message, button = offer
            self._taken.add((message, button.data))
            if message.chat is self._group:
                self._joined = button.data
            await self._tap(message, button)

    async def _tap(self, message: Message, button: Button) -> None:
        tap = self._tg.tap(self._person, message, button)
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWERABLE_FOR):
                await tap.answered.wait()
        if tap.url:
            self._tg.open_link(self._person, tap.url)


def _join_button(message: Message) -> Button | None:
    """Of an open lobby. A board has a ✋ too, which is for the game after it."""
    is_lobby = _buttons(message, "🔔", "▶", "🤖", "👥") and not _buttons(message, "👀")
    return next(iter(_buttons(message, "✋")), None) if is_lobby else None


def _ready_button(message: Message) -> Button | None:
    return next(iter(_buttons(message, "👍")), None)


def _play_button(turn: Message, luck: Random) -> Button:
    """A win, or else an item. Players who hinder each other less finish sooner."""
    plays = _buttons(turn, *_PLAYS)
    wins = [button for button in plays if button.style == "success" or _WINS in button.text]
    return luck.choice(wins or _buttons(turn, _ITEM) or plays)


def _tells_of_removal(message: Message) -> bool:
    return any(line.startswith(_REMOVALS) for line in message.text.splitlines())


def _buttons(message: Message, *signs: str) -> list[Button]:
    return [button for button in message.buttons if button.data and button.text.startswith(signs)]
