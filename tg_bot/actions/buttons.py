"""What a button or a link carries back to us. Buttons live on in chats, so nothing here changes."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from core.lobby.state import SUPERGROUP_IDS, Place
from tg_bot.content import Button

CHOSEN = "chosen"  # the choice of a button that answers which lobby is meant
AS_TEXT, AS_PICTURES = "text", "pictures"  # the choices of `Action.TURN_STYLE`
ON, OFF = "on", "off"  # the choices of `Action.REMIND`
AS_CUP = "cup"  # a choice of `Action.SPLIT`
USUAL = "usual."  # before a setting's choice, where it is the group's default that is meant

_PAST_THE_END = 999_999_999
_LOBBY = r"[A-Za-z0-9_-]{12}"
_PRESS = re.compile(
    rf"([a-z?!]+):({_LOBBY})?:([0-9]{{1,9}}):([0-9]{{1,9}}):([A-Za-z0-9_.-]{{0,24}})"
)
_LINK = re.compile(rf"([a-z]+)_({_LOBBY})([0-9]{{1,9}})")


class Action(StrEnum):
    NEW_GAME = "new"
    JOIN = "join"
    LEAVE = "leave"
    ADD_COMPUTER = "robot"
    START = "start"
    START_ANYWAY = "start!"
    REMATCH = "again"
    DEAL_AGAIN = "again!"
    SET_UP_AGAIN = "again?"
    BELL = "bell"
    BELL_OFF = "nobell"
    STANDING_BELL = "bell!"
    SPLIT = "split"
    SPLIT_ANYWAY = "split!"
    START_ANOTHER = "another"
    READY = "ready"
    MORE_TIME = "later"
    TAKE_CROWN = "crown"

    SETTINGS = "setup"
    SETTINGS_BACK = "setup!"
    SETTINGS_DONE = "done"
    PACE = "pace"
    HOUSE_RULE = "rule"
    BOARD_STYLE = "style"
    LOBBY_LANGUAGES = "tongue?"
    LOBBY_LANGUAGE = "tongue"
    LEVEL = "level"
    ASK_TO_REMOVE = "remove?"
    REMOVE = "remove"
    KEEP_OUT = "bar"
    LET_BACK = "unbar"
    COUNTDOWN = "timer"
    GROUP_SETTINGS = "group"
    CUSTOM = "custom"

    CARD = "card"
    BACK = "back"
    MOVE = "move"
    BOARD = "board"
    HAND = "hand"
    PAUSE = "pause"
    RESUME = "resume"
    COME_BACK = "here"
    SKIP = "skip"
    SKIP_TO_RESULT = "result"
    HELICOPTER = "heli"
    ASK_TO_END = "end?"
    END = "end"
    NEVER_MIND = "no"
    LOG = "log"

    SOLO = "solo"
    FRIENDS = "friends"
    NEW_FRIENDS = "friends!"
    RULES = "rules"
    LANGUAGE = "lang"
    TURN_STYLE = "turns"
    FORGET = "forget"
    KEEP_ME = "keep"

    # Where these are about a day or a step, it stands in place of the game's number.
    DAILY = "daily"
    PLAY_DAILY = "daily!"
    PAR_LINE = "par"
    REMIND = "remind"
    LADDER = "ladder"
    CLIMB = "ladder!"


@dataclass(frozen=True, slots=True)
class Press:
    """A claim, not a right: a client can send any of these."""

    action: Action
    lobby: str = ""
    game: int = 0
    turn: int = 0
    choice: str = ""

    @property
    def data(self) -> str:
        return f"{self.action}:{self.lobby}:{self.game}:{self.turn}:{self.choice}"

    def button(
        self, text: str, style: Literal["primary", "success", "danger"] | None = None
    ) -> Button:
        return Button(text, self.data, style=style)


def read_press(data: str) -> Press | None:
    match = _PRESS.fullmatch(data)
    if not match or match[1] not in _ACTIONS:
        return None
    return Press(Action(match[1]), match[2] or "", int(match[3]), int(match[4]), match[5])


def chat_link(bot: str) -> str:
    return f"https://t.me/{bot}"


def add_to_group_link(bot: str) -> str:
    return f"{chat_link(bot)}?startgroup=true"


def group_link(place: Place, message: int | None) -> str | None:
    """Only a supergroup has links, and only to a message: with none known, to one past the end."""
    if not place.is_supergroup:
        return None
    steps = (place.topic, message) if message or place.topic else (_PAST_THE_END,)
    return "/".join(
        (f"https://t.me/c/{SUPERGROUP_IDS - place.chat}", *(str(n) for n in steps if n))
    )


def deep_link(bot: str, press: Press) -> str:
    """A link that opens the private chat and, after Start, does what the button would have."""
    about = "" if press.action in _LINKED_BY_NAME else f"_{press.lobby}{press.game}"
    return f"{chat_link(bot)}?start={press.action}{about}"


def read_link(payload: str) -> Press | None:
    if payload in _LINKED_BY_NAME:
        return Press(Action(payload))
    match = _LINK.fullmatch(payload)
    if not match or match[1] not in _LINKED:
        return None
    return Press(Action(match[1]), match[2], int(match[3]))


_ACTIONS = frozenset(Action)
_LINKED = frozenset({Action.JOIN, Action.BELL, Action.LOG, Action.COME_BACK})
_LINKED_BY_NAME = frozenset({Action.DAILY, Action.LADDER})
