"""Groups of scripted people who play by their buttons, and note how long they wait."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from tg_bot.playground import Button, Change, Chat, Message, Person, StandIn

T = TypeVar("T")

CHOICES = ("🎒", "🧟", "🎯")
JOIN, START, BOARD, REMATCH, TOO_LATE = "✋", "▶️", "👀", "🔁", "⌛"
STUCK_SECONDS = 300
# Of a move's time, the part that goes on choosing the target.
AIMING_SHARE = 0.2


def buttons(message: Message, *signs: str) -> list[Button]:
    return [button for button in message.buttons if button.text.startswith(signs)]


@dataclass(slots=True)
class Notes:
    taps: list[float] = field(default_factory=list)  # when each was made
    moves: int = 0
    turn_waits: list[float] = field(default_factory=list)
    board_waits: list[float] = field(default_factory=list)
    timeouts: int = 0
    # Of those who play in the app.
    socket_waits: list[float] = field(default_factory=list)
    rematches: int = 0
    refusals: int = 0


class Crowd:
    def __init__(self, tg: StandIn) -> None:
        self.tg, self.random, self.notes = tg, Random(1), Notes()
        self.parties: dict[int, Party] = {}  # by each of their chats
        tg.watch(self._show)

    async def party(self, size: int) -> "Party":
        """A new group whose people are seated in its lobby."""
        party = Party(self, [self.tg.add_person(f"Player {n + 1}") for n in range(size)])
        self.parties |= dict.fromkeys((chat.id for chat in party.chats), party)
        await party.gather()
        return party

    def _show(self, chat: Chat, message: Message, change: Change) -> None:
        if message.from_bot and change != "delete" and chat.id in self.parties:
            self.parties[chat.id].see(message, change)


class Party:
    def __init__(self, crowd: Crowd, people: list[Person], group: Chat | None = None) -> None:
        self._crowd, self._tg, self.people = crowd, crowd.tg, people
        self.group = group or crowd.tg.add_group("Family", people)
        self.chats = [self.group, *(person.chat for person in people)]
        self._stirred = asyncio.Event()
        self._asking: Message | None = None
        self._ending: Message | None = None
        self._moved_at: float | None = None
        self._board_behind_since: float | None = None

    def see(self, message: Message, change: Change) -> None:
        notes, now = self._crowd.notes, time.monotonic()
        if message.chat is self.group:
            if buttons(message, REMATCH):
                self._ending = message
            if self._board_behind_since and (buttons(message, BOARD) or self._ending):
                notes.board_waits.append(now - self._board_behind_since)
                self._board_behind_since = None
        elif buttons(message, *CHOICES):
            if change == "send" and self._moved_at:
                notes.turn_waits.append(now - self._moved_at)
                self._moved_at = None
            self._asking = message
        elif message.text.startswith(TOO_LATE):
            notes.timeouts += 1
        self._stirred.set()

    async def gather(self, seconds_a_step: float = 0) -> None:
        self._tg.add_bot(self.group)
        for person in self.people:
            self._tg.say(person, person.chat, "/start")
            await asyncio.sleep(seconds_a_step)
        await until(self._stirred, lambda: all(len(person.chat.live) > 1 for person in self.people))
        self._tg.say(self.people[0], self.group, "/newgame")
        for person in self.people:
            await self._tap_lobby(person, JOIN)
            await asyncio.sleep(seconds_a_step)

    async def start(self) -> None:
        if ending := self._ending:
            self._ending = self._asking = self._moved_at = None
            self._tap(self.people[0], ending, buttons(ending, REMATCH)[0])
        await self._tap_lobby(self.people[0], START)
        await until(self._stirred, lambda: self._asking)

    async def move(self, seconds: float = 0, prefer: str = "") -> bool:
        """Take about this long over a move, and return whether the game goes on."""
        random = self._crowd.random
        message = await until(self._stirred, lambda: self._asking)
        offered = buttons(message, *CHOICES)
        button = random.choice([b for b in offered if prefer in b.text] or offered)
        if button.text.endswith("…"):
            await self._choose(message, button, seconds * (1 - AIMING_SHARE))
            await until(self._stirred, lambda: buttons(message, "🎯"))
            offered, seconds = buttons(message, *CHOICES), seconds * AIMING_SHARE
            button = random.choice([b for b in offered if prefer in b.text] or offered)
        await self._choose(message, button, seconds)
        self._moved_at = time.monotonic()
        self._board_behind_since = self._board_behind_since or self._moved_at
        self._crowd.notes.moves += 1
        await until(self._stirred, lambda: self._ending or not self._moved_at)
        return not self._ending

    async def play_for_ever(self, seconds_a_move: float) -> None:
        await asyncio.sleep(self._crowd.random.uniform(0, seconds_a_move))
        while True:
            if not await self.move(seconds_a_move * self._crowd.random.uniform(0.8, 1.2)):
                await self.start()

    async def _choose(self, message: Message, button: Button, seconds: float) -> None:
        await asyncio.sleep(seconds)
        assert message.chat.person
        self._tap(message.chat.person, message, button)

    async def _tap_lobby(self, person: Person, sign: str) -> None:
        shown = await until(
            self._stirred, lambda: [m for m in self.group.messages if buttons(m, sign)]
        )
        await self._tap(person, shown[-1], buttons(shown[-1], sign)[0]).wait()

    def _tap(self, person: Person, message: Message, button: Button) -> asyncio.Event:
        self._crowd.notes.taps.append(time.monotonic())
        return self._tg.tap(person, message, button).answered


async def until(stirred: asyncio.Event, find: Callable[[], T | None]) -> T:
    async with asyncio.timeout(STUCK_SECONDS):
        while not (found := find()):
            stirred.clear()
            await stirred.wait()
    return found
