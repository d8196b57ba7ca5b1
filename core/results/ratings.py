"""A group's ratings. They compare people, so computers neither have nor move them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from openskill.models import PlackettLuce

from core.lobby import Player

_MODEL = PlackettLuce()


@dataclass(frozen=True, slots=True)
class Standing:
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    wins: int = 0
    cups: int = 0

    @property
    def rating(self) -> int:
        """The skill on a scale where a newcomer has 1000."""
        return round(1000 * self.mu / _MODEL.mu)


@dataclass(frozen=True, slots=True)
class RatingChange:
    """What one game did to the rating of the person in a seat."""

    seat: int
    before: int
    after: int


def rate(
    standings: Mapping[int, Standing],
    players: Sequence[Player],
    winner: Player,
    by_autopilot: bool = False,
) -> dict[int, Standing]:
    """The winner beats everyone else, and they tie. Autopilot's win is a computer's."""
    people = [player.id for player in players if player.is_person]
    if len(people) < 2:
        return dict(standings)
    old = [standings.get(person, Standing()) for person in people]
    teams = [[_MODEL.rating(standing.mu, standing.sigma)] for standing in old]
    victor = winner.id if winner.is_person and not by_autopilot else None
    if victor:
        teams = _MODEL.rate(teams, ranks=[float(person != victor) for person in people])
    return dict(standings) | {
        person: replace(
            was, mu=new.mu, sigma=new.sigma, games=was.games + 1, wins=was.wins + (person == victor)
        )
        for person, was, (new,) in zip(people, old, teams, strict=True)
    }


def with_cup(standings: Mapping[int, Standing], champion: Player | None) -> dict[int, Standing]:
    if not champion:
        return dict(standings)
    old = standings.get(champion.id, Standing())
    return dict(standings) | {champion.id: replace(old, cups=old.cups + 1)}


def rating_changes(
    old: Mapping[int, Standing], new: Mapping[int, Standing], players: Sequence[Player]
) -> tuple[RatingChange, ...]:
    """Of those for whom the game counted."""
    return tuple(
        RatingChange(seat, old.get(player.id, Standing()).rating, new[player.id].rating)
        for seat, player in enumerate(players)
        if new.get(player.id) != old.get(player.id)
    )


def ranking(standings: Mapping[int, Standing]) -> list[tuple[int, Standing]]:
    return sorted(standings.items(), key=lambda row: (-row[1].rating, -row[1].wins))
