"""The people on the page: the visitor's own, and a crowd that plays by itself."""

import asyncio
from dataclasses import dataclass

from ..chats import Chat, Person
from ..stand_in import StandIn
from .self_player import SelfPlayer

MAX_CROWD = 50  # more than a lobby and its line hold, so that a full line can be tried
PAUSE_SECONDS = 0.7

_NAMES = {
    "en": """
        Alice Ben Chloe Diego Emma Felix Grace Hugo Iris Jack Kira Leo Maya Noah Olive Pablo Quinn
        Rosa Sam Tara Umar Vera Will Xena Yusuf Zoe Arjun Bella Carl Dina Eric Freya Gus Hana Ivan
        Jade Kofi Lucy Max Nina Oscar Priya Ravi Sofia Tom Una Victor Wendy Yara Zack
    """,
    "ru": """
        Аня Боря Вера Гоша Даша Егор Женя Зоя Илья Катя Лёва Маша Никита Оля Петя Рита Саша Таня
        Ульяна Федя Элла Юра Яна Артём Белла Вадим Галя Дима Ева Захар Ира Костя Лиза Миша Надя
        Олег Полина Рома Соня Тимур Фаина Эдик Юля Яша Алиса Витя Глеб Дина Лена Марк
    """,
}
MAX_PEOPLE = 8  # besides the crowd: one more than a game seats, so that a line can be tried

_FAMILIES = {
    "en": ("Family", "No bot", ("Mum", "Dad", "Kid")),
    "ru": ("Семья", "Без бота", ("Мама", "Папа", "Дочка")),
}


class Crowd:
    def __init__(self, tg: StandIn, group: Chat, language: str, pause: float) -> None:
        """`pause` is the seconds that each takes over a tap."""
        self._tg, self._group, self._pause = tg, group, pause
        self._names = _NAMES[language].split()
        self.members: list[Person] = []
        self._lives: dict[Person, asyncio.Task[None]] = {}

    def grow(self, count: int, language: str | None) -> None:
        for name in self._names[len(self.members) :][:count]:
            person = self._tg.add_person(name, language=language)
            self.members.append(person)
            self._tg.join(person, self._group)
            self.play_for(person)

    def plays_for(self, person: Person) -> bool:
        return person in self._lives

    def play_for(self, person: Person) -> None:
        if person not in self._lives:
            player = SelfPlayer(self._tg, person, self._group, self._pause)
            self._lives[person] = asyncio.create_task(player.live())
            self._tg.changed()

    def hand_back(self, person: Person) -> None:
        if life := self._lives.pop(person, None):
            life.cancel()
            self._tg.changed()

    async def disperse(self) -> None:
        lives = list(self._lives.values())
        for person in list(self._lives):
            self.hand_back(person)
        if lives:
            await asyncio.wait(lives)


@dataclass(frozen=True, slots=True)
class Cast:
    tg: StandIn
    group: Chat
    elsewhere: Chat
    """A chat of theirs that the bot is not in."""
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
    title, other_title, names = _FAMILIES[page_language]
    group = tg.add_group(title, [tg.add_person(name, language=language) for name in names])
    tg.add_bot(group)
    elsewhere, crowd = tg.add_group(other_title, []), Crowd(tg, group, page_language, crowd_pause)
    return Cast(tg, group, elsewhere, page_language, crowd)
