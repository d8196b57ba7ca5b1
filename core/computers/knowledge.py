"""What a careful player works out from a view: the cards still out, and how the others play."""

from collections import Counter
from dataclasses import dataclass

from core.cards import COPIES, Card
from core.events import Played
from core.views import View

_KINDS = tuple(Card)


@dataclass(slots=True)
class Habits:
    """A seat's recent moves, counted."""

    items: int = 0  # played on its own table
    zombies: int = 0  # sent to others
    spoils: int = 0  # of those, the ones that took an item
    at_me: int = 0  # of those, the ones that came to the viewer
    items_in_a_row: int = 0
    zombies_in_a_row: int = 0


def habits(view: View) -> list[Habits]:
    """For each seat. Only what it played tells anything of it, so a person is read like any."""
    seen = [Habits() for _ in view.tables]
    for event in view.recent:
        if not isinstance(event, Played):
            continue
        its = seen[event.seat]
        if event.card.is_zombie:
            its.zombies += 1
            its.spoils += event.cancelled
            its.at_me += event.target == view.seat
            its.items_in_a_row, its.zombies_in_a_row = 0, its.zombies_in_a_row + 1
        else:
            its.items += 1
            its.items_in_a_row, its.zombies_in_a_row = its.items_in_a_row + 1, 0
    return seen


def stops_seen(view: View) -> int:
    """How often the others have lately taken an item from someone who was one from escaping."""
    items = [len(table.items) if table else 0 for table in view.tables]
    stops = 0
    for event in reversed(view.recent):  # each is undone, to learn what its target had
        if not isinstance(event, Played):
            continue
        if event.card.is_zombie and event.cancelled:
            items[event.target] += 1
            stops += items[event.target] == view.rules.goal - 1 and event.seat != view.seat
        elif not (event.card.is_zombie or event.cancelled):
            items[event.target] -= 1
    return stops


def unseen(view: View) -> dict[Card, int]:
    """The copies in the deck or in other hands. A hand shown under R7 is in the discard pile."""
    on_tables = [card for table in view.tables if table for card in table.items + table.zombies]
    seen = Counter((*view.hand, *view.discard, *on_tables))
    return {card: COPIES - seen.get(card, 0) for card in _KINDS}
