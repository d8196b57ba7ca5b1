"""A command or a tap, read out of an update."""

from dataclasses import dataclass
from typing import Any
from zlib import crc32

from telegram import User

from core.lobby.state import InlineMessage
from tg_bot.actions.buttons import Press, read_link, read_press
from tg_bot.actions.offers import action_of
from tg_bot.actions.table import MOVES
from tg_bot.bot_api.fields import Fields
from tg_bot.screens.names import MAX_TITLE, tidy

# Anonymous admins, posts as a channel and a channel's forwards all come from these.
SHARED_IDS = frozenset({1087968824, 136817688, 777000})
# The chats of inline messages count down from here, below all groups, and are paced as groups are.
_UNSEEN_CHATS = -(10**15)
# What a person can send. Any other message, such as that of a pin, is Telegram's own.
_TALK = (
    *("text", "photo", "live_photo", "sticker", "animation", "video", "video_note", "voice"),
    *("audio", "document", "story", "contact", "location", "dice", "poll", "checklist"),
)


@dataclass(frozen=True, slots=True)
class Incoming:
    user: User | None  # None for anyone who is not a single real person
    chat: int
    topic: int | None = None
    title: str = ""
    from_admin: bool = False  # known without asking only of an anonymous admin
    command: str | None = None  # empty for talk in a private chat
    argument: str = ""
    press: Press | None = None  # of a button, or of a deep link
    query: str | None = None  # the id of a tap
    message: int | None = None  # the tapped message, if it really has that button
    in_forum: bool = False
    thread: int | None = None  # the channel's post whose comments it is among
    inline: InlineMessage | None = None  # the tapped one. `chat` is then the sender's id

    @property
    def in_group(self) -> bool:
        return self.chat < 0

    @property
    def in_own_chat(self) -> bool:
        """Which shows that the bot may write to the sender."""
        return self.user is not None and self.user.id == self.chat and not self.inline

    @property
    def is_turn(self) -> bool:
        return self.press is not None and action_of(self.press) in MOVES and not self.inline


def read_update(body: dict[str, Any], bot: str) -> Incoming | None:
    """None for whatever asks nothing of the bot."""
    update = Fields(body)
    if tap := update.part("callback_query"):
        return _read_tap(tap)
    return _read_command(update.part("message"), bot)


def _read_tap(tap: Fields) -> Incoming | None:
    sender, data, message = tap.part("from"), tap.text("data"), tap.part("message")
    if not (tap.text("id") and sender.number("id")):
        return None
    buttons = message.part("reply_markup").parts("inline_keyboard")
    is_genuine = any(button.text("callback_data") == data for button in buttons)
    return Incoming(
        user=person_in(sender),
        chat=chat_of(message) or sender.number("id"),
        topic=topic_of(message),
        title=title_of(message),
        press=read_press(data),
        query=tap.text("id"),
        message=(message.number("message_id") or None) if is_genuine else None,
        in_forum=_is_in_forum(message),
        thread=_thread_of(message),
        inline=_inline_message_of(tap),
    )


def _inline_message_of(tap: Fields) -> InlineMessage | None:
    if not (id := tap.text("inline_message_id")):
        return None
    return InlineMessage(id, _UNSEEN_CHATS - crc32(tap.text("chat_instance").encode()))


def _read_command(message: Fields, bot: str) -> Incoming | None:
    """None for a group's talk, for other bots' commands, and for what other bots say."""
    word, _, argument = " ".join(message.text("text").split()).partition(" ")
    name, _, addressee = word.removeprefix("/").partition("@")
    chat, sender_chat = chat_of(message), message.part("sender_chat")
    is_command, is_private = word.startswith("/"), chat > 0
    user = None if sender_chat else person_in(message.part("from"))
    if not chat or message.flag("is_automatic_forward"):
        return None
    if message.part("chat").flag("is_direct_messages"):
        return None  # a channel's letterbox, which looks like a group and refuses every message
    if is_command and addressee and addressee.lower() != bot.lower():
        return None
    if not (is_command or (is_private and message.has(*_TALK))):
        return None
    if user is None and (is_private or not sender_chat):
        return None
    command = name.lower() if is_command else ""
    return Incoming(
        user=user,
        chat=chat,
        topic=topic_of(message),
        title=title_of(message),
        from_admin=sender_chat.number("id") == chat,
        command=command,
        argument=argument,
        press=read_link(argument) if command == "start" and is_private else None,
        in_forum=_is_in_forum(message),
        thread=_thread_of(message),
    )


def chat_of(event: Fields) -> int:
    """Positive for a private chat, negative for a group, and 0 if it does not say."""
    return event.part("chat").number("id")


def topic_of(message: Fields) -> int | None:
    # Replies in an ordinary supergroup have a thread too.
    is_topic = message.flag("is_topic_message") and chat_of(message) < 0
    return (message.number("message_thread_id") or None) if is_topic else None


def title_of(message: Fields) -> str:
    return tidy(message.part("chat").text("title"), MAX_TITLE)


def person_in(user: Fields) -> User | None:
    """None for anyone who is not a single real person."""
    id = user.number("id")
    if id <= 0 or id in SHARED_IDS or user.flag("is_bot"):
        return None
    return User(
        id,
        user.text("first_name"),
        is_bot=False,
        last_name=user.text("last_name") or None,
        username=user.text("username") or None,
        language_code=user.text("language_code") or None,
    )


def _is_in_forum(message: Fields) -> bool:
    return message.part("chat").flag("is_forum") or message.flag("is_topic_message")


def _thread_of(message: Fields) -> int | None:
    """Deep in a thread there is no telling comments from plain replies, and both count."""
    thread, replied = message.number("message_thread_id"), message.part("reply_to_message")
    if _is_in_forum(message) or chat_of(message) >= 0:
        return None
    if replied.flag("is_automatic_forward"):
        return thread or replied.number("message_id") or None
    return thread if thread and thread != replied.number("message_id") else None
