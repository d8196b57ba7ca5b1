"""The people, chats and messages of the stand-in, as a test wants to read them."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field
from typing import Literal

from .files import File
from .markup import RichText

# A private chat is with the bot, and a direct one is between two people.
ChatKind = Literal["private", "direct", "group", "supergroup", "channel"]
Status = Literal["creator", "administrator", "member", "left", "kicked"]


@dataclass(eq=False, slots=True)
class Person:
    id: int
    first_name: str
    last_name: str | None = None
    username: str | None = None
    language: str | None = "en"
    is_bot: bool = False
    deactivated: bool = False
    chat: Chat = field(init=False, repr=False)
    """Their private chat with the bot."""

    def __post_init__(self) -> None:
        self.chat = Chat(self.id, self.first_name, "private", person=self)


@dataclass(eq=False, slots=True, repr=False)
class Chat:
    id: int
    title: str
    kind: ChatKind
    person: Person | None = None
    """Who the bot talks to, in a private chat."""
    forum: bool = False
    members: dict[int, Status] = field(default_factory=dict)
    bot_status: Status = "left"
    """In a private chat, "left" is never opened and "kicked" is blocked."""
    bot_may_send_text: bool = True
    bot_may_send_photos: bool = True
    topics: dict[int, Literal["open", "closed"]] = field(default_factory=dict)
    migrated_to: Chat | None = None
    live: dict[int, Message] = field(default_factory=dict)
    history: list[Message] = field(default_factory=list)
    """A copy of every version of every message that the bot has shown here."""
    last_message_id: int = 0
    members_may_post: bool = True
    """It binds the bot too, unless that is an admin. No update tells of a change."""
    anonymous_admins: set[int] = field(default_factory=set)

    def __repr__(self) -> str:
        return f"<{self.kind} chat {self.id} {self.title!r}>"

    @property
    def messages(self) -> list[Message]:
        """What is on screen now, oldest first, without service messages."""
        return list(self.live.values())

    @property
    def has_bot(self) -> bool:
        return self.bot_status not in ("left", "kicked")

    @property
    def bot_is_admin(self) -> bool:
        return self.bot_status == "administrator"

    def next_message_id(self) -> int:
        self.last_message_id += 1
        return self.last_message_id


@dataclass(frozen=True, slots=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    web_app: str | None = None
    """The address of the Mini App that it opens."""
    inline_query: str | None = None
    """What it types after the bot's name, in the chat that its tapper picks."""


Keyboard = list[list[Button]]


@dataclass(eq=False, slots=True, repr=False)
class Message:
    """A message as it is now: an edit changes this same object."""

    id: int
    chat: Chat
    sender: Person
    date: float
    content: RichText
    html: str
    """The text or caption as it was sent."""
    from_bot: bool = False
    topic: int | None = None
    reply_to: Message | None = None
    sender_chat: Chat | None = None
    file: File | None = None
    keyboard: Keyboard = field(default_factory=list)
    silent: bool = False
    edit_date: float | None = None
    deleted: bool = False
    update_id: int | None = None
    """The latest update that told the bot of this message, if any did."""
    automatic_forward: bool = False
    """A channel's post in its discussion group. Replies to it are its comments."""
    inline_id: str | None = None
    """Of one that a person sent through the bot. It counts as `from_bot`, though they sent it."""

    def __repr__(self) -> str:
        buttons = [button.text for button in self.buttons]
        kind = "deleted message" if self.deleted else "message"
        return f"<{kind} {self.id} in {self.chat.title!r}: {self.text!r} {buttons}>"

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def mentions(self) -> list[int]:
        return [entity.user_id for entity in self.content.entities if entity.user_id is not None]

    @property
    def photo(self) -> bytes | None:
        return self.file.content if self.file and self.file.kind == "photo" else None

    @property
    def document(self) -> tuple[str, bytes] | None:
        if self.file and self.file.kind == "document":
            return self.file.name, self.file.content
        return None

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]


@dataclass(eq=False, slots=True)
class Tap:
    """A press on an inline button and, once `answered` is set, the bot's answer."""

    id: str
    at: float
    update_id: int | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)
    text: str | None = None
    alert: bool = False
    url: str | None = None


@dataclass(frozen=True, slots=True)
class InlineResult:
    id: str
    title: str
    description: str
    content: RichText
    html: str
    keyboard: Keyboard


@dataclass(eq=False, slots=True)
class InlineQuery:
    """What someone has typed after the bot's name and, once `answered` is set, the results."""

    id: str
    at: float
    person: Person
    chat: Chat
    text: str
    answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)
    results: list[InlineResult] = field(default_factory=list)
