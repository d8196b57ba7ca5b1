"""The state of a game, as immutable values. `core.rules` takes one state to the next."""

from dataclasses import dataclass

from core.cards import Card
from core.events import Event, Outcome

MAX_PLAYERS = 7
HAND_SIZE = 4
HELICOPTER_ROUND = 12


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The defaults are the printed rules."""

    helicopter: bool = False
    quick: bool = False
    duel: bool = False

    @property
    def goal(self) -> int:
        """How many items escape, and how many zombies turn a survivor."""
        return 4 if self.quick else 5

    @property
    def min_players(self) -> int:
        return 2 if self.duel else 3

    @property
    def max_players(self) -> int:
        return 2 if self.duel else MAX_PLAYERS


PRINTED_RULES = HouseRules()


@dataclass(frozen=True, slots=True)
class Move:
    card: Card
    target: int


@dataclass(frozen=True, slots=True)
class Table:
    """The open cards in front of a survivor, in the order they came."""

    items: tuple[Card, ...] = ()
    zombies: tuple[Card, ...] = ()

    def __contains__(self, card: object) -> bool:
        return card in self.items or card in self.zombies

    @property
    def standing(self) -> tuple[int, int]:
        """What the helicopter goes by (H1)."""
        return len(self.items), -len(self.zombies)

    def with_card(self, card: Card) -> "Table":
        if card.is_zombie:
            return Table(self.items, (*self.zombies, card))
        return Table((*self.items, card), self.zombies)

    def without(self, card: Card) -> "Table":
        return Table(
            tuple(item for item in self.items if item is not card),
            tuple(zombie for zombie in self.zombies if zombie is not card),
        )


# One for each seat. A zombie player has no table (R9).
Tables = tuple[Table | None, ...]


@dataclass(frozen=True, slots=True)
class Game:
    """Everything about a game, secrets included. Players get a `core.views.View` of it.

    Until there is an outcome, the seat on turn has drawn and has at least one legal move.
    """

    seed: int
    rules: HouseRules
    first: int
    hands: tuple[tuple[Card, ...], ...]
    tables: Tables
    deck: tuple[Card, ...]  # the top card is the last
    turn: int  # the seat to move
    discard: tuple[Card, ...] = ()
    face_down: tuple[Card, ...] = ()  # the part of the discard pile that nobody has seen
    drawn: Card | None = None
    turns_taken: int = 0
    shuffles: int = 0
    helicopter_circling: bool = False
    outcome: Outcome | None = None
    recent: tuple[Event, ...] = ()
    record: str = ""  # every move so far, in `core.notation`

    @property
    def players(self) -> int:
        return len(self.tables)

    @property
    def round(self) -> int:
        return self.turns_taken // self.players + 1
