"""What a careful player works out from a view: the cards still out, and who is short of items."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import IntEnum

from core.cards import COPIES, Card
from core.events import HandShown, Played
from core.views import View


class Supply(IntEnum):
    """What a rival's recent moves say about the items in their hand."""

    UNKNOWN = 0  # they have only collected
    DOUBTFUL = 1  # they stopped a leader, which they may have preferred to collecting
    DRY = 2  # they made a move that nobody makes with an item to collect


class Knowledge:
    def __init__(self, view: View) -> None:
        self.view = view
        self.unseen = _count_unseen(view)
        self.supply: defaultdict[int, Supply] = defaultdict(lambda: Supply.UNKNOWN)
        # Items that were no use to a seat when it last failed to collect, and may be now:
        # even a dry hand can hold these.
        self.reopened: defaultdict[int, set[Card]] = defaultdict(set)
        self.stops_seen = 0  # how often the others have lately stopped a leader
        total = sum(self.unseen.values()) or 1
        self._chance = {card: copies / total for card, copies in self.unseen.items()}
        self._read_recent_moves()

    def chance_of(self, cards: Iterable[Card]) -> float:
        """How likely a card that we have not seen is to be one of these."""
        # Sorted, because the order of a set differs between runs, and rounding follows the order.
        return sum(map(self._chance.__getitem__, sorted(cards)))

    def _read_recent_moves(self) -> None:
        """Go back through them, undoing each to learn how many items its target had."""
        view = self.view
        items = Counter({seat: len(table.items) for seat, table in enumerate(view.tables) if table})
        new_hands = set()
        for event in reversed(view.recent):
            if isinstance(event, HandShown):
                new_hands.add(event.seat)
            if not isinstance(event, Played):
                continue
            card, target = event.card, event.target
            if not card.is_zombie and not event.cancelled:
                items[target] -= 1
                continue
            stop = False
            if event.cancelled:
                assert card.opposite
                items[target] += card.is_zombie
                stop = card.is_zombie and items[target] == view.rules.goal - 1
                if self.supply[target] is Supply.UNKNOWN and target not in new_hands:
                    self.reopened[target].add(card.opposite if card.is_zombie else card)
            self.stops_seen += stop and event.seat != view.seat
            if event.seat not in new_hands:
                shows = Supply.DOUBTFUL if stop else Supply.DRY
                self.supply[event.seat] = max(self.supply[event.seat], shows)


def _count_unseen(view: View) -> dict[Card, int]:
    """The copies in the deck or in other hands. A hand shown under R7 is in the discard pile."""
    copies = dict.fromkeys(Card, COPIES)
    on_tables = [table.items + table.zombies for table in view.tables if table]
    for place in (view.hand, view.discard, *on_tables):
        for card in place:
            copies[card] -= 1
    return copies
