"""The people who play by themselves, so that one visitor can try a large group."""

import asyncio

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
