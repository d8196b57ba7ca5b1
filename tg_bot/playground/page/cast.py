"""The group on the page, and the people in it."""

from dataclasses import dataclass

from ..chats import Chat, Person
from ..stand_in import StandIn
from .crowd import Crowd

MAX_PEOPLE = 8  # besides the crowd: one more than a game seats, so that a line can be tried

_FAMILIES = {
    "en": ("Family", ("Mum", "Dad", "Kid")),
    "ru": ("Семья", ("Мама", "Папа", "Дочка")),
}


@dataclass(frozen=True, slots=True)
class Cast:
    tg: StandIn
    group: Chat
    language: str
    """The language of the page's own words."""
    crowd: Crowd

    @property
    def people(self) -> list[Person]:
        """The visitor's own, whose chats are always on the page."""
        everyone = (self.tg.people[person_id] for person_id in self.group.members)
        return [person for person in everyone if person not in self.crowd.members]


def gather_cast(tg: StandIn, language: str, crowd_pause: float) -> Cast:
    """A family that has just added the bot to its group. Nobody has opened the bot yet."""
    page_language = language if language in _FAMILIES else "en"
    title, names = _FAMILIES[page_language]
    group = tg.add_group(title, [tg.add_person(name, language=language) for name in names])
    tg.add_bot(group)
    return Cast(tg, group, page_language, Crowd(tg, group, page_language, crowd_pause))
