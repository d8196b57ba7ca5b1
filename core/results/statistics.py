"""One person's games so far, and the achievements that they earn."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from core.events import Victory
from core.lobby import Player, Seat
from core.results.story import Story


class Achievement(StrEnum):
    """The values are stored, so they never change."""

    ESCAPE = "escape"
    LAST_SURVIVOR = "last_survivor"
    AIRLIFT = "airlift"
    COMEBACK = "comeback"
    SPOTLESS = "spotless"
    SPOILER = "spoiler"
    DEFENDER = "defender"
    KINGMAKER = "kingmaker"
    HAT_TRICK = "hat_trick"
    REGULAR = "regular"


@dataclass(frozen=True, slots=True)
class Statistics:
    games: int = 0
    wins: int = 0
    escapes: int = 0
    turned: int = 0
    streak: int = 0
    best_streak: int = 0
    # Everyone they have played with by name is here, so each of two players can find the other.
    zombies_from: dict[int, int] = field(default_factory=dict)
    achievements: tuple[Achievement, ...] = ()
    unfinished: int = 0  # of the games, those that they gave up or that ended on autopilot

    @property
    def nemesis(self) -> int | None:
        worst = max(self.zombies_from, key=self.zombies_from.__getitem__, default=None)
        return worst if worst is not None and self.zombies_from[worst] else None

    def without(self, player: int) -> "Statistics":
        others = {other: sent for other, sent in self.zombies_from.items() if other != player}
        return replace(self, zombies_from=others)


def count_game(
    old: Statistics, story: Story, players: Sequence[Player], seat: int, on_autopilot: bool = False
) -> Statistics:
    """Add a game that somebody won. A seat that ended on autopilot has lost it."""
    outcome = story.last.outcome
    assert outcome
    victory = outcome.victory if outcome.winner == seat and not on_autopilot else None
    streak = old.streak + 1 if victory else 0
    zombies_from, sent = dict(old.zombies_from), story.zombies_sent()
    for other, player in enumerate(players):
        if other != seat and player.id and not player.alias:  # a rival is shown by name
            zombies_from[player.id] = zombies_from.get(player.id, 0) + sent[other, seat]
    new = Statistics(
        games=old.games + 1,
        wins=old.wins + bool(victory),
        escapes=old.escapes + (victory in (Victory.ESCAPED, Victory.HELICOPTER)),
        turned=old.turned + (story.last.tables[seat] is None),
        streak=streak,
        best_streak=max(old.best_streak, streak),
        zombies_from=zombies_from,
        unfinished=old.unfinished + on_autopilot,
    )
    earned = _achievements(new, story, seat, victory, finished=not on_autopilot)
    fresh = [feat for feat in earned if feat not in old.achievements]
    return replace(new, achievements=(*old.achievements, *fresh))


def given_up(seats: Sequence[Seat]) -> list[Player]:
    """Who loses if a game ends with no winner. People who call it off together do not."""
    people = [seat for seat in seats if seat.player.level is None]
    lost = (seat.player for seat in people if seat.is_on_autopilot or len(people) == 1)
    return [player for player in lost if player.is_person]


def count_given_up(old: Statistics) -> Statistics:
    return replace(old, games=old.games + 1, unfinished=old.unfinished + 1, streak=0)


def _achievements(
    new: Statistics, story: Story, seat: int, victory: Victory | None, finished: bool
) -> list[Achievement]:
    """Those that this game earns, by the person's own moves alone."""
    own = story.without_autopilot()
    last_was_made_for_them = (
        story.last.turn == seat and bool(story.chapters) and story.chapters[-1].by_autopilot
    )
    victory = None if last_was_made_for_them else victory
    earned = {
        Achievement.ESCAPE: victory is Victory.ESCAPED,
        Achievement.LAST_SURVIVOR: victory is Victory.LAST_SURVIVOR,
        Achievement.AIRLIFT: victory is Victory.HELICOPTER,
        Achievement.COMEBACK: victory and story.most_zombies(seat) == story.last.rules.goal - 1,
        Achievement.SPOTLESS: victory and story.most_zombies(seat) == 0,
        Achievement.SPOILER: own.escapes_foiled()[seat] >= 2,
        Achievement.DEFENDER: own.zombies_driven_off()[seat] >= 3,
        Achievement.KINGMAKER: story.giver == seat and not last_was_made_for_them,
        Achievement.HAT_TRICK: victory and new.streak >= 3,
        Achievement.REGULAR: finished and new.games - new.unfinished >= 10,
    }
    return [feat for feat, done in earned.items() if done]
