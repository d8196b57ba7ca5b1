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


_PHRASES = {
    "message is not modified": Failure.UNCHANGED,
    "message to edit not found": Failure.MESSAGE_GONE,
    "message can't be edited": Failure.MESSAGE_GONE,
    "message_id_invalid": Failure.MESSAGE_GONE,
    "there is no text in the message": Failure.OTHER_KIND,
    "there is no caption in the message": Failure.OTHER_KIND,
    "message can't be deleted": Failure.TOO_OLD,
    "rights to send photos": Failure.NO_PHOTOS,
    "file identifier": Failure.UNKNOWN_FILE,
    "not enough rights": Failure.CHAT_CLOSED,
    "have no rights": Failure.CHAT_CLOSED,
    "chat_write_forbidden": Failure.CHAT_CLOSED,
    "chat_restricted": Failure.CHAT_CLOSED,
    "topic_closed": Failure.CHAT_CLOSED,
    "topic_deleted": Failure.CHAT_CLOSED,
    "message thread not found": Failure.CHAT_CLOSED,
    "chat not found": Failure.CHAT_CLOSED,
}


def classify(error: TelegramError) -> Failure:
    words = error.message.lower()
    if isinstance(error, Forbidden):
        return Failure.DEACTIVATED if "user is deactivated" in words else Failure.CHAT_CLOSED
    if isinstance(error, BadRequest):
        return next(
            (kind for phrase, kind in _PHRASES.items() if phrase in words), Failure.REJECTED
        )
    return Failure.PASSING
