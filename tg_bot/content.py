"""What a message holds: the values that screens make, the outbox keeps and delivery sends."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2s
from typing import Literal

Style = Literal["primary", "success", "danger"] | None


@dataclass(frozen=True, slots=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    style: Style = None
    web_app: str | None = None  # a URL, which only a private chat can open
    inline_query: str | None = None  # for the chat that they pick. With it, `url` is only a page's


Keyboard = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True, slots=True)
class Screen:
    html: str
    keyboard: Keyboard = ()


class Subject(StrEnum):
    BOARD = "board"
    WINNER = "winner"
    LOG = "log"
    HOW_TO_PLAY = "how_to_play"
    TURN = "turn"
    DEAL = "deal"
    HAND = "hand"
    TURNING_POINT = "turning_point"


OWN_CARDS = frozenset({Subject.TURN, Subject.DEAL, Subject.HAND})


@dataclass(frozen=True, slots=True)
class DeferredRender:
    """Something costly, which is made from the stored state only when it is about to be sent."""

    subject: Subject
    language: str
    lobby: str = ""
    game: int = 0
    seat: int | None = None  # of its reader
    goal: int | None = None  # for the rules, where it is not the printed one
    reader: int | None = None  # the person, in a private chat
    turn: int | None = None  # its number; None for a solo game's one message
    first_sent_at: float | None = None  # filled in by delivery, if it has been on screen before


@dataclass(frozen=True, slots=True)
class Attachment:
    render: Callable[[], bytes]
    file_name: str | None = None  # a document has one, a photo has none
    reuse_as: str | None = None  # upload it once under this name, then send it by its file id
    # What a player's own picture shows. It is uploaded once for its slot, or else text goes.
    fingerprint: str | None = None


def fingerprint(*shown: object) -> str:
    return blake2s(repr(shown).encode(errors="replace"), digest_size=8).hexdigest()


@dataclass(frozen=True, slots=True)
class Rendered:
    screen: Screen
    attachment: Attachment | None = None


@dataclass(frozen=True, slots=True)
class AppAddress:
    """Where the Mini App is."""

    url: str
    is_main: bool = False  # it is set in @BotFather, so a link opens it over a group


@dataclass(frozen=True, slots=True)
class Links:
    """The ways in that this bot has, and its operator's own links."""

    bot: str  # its username
    app: AppAddress | None = None
    is_inline: bool = False  # Telegram has inline mode on for it
    has_public_tables: bool = False
    privacy_url: str | None = None
    support_url: str | None = None

    @property
    def open_the_app(self) -> bool:
        return self.app is not None and self.app.is_main


@dataclass(frozen=True, slots=True)
class Answer:
    """What the person who tapped sees: nothing, a toast, a pop-up, or where a link leads."""

    text: str | None = None
    pop_up: bool = False
    url: str | None = None
    app_url: str | None = None  # in place of `url`, if Telegram takes it


@dataclass(frozen=True, slots=True)
class InlineResult:
    """A message that someone may send after typing the bot's name."""

    name: str  # a query of that name puts it first
    title: str
    description: str
    screen: Screen
