"""How far a game's board in the group is behind its moves."""

from bisect import bisect_right
from dataclasses import dataclass, field


@dataclass(slots=True)
class Timeline:
    """A board is drawn before its upload, so it may lack a move made before it arrived.

    It tells how far it goes by whose turn it names. Nobody's is the end.
    """

    changes: list[float] = field(default_factory=list)  # when the deal and each move were tapped
    movers: list[str] = field(default_factory=list)  # whose turn each change has made it
    boards: list[tuple[float, str | None]] = field(default_factory=list)  # when, and whose turn

    def lags(self) -> list[float]:
        """For each board with news, the time since the oldest change that none had shown."""
        turns, lags, shown = [*self.movers, None], [], 0
        for at, named in self.boards:
            made = bisect_right(self.changes, at)
            shows = max(number + 1 for number in range(made) if turns[number] == named)
            if shows > shown:
                lags.append(at - self.changes[shown])
                shown = shows
        assert shown == len(self.changes), "the last board does not show the end"
        return lags
