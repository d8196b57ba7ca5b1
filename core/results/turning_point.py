"""The one move of a player's that the hard computer would most have changed."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import islice

from core import notation
from core.computers import hard
from core.game import Game, Move
from core.results.story import story_of
from core.rules import replay
from core.views import View, view

STANDS_OUT = 8  # a gap between two of hard's ratings. docs/computers.md says what it is worth


@dataclass(frozen=True, slots=True)
class TurningPoint:
    step: int  # of the game's replay, at which its player had yet to move
    played: Move
    advised: Move

    def view_in(self, game: Game) -> View:
        """As its player saw it."""
        then, _ = next(islice(replay(game), self.step, None))
        return view(then, then.turn)


def turning_point(game: Game, seat: int, played_for: tuple[int, ...] = ()) -> TurningPoint | None:
    """`played_for` holds the numbers of the turns that autopilot took."""
    if not story_of(game, played_for).chapters:
        return None
    gaps = dict(_disagreements(game, seat, set(played_for)))
    widest = max(gaps, key=gaps.__getitem__, default=None)
    return widest if widest and gaps[widest] >= STANDS_OUT else None


def _disagreements(
    game: Game, seat: int, played_for: Container[int]
) -> Iterator[tuple[TurningPoint, float]]:
    """Hard gets the view that the player had, so hindsight plays no part."""
    steps = zip(replay(game), notation.read(game.record), strict=False)
    for step, ((then, _), played) in enumerate(steps):
        is_own = then.turn == seat and then.turns_taken not in played_for
        if played and is_own and then.tables[seat] is not None:
            ratings = hard.rate(view(then, seat))
            advised = max(ratings, key=ratings.__getitem__)
            if ratings[advised] > ratings[played]:
                yield TurningPoint(step, played, advised), ratings[advised] - ratings[played]
