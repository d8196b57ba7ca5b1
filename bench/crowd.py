"""Groups of scripted people who play by their buttons, and note how long they wait."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from tests.support import waiting
from tests.support.button_player import CHOICES, ButtonPlayer, buttons, having, needs_a_target
from tg_bot.playground import StandIn
from tg_bot.playground.chats import Button, Chat, Message, Person, Tap
from tg_bot.playground.world import Change

T = TypeVar("T")

JOIN, START, BOARD, REMATCH, TOO_LATE = "✋", "▶️", "👀", "🔁", "⌛"
STUCK_SECONDS = 300
# Of a move's time, the part that goes on choosing the target.
AIMING_SHARE = 0.2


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


class Party(ButtonPlayer):
    def __init__(self, crowd: Crowd, people: list[Person], group: Chat | None = None) -> None:
        super().__init__(crowd.tg, crowd.random)
        self._crowd, self.people = crowd, people
        self.group = group or crowd.tg.add_group("Family", people)
        self.chats = [self.group, *(person.chat for person in people)]
        self._changed = asyncio.Event()
        self._seconds_left = 0.0  # of the move that is being made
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
        self._changed.set()

    async def gather(self, seconds_a_step: float = 0) -> None:
        self.tg.add_bot(self.group)
        for person in self.people:
            self.tg.say(person, person.chat, "/start")
            await asyncio.sleep(seconds_a_step)
        await until(self._changed, lambda: all(len(person.chat.live) > 1 for person in self.people))
        self.tg.say(self.people[0], self.group, "/newgame")
        for person in self.people:
            await self._tap_lobby(person, JOIN)
            await asyncio.sleep(seconds_a_step)

    async def start(self) -> None:
        if ending := self._ending:
            self._ending = self._asking = self._moved_at = None
            self.send_tap(self.people[0], ending, buttons(ending, REMATCH)[0])
        await self._tap_lobby(self.people[0], START)
        await until(self._changed, lambda: self._asking)

    async def move(self, seconds: float = 0, prefer: str = "") -> bool:
        """Take about this long over a move, and return whether the game goes on."""
        message = await until(self._changed, lambda: self._asking)
        assert message.chat.person
        self._seconds_left = seconds
        await self.play_card(message.chat.person, message, self._choose, prefer)
        self._moved_at = time.monotonic()
        self._board_behind_since = self._board_behind_since or self._moved_at
        self._crowd.notes.moves += 1
        await until(self._changed, lambda: self._ending or not self._moved_at)
        return not self._ending

    async def play_for_ever(self, seconds_a_move: float) -> None:
        await asyncio.sleep(self.random.uniform(0, seconds_a_move))
        while True:
            if not await self.move(seconds_a_move * self.random.uniform(0.8, 1.2)):
                await self.start()

    async def _choose(self, person: Person, message: Message, button: Button) -> None:
        share = 1 - AIMING_SHARE if needs_a_target(button) else 1
        await self._think(share * self._seconds_left)
        self._seconds_left *= AIMING_SHARE
        self.send_tap(person, message, button)
        if needs_a_target(button):
            await until(self._changed, lambda: buttons(message, "🎯"))

    def send_tap(self, person: Person, message: Message, button: Button | str) -> Tap:
        self._crowd.notes.taps.append(time.monotonic())
        return super().send_tap(person, message, button)

    async def _think(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def _tap_lobby(self, person: Person, sign: str) -> None:
        """As soon as it offers that button."""
        lobby = await until(self._changed, lambda: having(self.group, sign))
        await self.send_tap(person, lobby, buttons(lobby, sign)[0]).answered.wait()


async def until(changed: asyncio.Event, find: Callable[[], T | None]) -> T:
    return await waiting.until(changed, find, STUCK_SECONDS)
