"""Which of a lobby's people have it on screen in the Mini App. It is kept beside the lobby."""

from dataclasses import dataclass, field, replace

from tg_bot.store.formats import ONLY_ADDED_TO, Kind
from tg_bot.store.outgoing import Outgoing

# Pages that are still open come back by themselves, so only what a killed replica left runs out.
KEPT_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class OpenPage:
    """Someone whose page is visible. Times are on the deadline clock."""

    person: int
    since: float
    heard_at: float
    stamp: int | None = None  # of the state that their page has yet to confirm
    asked_at: float = 0
    unseen: tuple[Outgoing, ...] = ()  # notices that go to their chat unless it does
    chat_is_behind: bool = False


@dataclass(frozen=True, slots=True)
class PagePresence:
    pages: tuple[OpenPage, ...] = field(default=(), metadata={"alias": "attendees"})
    stamps: int = 0  # how many have been given out
    board_is_parked: bool = False  # the group's says that they are all here, and skips their moves

    @property
    def people(self) -> frozenset[int]:
        return frozenset(page.person for page in self.pages)

    def of(self, person: int | None) -> OpenPage | None:
        for page in self.pages:
            if page.person == person:
                return page
        return None

    def with_page(self, page: OpenPage, new_stamps: int = 0) -> "PagePresence":
        others = (one for one in self.pages if one.person != page.person)
        return replace(self, pages=(*others, page), stamps=self.stamps + new_stamps)

    def without(self, person: int) -> "PagePresence":
        return replace(self, pages=tuple(a for a in self.pages if a.person != person))

    def asking(self, page: OpenPage, now: float) -> "PagePresence":
        """With a new stamp for their page to confirm. It gains no time by having missed one."""
        asked_at = now if page.stamp is None else page.asked_at
        return self.with_page(replace(page, stamp=self.stamps + 1, asked_at=asked_at), new_stamps=1)

    def trusting(self, page: OpenPage, now: float) -> "PagePresence":
        """As if their page had confirmed a new stamp. Its replica speaks up if it does not."""
        return self.with_page(replace(page, heard_at=now), new_stamps=1)


NOBODY = PagePresence()

PAGE_PRESENCE = Kind("attendance", PagePresence, seconds=KEPT_SECONDS, migrations=ONLY_ADDED_TO)
