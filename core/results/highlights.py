"""The few things about a game that people will talk of."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from core.results.story import Story

MAX_HIGHLIGHTS = 2


class Feat(Enum):
    COMEBACK = auto()  # the winner once had `count` zombies
    GIFT = auto()  # zombie player `other` gave the winner the last item
    FEUD = auto()  # `count` zombies went between the two, some each way
    SPOILER = auto()  # stopped an escape `count` times
    SO_CLOSE = auto()  # ended one item short
    DEFENDER = auto()  # drove off `count` zombies
    MAGNET = auto()  # was sent the most zombies
    UNTOUCHED = auto()  # the winner was sent no zombie


@dataclass(frozen=True, slots=True)
class Highlight:
    feat: Feat
    seat: int
    count: int = 0
    other: int = 0


def highlights(story: Story) -> list[Highlight]:
    """The most telling first. A game in which nothing stood out has none."""
    return list(islice(_candidates(story), MAX_HIGHLIGHTS))


def _candidates(story: Story) -> Iterator[Highlight]:
    outcome, goal = story.last.outcome, story.last.rules.goal
    if outcome is None or not story.chapters:
        return
    own = story.without_autopilot()  # what someone is said to do, they did themselves
    winner, sent, moves = outcome.winner, own.zombies_sent(), story.moves
    if (most := story.most_zombies(winner) or 0) >= goal - 1:
        yield Highlight(Feat.COMEBACK, winner, most)
    if story.giver is not None and not story.chapters[-1].by_autopilot:
        yield Highlight(Feat.GIFT, winner, other=story.giver)
    feuds = [(sent[a, b] + sent[b, a], a, b) for a, b in sent if a < b and sent[b, a]]
    if feuds and (feud := max(feuds))[0] >= 5:
        yield Highlight(Feat.FEUD, feud[1], count=feud[0], other=feud[2])
    yield from _leader(Feat.SPOILER, own.escapes_foiled(), at_least=1)
    for seat, table in enumerate(story.last.tables):
        if seat != winner and table is not None and len(table.items) == goal - 1:
            yield Highlight(Feat.SO_CLOSE, seat)
            break
    yield from _leader(Feat.DEFENDER, own.zombies_driven_off(), at_least=3)
    received = Counter(move.target for move, _ in moves if move.card.is_zombie)
    yield from _leader(Feat.MAGNET, received, at_least=goal + 1)
    if not received[winner]:
        yield Highlight(Feat.UNTOUCHED, winner)


def _leader(feat: Feat, counts: Counter[int], at_least: int) -> Iterator[Highlight]:
    for seat, count in counts.most_common(1):
        if count >= at_least:
            yield Highlight(feat, seat, count)
