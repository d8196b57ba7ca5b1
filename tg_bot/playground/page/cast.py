"""The group on the page, and the people in it."""

from dataclasses import dataclass

from ..chats import Chat, Person
from ..stand_in import StandIn

MAX_PEOPLE = 8  # one more than a game seats, so that a full lobby can be tried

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

    @property
    def people(self) -> list[Person]:
        return [self.tg.people[person_id] for person_id in self.group.members]

    @property
    def chats(self) -> list[Chat]:
        return [self.group, *(person.chat for person in self.people)]


def gather_cast(tg: StandIn, language: str) -> Cast:
    """A family that has just added the bot to its group. Nobody has opened the bot yet."""
    page_language = language if language in _FAMILIES else "en"
    title, names = _FAMILIES[page_language]
    group = tg.add_group(title, [tg.add_person(name, language=language) for name in names])
    tg.add_bot(group)
    return Cast(tg, group, page_language)
