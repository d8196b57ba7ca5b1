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
        return HouseRules(helicopter=True, quick=self.quick, duel=self.players == 2)


@dataclass(frozen=True, slots=True)
class Daily:
    day: int  # since 1970, in UTC
    par: int
    counts: bool  # or else it is practice


@dataclass(frozen=True, slots=True)
class Climb:
    step: int  # from 1


Challenge = Daily | Climb
