"""A command or a tap, read out of an update."""

from dataclasses import dataclass
from typing import Any

from telegram import Chat, Message, Update, User

from tg_bot.screens.buttons import Action, Press, read_link, read_press
from tg_bot.screens.names import MAX_TITLE, tidy

# Anonymous admins, posts as a channel and a channel's forwards all come from these.
SHARED_IDS = frozenset({1087968824, 136817688, 777000})
TURN_ACTIONS = frozenset({Action.CARD, Action.BACK, Action.MOVE})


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

    @property
    def in_group(self) -> bool:
        return self.chat < 0

    @property
    def is_turn(self) -> bool:
        return self.press is not None and self.press.action in TURN_ACTIONS


def read_update(body: dict[str, Any], bot: str) -> Incoming | None:
    """None for whatever asks nothing of the bot."""
    if tap := body.get("callback_query"):
        return read_tap(tap)
    message = Update.de_json(body).message
    return read_command(message, bot) if message else None


def read_tap(tap: dict[str, Any]) -> Incoming:
    """From JSON: taps are most of all updates, and the library's `Message` is slow to build."""
    user, data, message = User.de_json(tap["from"]), tap.get("data", ""), tap.get("message", {})
    chat = message.get("chat", {"id": user.id})
    rows = message.get("reply_markup", {}).get("inline_keyboard", ())
    is_genuine = any(button.get("callback_data") == data for row in rows for button in row)
    is_topic = message.get("is_topic_message") and chat["type"] != Chat.PRIVATE
    return Incoming(
        user=_person(user),
        chat=int(chat["id"]),
        topic=message.get("message_thread_id") if is_topic else None,
        title=tidy(chat.get("title", ""), MAX_TITLE),
        press=read_press(data),
        query=tap["id"],
        message=int(message["message_id"]) if is_genuine else None,
    )


def read_command(message: Message, bot: str) -> Incoming | None:
    """None for a group's talk, for other bots' commands, and for what other bots say."""
    word, _, argument = " ".join((message.text or "").split()).partition(" ")
    name, _, addressee = word.removeprefix("/").partition("@")
    is_command = word.startswith("/")
    is_private = message.chat.type == Chat.PRIVATE
    user = None if message.sender_chat else _person(message.from_user)
    if is_command and addressee and addressee.lower() != bot.lower():
        return None
    if not (is_command or is_private) or message.is_automatic_forward:
        return None
    if user is None and (is_private or not message.sender_chat):
        return None
    command = name.lower() if is_command else ""
    return Incoming(
        user=user,
        chat=message.chat.id,
        topic=topic_of(message),
        title=title_of(message.chat),
        from_admin=message.sender_chat is not None and message.sender_chat.id == message.chat.id,
        command=command,
        argument=argument,
        press=read_link(argument) if command == "start" and is_private else None,
    )


def topic_of(message: Message) -> int | None:
    # Replies in an ordinary supergroup have a thread too.
    is_topic = message.is_topic_message and message.chat.type != Chat.PRIVATE
    return message.message_thread_id if is_topic else None


def title_of(chat: Chat) -> str:
    return tidy(chat.title or "", MAX_TITLE)


def _person(user: User | None) -> User | None:
    return user if user and not user.is_bot and user.id not in SHARED_IDS else None
