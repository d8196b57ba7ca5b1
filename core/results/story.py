"""A game from its deal on, as a spectator saw it."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from core.errors import IllegalMove
from core.events import Event, Played, Victory
from core.game import Game, Table, Tables
from core.rules import replay
from core.views import View, view


@dataclass(frozen=True, slots=True)
class Chapter:
    """One move and all that followed from it."""

    round: int
    before: Tables
    events: tuple[Event, ...]
    by_autopilot: bool = False  # the move was made for a person


@dataclass(frozen=True, slots=True)
class Story:
    chapters: tuple[Chapter, ...]
    last: View

    @property
    def moves(self) -> list[tuple[Played, Table]]:
        """Each card played, with the table that it met."""
        return [
            (event, table)
            for chapter in self.chapters
            for event in chapter.events
            if isinstance(event, Played) and (table := chapter.before[event.target]) is not None
        ]

    @property
    def giver(self) -> int | None:
        """The zombie player who handed the winner the last item, if one did."""
        move, outcome = self.last.last_move, self.last.outcome
        escaped = outcome is not None and outcome.victory is Victory.ESCAPED
        return move.seat if escaped and move and move.seat != move.target else None

    def without_autopilot(self) -> "Story":
        """Only the moves that players made themselves."""
        return replace(self, chapters=tuple(c for c in self.chapters if not c.by_autopilot))

    def zombies_sent(self) -> Counter[tuple[int, int]]:
        """By the seats of sender and receiver."""
        return Counter((move.seat, move.target) for move, _ in self.moves if move.card.is_zombie)

    def most_zombies(self, seat: int) -> int | None:
        tables = (chapter.before[seat] for chapter in self.chapters)
        return max((len(table.zombies) for table in tables if table is not None), default=None)

    def escapes_foiled(self) -> Counter[int]:
        """By seat: the times it took an item from someone who was one item from escaping."""
        brink = self.last.rules.goal - 1
        return Counter(
            move.seat
            for move, table in self.moves
            if move.card.is_zombie and move.cancelled and len(table.items) == brink
        )

    def zombies_driven_off(self) -> Counter[int]:
        return Counter(
            move.seat
            for move, _ in self.moves
            if move.cancelled and not move.card.is_zombie and move.target == move.seat
        )


def is_won_on_zombies(game: View) -> bool:
    """Whether the helicopter chose among survivors with equally many items."""
    if not (game.outcome and game.outcome.victory is Victory.HELICOPTER):
        return False
    items = [len(table.items) for table in game.tables if table is not None]
    return items.count(max(items)) > 1


@lru_cache(maxsize=32)  # it plays the whole game again, and each screen of an ending needs it
def story_of(game: Game, played_for: tuple[int, ...] = ()) -> Story:
    """`played_for` holds the numbers of the turns that autopilot took.

    A game dealt under a rule that has since been corrected may not replay, and has no chapters.
    """
    chapters, by_autopilot = [], set(played_for)
    previous = None
    with suppress(IllegalMove):
        for state, events in replay(game):
            before = previous or state
            is_automatic = previous is not None and before.turns_taken in by_autopilot
            chapters.append(Chapter(before.round, before.tables, events, is_automatic))
            previous = state
    return Story(tuple(chapters) if previous == game else (), view(game))
