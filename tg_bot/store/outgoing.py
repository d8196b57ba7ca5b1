"""What waits in the outbox, and what is remembered of a message once it is sent."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum

from tg_bot.content import DeferredRender, Keyboard, Screen
from tg_bot.store.formats import ONLY_ADDED_TO, Kind

REMOVAL = "~"  # no slot begins with it, though a lobby's id may begin with - or _
MAX_SPENT_TURNS = 4
# Telegram deletes nothing older than 48 hours, which a slow game would reach in four turns.
CLEARED_AFTER = 6 * 3600
MAX_NOTICES = 50  # a trail must fit one deleteMessages call


class Trace(StrEnum):
    """What a message counts as in its trail."""

    TURN = "turn"
    NOTICE = "notice"


@dataclass(frozen=True, slots=True)
class Trail:
    """The messages that a game has left in a private chat, so that they can be deleted at once."""

    turns: tuple[int, ...] = ()
    notices: tuple[int, ...] = ()
    since: float = 0  # when it was begun or last cleared, on the deadline clock

    @property
    def messages(self) -> list[int]:
        """The oldest first."""
        return sorted(self.turns + self.notices)

    def is_due(self, clock: float) -> bool:
        """Whether it must go before another spent turn joins it."""
        is_ageing = bool(self.turns) and clock - self.since >= CLEARED_AFTER
        return len(self.turns) >= MAX_SPENT_TURNS or is_ageing

    def with_message(self, message: int, trace: Trace, clock: float) -> "Trail":
        others = self.without([message]) if self.messages else Trail(since=clock)
        if trace is Trace.TURN:
            return replace(others, turns=(*others.turns, message))
        return replace(others, notices=(*others.notices, message)[-MAX_NOTICES:])

    def without(self, gone: Collection[int | None]) -> "Trail":
        return Trail(
            tuple(message for message in self.turns if message not in gone),
            tuple(message for message in self.notices if message not in gone),
            self.since,
        )


class Act(StrEnum):
    SHOW = "show"  # edit the slot's message, or send one
    REFRESH = "refresh"  # edit the slot's message, if there is one
    CLOSE = "close"  # as REFRESH, and then forget the slot
    REMOVE = "remove"  # delete the slot's message
    NOTIFY = "notify"  # send a message and forget it
    SET_BUTTONS = "set_buttons"  # replace only the buttons of `message`
    SWEEP = "sweep"  # delete the slot's message and the lobby's whole trail


@dataclass(frozen=True, slots=True)
class Outgoing:
    """While a message waits, a later one for the same chat and slot takes its place."""

    chat: int
    slot: str
    act: Act
    content: Screen | DeferredRender | None = None
    topic: int | None = None
    lobby: str | None = None  # whose business it is if the message cannot be delivered
    message: int | None = None  # the message to act on, when a tap has shown which it is
    repost: bool = False  # send a new message, and delete the slot's old one
    repost_after: float | None = None  # the same, once the old one is this old
    silent: bool = False
    calm: bool = False  # lets other messages go first
    caused_at: float | None = None  # when the update behind it arrived, as Unix time
    first_is_loud: bool = False  # `silent` holds only once the slot has had a message
    trace: Trace | None = None  # its message joins the lobby's trail in that chat
    may_vanish: bool = False  # a turn whose trail is due is deleted with it, not edited
    queued_at: float | None = None  # on the deadline clock
    reply_to: int | None = None  # the only way into a thread that is not a topic
    in_bulk: bool = False  # one of many alike, which takes only what other messages leave
    parting: bool = False  # once the chat's queue is empty, delivery forgets the chat
    messages: tuple[int, ...] = ()  # for a removal of several that no slot knows any more
    if_shown: bool = False  # it is dropped at the commit, unless its slot has or awaits a message
    stays_text: bool = False  # it is worth a picture only in place of an older one
    is_public: bool = False  # of a public table, so it lets every other game go first
    inline_message: str | None = None  # to edit. `chat` then only stands for the chat that it is in

    @property
    def name(self) -> str:
        # A removal has its own place in the queue, so a later message cannot replace it.
        return REMOVAL + self.slot if self.act is Act.REMOVE else self.slot

    @property
    def lane(self) -> str:
        if self.in_bulk or self.is_public:
            return "bulk" if self.in_bulk else "public"
        return "calm" if self.calm else "urgent"

    def for_script(self) -> dict[str, object]:
        fields: dict[str, object] = {
            "chat": str(self.chat),
            "name": self.name,
            "lane": self.lane,
            "parting": self.parting,
            "repost": self.repost,
            "if_shown": self.if_shown,
            "json": OUTGOING.write(self),
        }
        return fields | {"cancels": self.slot} if self.act is Act.REMOVE else fields


def disarm(chat: int, message: int, keyboard: Keyboard = ()) -> Outgoing:
    """Leave a spent message with only these buttons."""
    return Outgoing(
        chat, f"spent:{message}", Act.SET_BUTTONS, Screen("", keyboard), message=message
    )


@dataclass(frozen=True, slots=True)
class Slot:
    """The message that shows one screen. Times are on the deadline clock."""

    message: int | None = None  # 0 if Telegram's answer gave no id
    lost_message: int | None = None  # one that turned out to be deleted
    is_photo: bool = False
    sent_at: float = 0
    first_sent_at: float = 0
    no_photos_until: float = 0
    failures: int = 0  # in a row
    fingerprint: str | None = None  # of its picture
    photo: str | None = None  # that picture's file id
    answered_at: float = 0  # when it last showed something that its reader was waiting for


class Trouble(StrEnum):
    CLOSED = "closed"  # blocked, removed or muted, or the topic is closed
    DEACTIVATED = "deactivated"
    MIGRATED = "migrated"
    REJECTED = "rejected"  # the chat is fine, and this message is not


@dataclass(frozen=True, slots=True)
class Report:
    """What a send found out. It returns to the handlers through the inbox."""

    trouble: Trouble
    outgoing: Outgoing = field(metadata={"alias": "post"})
    at: float
    new_chat: int | None = None


OUTGOING = Kind("post", Outgoing, migrations=ONLY_ADDED_TO)
TRAIL = Kind("trail", Trail)
SLOT = Kind("slot", Slot)
REPORT = Kind("report", Report, migrations=ONLY_ADDED_TO)
