"""A game on fixed terms: which one it is, and whom and what it is played with."""

from dataclasses import dataclass

from core.computers import Level
from core.game import HouseRules

PLAYER = 0  # the person's seat, which starts


@dataclass(frozen=True, slots=True)
class Terms:
    rivals: tuple[Level, ...]  # in the order of play
    quick: bool = False

    @property
    def players(self) -> int:
        return len(self.rivals) + 1

    @property
    def rules(self) -> HouseRules:
        """The helicopter keeps a game short, and leaves no vote that could change its terms."""
        return HouseRules(helicopter=True, quick=self.quick)


@dataclass(frozen=True, slots=True)
class Daily:
    day: int  # since 1970, in UTC
    par: int
    counts: bool  # or else it is practice


@dataclass(frozen=True, slots=True)
class Climb:
    step: int  # from 1


Challenge = Daily | Climb


_EASY, _NORMAL, _HARD = Level.EASY, Level.NORMAL, Level.HARD

LESSON = 1  # the step that teaches the game
# The ladder, by number, which is stored. docs/computers.md has how often each is won.
STEPS = {
    1: Terms((_EASY, _EASY), quick=True),
    2: Terms((_EASY, _EASY)),
    3: Terms((_EASY, _NORMAL)),
    4: Terms((_NORMAL,) * 2, quick=True),
    5: Terms((_EASY, _NORMAL, _NORMAL)),
    6: Terms((_NORMAL,) * 4),
    7: Terms((_NORMAL,) * 4, quick=True),
    8: Terms((_NORMAL,) * 6, quick=True),
    9: Terms((_HARD,) * 3),
    10: Terms((_HARD,) * 5, quick=True),
}
