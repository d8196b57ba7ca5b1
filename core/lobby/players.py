"""Who can play."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.computers import Level


@dataclass(frozen=True, slots=True)
class Alias:
    """Such as "Fox 27". Each language has its own word for the animal."""

    animal: int
    number: int


@dataclass(frozen=True, slots=True)
class Player:
    """A person, or a computer: those have a level and the ids -1, -2 and so on."""

    id: int
    name: str = ""
    username: str | None = None
    language: str = "en"
    novice: bool = False
    level: Level | None = None
    has_chat: bool = True  # or else they have only the Mini App, and nothing is sent to them
    alias: Alias | None = None  # at a public table, where they have no name and no username

    @property
    def is_person(self) -> bool:
        return self.id > 0

    def known_as(self, alias: Alias) -> "Player":
        return replace(self, name="", username=None, alias=alias)


FORGOTTEN = Player(0)


def find(players: Iterable[Player], player_id: int) -> Player | None:
    for player in players:
        if player.id == player_id:
            return player
    return None


def ids_of(players: Iterable[Player]) -> tuple[int, ...]:
    return tuple(player.id for player in players)
