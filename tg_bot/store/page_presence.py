"""Which of a lobby's people have it on screen in the Mini App. It is kept beside the lobby."""

from dataclasses import dataclass, replace

from tg_bot.store.formats import Kind
from tg_bot.store.outgoing import Post

# Pages that are still open come back by themselves, so only what a killed replica left runs out.
KEPT_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class Attendee:
    """Someone whose page is visible. Times are on the deadline clock."""

    person: int
    since: float
    heard_at: float
    stamp: int | None = None  # of the state that their page has yet to confirm
    asked_at: float = 0
    unseen: tuple[Post, ...] = ()  # notices that go to their chat unless it does
    chat_is_behind: bool = False


@dataclass(frozen=True, slots=True)
class Attendance:
    attendees: tuple[Attendee, ...] = ()
    stamps: int = 0  # how many have been given out
    board_at: float = 0  # when the group's board last changed, as far as is known
    board_is_behind: bool = False

    @property
    def people(self) -> frozenset[int]:
        return frozenset(attendee.person for attendee in self.attendees)

    def of(self, person: int | None) -> Attendee | None:
        return next((one for one in self.attendees if one.person == person), None)

    def with_attendee(self, attendee: Attendee) -> "Attendance":
        return replace(self, attendees=(*self.without(attendee.person).attendees, attendee))

    def without(self, person: int) -> "Attendance":
        return replace(self, attendees=tuple(a for a in self.attendees if a.person != person))

    def asking(self, attendee: Attendee, now: float) -> "Attendance":
        """With a new stamp for their page to confirm. It gains no time by having missed one."""
        asked_at = now if attendee.stamp is None else attendee.asked_at
        asked = replace(attendee, stamp=self.stamps + 1, asked_at=asked_at)
        return replace(self, stamps=self.stamps + 1).with_attendee(asked)


NOBODY = Attendance()

ATTENDANCE = Kind("attendance", Attendance, seconds=KEPT_SECONDS)
