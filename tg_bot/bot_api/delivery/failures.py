"""What Telegram's refusals mean for us."""

from enum import Enum, auto

from telegram.error import BadRequest, Forbidden, TelegramError


class Failure(Enum):
    UNCHANGED = auto()
    MESSAGE_GONE = auto()
    OTHER_KIND = auto()  # a photo where we took it for text, or the reverse
    TOO_OLD = auto()
    NO_PHOTOS = auto()
    UNKNOWN_FILE = auto()
    CHAT_CLOSED = auto()
    DEACTIVATED = auto()
    REJECTED = auto()
    PASSING = auto()


# From the server's `Client.cpp`, and from td, which passes on the capitalised ones as they come.
_PHRASES = {
    Failure.UNCHANGED: ("message is not modified",),
    Failure.MESSAGE_GONE: (
        "message to edit not found",
        "message not found",
        "message can't be edited",
        "message media can't be edited",
        "message_id_invalid",
        "message_edit_time_expired",
    ),
    Failure.OTHER_KIND: ("there is no text in the message", "there is no caption in the message"),
    Failure.TOO_OLD: ("message can't be deleted",),
    Failure.NO_PHOTOS: (
        "rights to send photos",
        "chat_send_photos_forbidden",
        "chat_send_media_forbidden",
    ),
    Failure.UNKNOWN_FILE: ("file identifier", "file_reference_", "can't use file of type"),
    Failure.DEACTIVATED: ("user is deactivated", "user_deleted"),
    Failure.CHAT_CLOSED: (
        # A private chat.
        "bot was blocked by the user",
        "user_is_blocked",
        "bot can't initiate conversation",
        "can't send messages to the bot",
        "chat not found",
        # The bot is not in the group.
        "bot was kicked",
        "bot is not a member",
        "chat was deleted",
        "can't access the chat",
        "channel_private",
        "channel_public_group_na",
        "peer_id_invalid",
        # It may not write there.
        "not enough rights",
        "have no rights",
        "have no write access",
        "need administrator rights",
        "chat_admin_required",
        "chat_guest_send_forbidden",
        "chat_restricted",
        "chat_send_plain_forbidden",
        "chat_write_forbidden",
        "user_banned_in_channel",
        # Nor in that topic.
        "topic_closed",
        "topic_deleted",
        "message thread not found",
    ),
    # These are about the bot itself, and no fault of the chat or the message.
    Failure.PASSING: ("logged out", "frozen_method_invalid"),
}


def classify(error: TelegramError) -> Failure:
    """A refusal that we do not know is taken to be about that one message, even if it is a 403."""
    if not isinstance(error, BadRequest | Forbidden):
        return Failure.PASSING
    words = error.message.lower()
    fitting = (kind for kind, phrases in _PHRASES.items() if any(p in words for p in phrases))
    return next(fitting, Failure.REJECTED)
