"""What a button or a link carries back to us. Buttons live on in chats, so nothing here changes."""

import re
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import quote, urlencode

from core.lobby.state import SUPERGROUP_IDS, Place
from tg_bot.content import Button, Links, Style

CHOSEN = "chosen"  # the choice of a button that answers which lobby is meant
AS_TEXT, AS_PICTURES = "text", "pictures"  # the choices of `Open.TURN_STYLE`

_PAST_THE_END = 999_999_999
_LOBBY = r"[A-Za-z0-9_-]{12}"
_PRESS = re.compile(
    rf"([a-z?!]+):({_LOBBY})?:([0-9]{{1,9}}):([0-9]{{1,9}}):([A-Za-z0-9_.-]{{0,24}})"
)
_LINK = re.compile(rf"([a-z]+)_({_LOBBY})([0-9]{{1,9}})")


class Open(StrEnum):
    """Buttons that lead to a screen. Those that act on a lobby are in `actions.table`."""

    NEW_GAME = "new"
    SOLO = "solo"
    FRIENDS = "friends"
    NEW_FRIENDS = "friends!"
    SOLO_SETTINGS = "again?"
    BOARD = "board"
    LOG = "log"
    TURNING_POINT = "turning"
    RULES = "rules"
    # Only a page has these. A chat has commands for them, or has no need of them.
    PROFILE = "me"
    BRACKET = "bracket"
    WRITE_ACCESS = "allow"
    TOP = "top"
    GROUPS_DAILY = "daily?"
    # The ways into features. Each names its other buttons by itself.
    ANYONE = "anyone"
    DAILY = "daily"
    LADDER = "ladder"
    SUBSCRIPTION = "bell"
    STATS = "stats"
    LANGUAGE = "lang"
    TURN_STYLE = "turns"
    PRIVACY = "privacy"
    ASK_TO_FORGET = "forget?"
    FORGET = "forget"
    KEEP_ME = "keep"


@dataclass(frozen=True, slots=True)
class Press:
    """A claim, not a right: a client can send any of these."""

    action: str
    lobby: str = ""
    game: int = 0
    turn: int = 0
    choice: str = ""

    @property
    def data(self) -> str:
        return f"{self.action}:{self.lobby}:{self.game}:{self.turn}:{self.choice}"

    def button(self, text: str, style: Style = None) -> Button:
        return Button(text, self.data, style=style)


def read_press(data: str) -> Press | None:
    match = _PRESS.fullmatch(data)
    if not match:
        return None
    return Press(match[1], match[2] or "", int(match[3]), int(match[4]), match[5])


def share_link(**query: str) -> str:
    return f"https://t.me/share/url?{urlencode(query, quote_via=quote)}"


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
    return f"{chat_link(bot)}?start={_payload(press)}"


def link_to_share(links: Links, press: Press) -> str:
    """It does the same in the Mini App, where a link can open that."""
    if links.open_the_app:
        return f"{chat_link(links.bot)}?startapp={_payload(press)}"
    return deep_link(links.bot, press)


def inline_query(links: Links, press: Press) -> str | None:
    """What a button types to offer the same as a message. None while inline mode is off."""
    return _payload(press) if links.is_inline else None


def _payload(press: Press) -> str:
    about = "" if press.action in _LINKED_BY_NAME else f"_{press.lobby}{press.game}"
    return f"{press.action}{about}"


def read_link(payload: str) -> Press | None:
    if payload in _LINKED_BY_NAME:
        return Press(payload)
    match = _LINK.fullmatch(payload)
    if not match or match[1] not in _LINKED:
        return None
    return Press(match[1], match[2], int(match[3]))


_LINKED = frozenset({"join", "here", Open.SUBSCRIPTION, Open.LOG})
_LINKED_BY_NAME = frozenset({Open.ANYONE, Open.DAILY, Open.LADDER, Open.PRIVACY})
