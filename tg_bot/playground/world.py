"""Everything that the stand-in knows, and the ways to wait for it to change."""

import asyncio
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from .chats import Chat, InlineQuery, InlineResult, Message, Person, Tap
from .clock import Clock
from .files import Files
from .floods import FloodGate, FloodLimits
from .update_queue import UpdateQueue
from .webhook_sender import Webhook

T = TypeVar("T")
Change = Literal["send", "edit", "delete"]
Watcher = Callable[[Chat, Message, Change], object]

# A predicate may look at things that the stand-in cannot see change, such as the bot's database.
RECHECK_INTERVAL = 0.05


@dataclass(frozen=True, slots=True)
class Command:
    command: str
    description: str


@dataclass(slots=True)
class Profile:
    """What the bot has said about itself. The empty language is the fallback."""

    commands: dict[tuple[str, str], list[Command]] = field(default_factory=dict)
    """By scope and language."""
    descriptions: dict[str, str] = field(default_factory=dict)

    def menu(self, person: Person, chat: Chat) -> list[Command]:
        """The commands that `person` is offered in `chat`."""
        scope = "all_private_chats" if chat.person else "all_group_chats"
        fallback = self.commands.get((scope, ""), [])
        return self.commands.get((scope, _base_language(person)), fallback)

    def description(self, person: Person) -> str:
        return self.descriptions.get(_base_language(person)) or self.descriptions.get("", "")


def _base_language(person: Person) -> str:
    return (person.language or "").partition("-")[0]


class World:
    def __init__(self, bot: Person, limits: FloodLimits | None) -> None:
        self.bot = bot
        self.can_join_groups = True
        self.main_web_app: str | None = None
        """The address of the Main Mini App, as set in @BotFather."""
        self.inline_mode = False
        self.is_old_server = False
        """It has no setMySettings, and takes only a `?start=` link in a tap's answer."""
        self.keep_calls = True
        """Turn off for long runs: neither calls nor chat histories are then recorded."""
        self.profile = Profile()
        self.people: dict[int, Person] = {}
        self.chats: dict[int, Chat] = {}
        self.unanswered_taps: dict[str, Tap] = {}
        self.unanswered_queries: dict[str, InlineQuery] = {}
        self.cached_results: dict[tuple[str, int | None], tuple[float, list[InlineResult]]] = {}
        """Until when they serve, by query and by person. None is for everyone."""
        self.inline_messages: dict[str, Message] = {}
        self.clock = Clock()
        self.files = Files()
        self.flood_gate = FloodGate(limits) if limits else None
        self.updates = UpdateQueue(self.clock)
        self.webhook = Webhook(self.updates, self.changed)
        self._watchers: dict[object, Watcher] = {}
        self._waiters: set[asyncio.Future[None]] = set()

    @property
    def bot_id(self) -> int:
        return self.bot.id

    @property
    def bot_username(self) -> str:
        return self.bot.username or ""

    def watch(self, watcher: Watcher) -> Callable[[], object]:
        """Call `watcher` on anyone's send, edit or delete. Returns a function that stops it."""
        key = object()
        self._watchers[key] = watcher
        return lambda: self._watchers.pop(key, None)

    async def until(self, predicate: Callable[[], T | None], timeout: float = 10) -> T:
        """Wait for `predicate` to return something true, and return that."""
        async with asyncio.timeout(timeout):
            while not (value := predicate()):
                await self.next_change(RECHECK_INTERVAL)
        return value

    async def next_change(self, timeout: float) -> None:
        """Wait until anything happens, or for `timeout` seconds."""
        waiter = asyncio.get_running_loop().create_future()
        self._waiters.add(waiter)
        try:
            await asyncio.wait([waiter], timeout=timeout)
        finally:
            self._waiters.discard(waiter)

    def changed(self) -> None:
        while self._waiters:
            self._waiters.pop().set_result(None)

    def show(self, message: Message, change: Change) -> None:
        """The one door through which a chat's messages change."""
        chat = message.chat
        if change == "delete":
            message.deleted = True
            del chat.live[message.id]
        else:
            chat.live[message.id] = message
            if message.from_bot and self.keep_calls:
                chat.history.append(copy(message))
        for watcher in list(self._watchers.values()):
            watcher(chat, message, change)
        self.changed()
