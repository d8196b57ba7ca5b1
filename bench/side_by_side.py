"""One group's scripted people, who play the games that its lobby deals them to their ends."""

import asyncio
import re
import time
from contextlib import suppress

from bench.board_lags import Timeline
from bench.crowd import REMATCH, Crowd, Party, until
from core.lobby.night import GameName
from tests.support.button_player import CHOICES, buttons, needs_a_target
from tg_bot.locales import language
from tg_bot.playground.chats import Button, Message, Person
from tg_bot.playground.world import Change
from tg_bot.screens.names import game_name

SPLIT, CUP, MORE = "👥", "🏆", "⋯"
SEATS = 7
NAMES = [game_name(name, language("en")) for name in GameName]
FINAL = game_name(GameName.FINAL, language("en"))
BOARD_STATUS = re.compile(r"👉 Now playing: (Player \d+)|🏁 Game over")
# Of a turn's 90 s.
HOLDS_AT_MOST = 70


class Night(Party):
    """With `ends_together`, whoever is about to win waits, and the other games hurry up."""

    def __init__(self, crowd: Crowd, games: int, ends_together: bool = False) -> None:
        super().__init__(
            crowd, [crowd.tg.add_person(f"Player {n + 1}") for n in range(SEATS * games)]
        )
        crowd.parties |= dict.fromkeys((chat.id for chat in self.chats), self)
        self.games: dict[str, Game] = {}  # by name, which a game alone lacks
        self._heats, self._ends_together = games, ends_together
        self._near_the_end: set[Game] = set()
        self._may_end = asyncio.Event()
        self._dealt_at = 0.0

    def see(self, message: Message, change: Change) -> None:
        heading = message.text.partition("\n")[0]
        name = next((name for name in NAMES if name in heading), "")
        if buttons(message, *CHOICES, REMATCH) or BOARD_STATUS.search(message.text):
            if name not in self.games:
                self.games[name] = Game(self._crowd, self, self._last_change())
            self.games[name].see(message, change)
        elif message.chat is not self.group:
            super().see(message, change)
        self._changed.set()

    async def play(self, sign: str, seconds_a_move: float) -> None:
        """From a tap on the lobby's button with this sign until the group has every ending."""
        await until(self._changed, self._shows_everyone)
        self._dealt_at = time.monotonic()
        if sign == CUP:
            await self._tap_lobby(self.people[0], MORE)
        await self._tap_lobby(self.people[0], sign)
        await until(self._changed, lambda: len(self.games) == self._heats)
        await asyncio.gather(*(game.play(seconds_a_move) for game in self.games.values()))
        if sign == CUP:
            await (await until(self._changed, lambda: self.games.get(FINAL))).play(seconds_a_move)
        await until(self._changed, lambda: all(game.is_told for game in self.games.values()))

    @property
    def is_holding_an_end(self) -> bool:
        return bool(self._near_the_end) and not self._may_end.is_set()

    async def hold_the_end_of(self, game: "Game") -> None:
        self._near_the_end.add(game)
        if self._ends_together and len(self._near_the_end) < self._heats:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._may_end.wait(), HOLDS_AT_MOST)
        self._may_end.set()  # if one can wait no longer, those who wait with it go too

    def _shows_everyone(self) -> bool:
        return any(self.people[-1].first_name in message.text for message in self.group.messages)

    def _last_change(self) -> float:
        """What has dealt a new game: the host's tap, or for a final the last move of the heats."""
        if len(self.games) < self._heats:
            return self._dealt_at
        return max(game.timeline.changes[-1] for game in self.games.values())


class Game(Party):
    def __init__(self, crowd: Crowd, night: Night, dealt_at: float) -> None:
        super().__init__(crowd, [], night.group)
        self._night, self.timeline = night, Timeline([dealt_at])
        self.first_turn_wait = 0.0
        self.ending_wait: float | None = None  # from its last move to its ending in the group
        self._is_board_closed = False

    @property
    def is_told(self) -> bool:
        return self._is_board_closed and self.ending_wait is not None

    def see(self, message: Message, change: Change) -> None:
        now, timeline = time.monotonic(), self.timeline
        if message.chat is self.group:
            if status := BOARD_STATUS.search(message.text):
                timeline.boards.append((now, status[1]))
                self._is_board_closed = not status[1]
            else:
                self.ending_wait = now - timeline.changes[-1]
            return
        if buttons(message, REMATCH):
            self._ending = message  # the players know long before the group does
        elif change == "send":
            timeline.movers.append(message.chat.title)
            self.first_turn_wait = self.first_turn_wait or now - timeline.changes[0]
        super().see(message, change)

    async def play(self, seconds_a_move: float) -> None:
        """Items come first, which ends a game in some 40 moves."""
        while await self.move(seconds_a_move * self.random.uniform(0.5, 1.5), prefer="🎒"):
            pass

    async def _choose(self, person: Person, message: Message, button: Button) -> None:
        if button.style == "success":  # it wins
            await self._night.hold_the_end_of(self)
        await super()._choose(person, message, button)
        if not needs_a_target(button):
            self.timeline.changes.append(time.monotonic())

    async def _think(self, seconds: float) -> None:
        await super()._think(0 if self._night.is_holding_an_end else seconds)
