"""What happens in a game. Every event is public: none names a card that is still in a hand."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from core.cards import Card


class Victory(StrEnum):
    ESCAPED = "escaped"
    LAST_SURVIVOR = "last_survivor"
    HELICOPTER = "helicopter"


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int
    victory: Victory


@dataclass(frozen=True, slots=True)
class Played:
    """A card went to the target's table, or cancelled its opposite there."""

    seat: int
    card: Card
    target: int
    cancelled: bool = False
    kind: Literal["played"] = "played"


@dataclass(frozen=True, slots=True)
class HandShown:
    """Nothing in the hand could be played, so it was shown and discarded (R7)."""

    seat: int
    cards: tuple[Card, ...]
    kind: Literal["shown"] = "shown"


@dataclass(frozen=True, slots=True)
class Passed:
    """There was no card to play anywhere (X4, X5)."""

    seat: int
    kind: Literal["passed"] = "passed"


@dataclass(frozen=True, slots=True)
class Discarded:
    """A zombie player drew a card that fits no table (R10)."""

    seat: int
    card: Card
    kind: Literal["discarded"] = "discarded"


@dataclass(frozen=True, slots=True)
class Turned:
    """A survivor became a zombie (R9)."""

    seat: int
    kind: Literal["turned"] = "turned"


@dataclass(frozen=True, slots=True)
class HelicopterCircles:
    kind: Literal["circles"] = "circles"


@dataclass(frozen=True, slots=True)
class Won:
    outcome: Outcome
    kind: Literal["won"] = "won"


Event = Annotated[
    Played | HandShown | Passed | Discarded | Turned | HelicopterCircles | Won,
    Field(discriminator="kind"),
]
