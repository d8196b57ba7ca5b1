"""The messages that a game has left in a private chat, kept so that they can be deleted at once."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from tg_bot.store.formats import Kind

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


TRAIL = Kind("trail", Trail)
