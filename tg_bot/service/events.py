"""What the service tells its reactions and listeners. They stage their part in the same commit."""

from dataclasses import dataclass

from core.lobby import Lobby
from core.lobby.changes import LobbyEvent
from tg_bot.store.records import Group


@dataclass(frozen=True, slots=True)
class Saved:
    before: Lobby  # of a new lobby, the same as `after`
    after: Lobby
    events: tuple[LobbyEvent, ...]
    by: int | None
    tapped: int | None  # the turn's message that they chose from
    is_new: bool
    in_app: frozenset[int]  # who had it on a page

    @property
    def is_dealt(self) -> bool:
        return self.after.games > self.before.games

    @property
    def has_ended(self) -> bool:
        return bool(self.after.match and self.after.match.ending)


@dataclass(frozen=True, slots=True)
class GameEnded:
    """Its log is staged by now, and can be added to."""

    lobby: Lobby


@dataclass(frozen=True, slots=True)
class MemberLeft:
    chat: int
    person: int
    has_a_seat: bool


@dataclass(frozen=True, slots=True)
class GroupMigrated:
    old_chat: int
    new_chat: int
    merged: Group  # what was known of the new chat already


@dataclass(frozen=True, slots=True)
class Forgotten:
    person: int


@dataclass(frozen=True, slots=True)
class ForgottenInGroup:
    chat: int
    person: int


ServiceEvent = GameEnded | MemberLeft | GroupMigrated | Forgotten | ForgottenInGroup
