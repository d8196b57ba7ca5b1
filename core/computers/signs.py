"""A position, described by the signs that a good player looks for.

A sign is a name and the numbers that pick one of its cases: `("plan", 3, 2)` is "I need three
more items and hold two of them". It comes with a size, scaled to be near 1 so that all signs
train at a like pace. Change a sign, and `core.computers.weights` must be fitted again.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from core.cards import ITEMS, Card
from core.computers.knowledge import Knowledge, Supply
from core.game import Move, Table
from core.moves import Effect

Sign = tuple[str, *tuple[int, ...]]
Signs = list[tuple[Sign, float]]

_ITEMS = frozenset(ITEMS)
_OPPOSITE = {card: card.opposite for card in Card if card.opposite}


def after(move: Move, known: Knowledge) -> Signs:
    """The position once the survivor on turn has made a move that does not end the game."""
    view = known.view
    players = len(view.tables)
    seats = [(view.turn + step) % players for step in range(players)]
    tables = {seat: table for seat in seats if (table := view.tables[seat]) is not None}
    reopened = {seat: known.reopened[seat] for seat in tables}
    effect = view.effect(move)
    if effect is Effect.TURNS:
        del tables[move.target]
    elif effect is Effect.CANCELS:
        tables[move.target] = tables[move.target].without(_OPPOSITE[move.card])
        reopened[move.target] = reopened[move.target] | {_OPPOSITE[move.card]}
    else:
        tables[move.target] = tables[move.target].with_card(move.card)
    hand = list(view.hand)
    hand.remove(move.card)
    mine = tables.pop(view.turn)
    position = _Position(known, frozenset(hand), mine, tables, reopened)
    signs = [*position.of_the_game(), *position.of_myself(), *position.of_rivals()]
    return [(sign, size) for sign, size in signs if size]


@dataclass(frozen=True, slots=True)
class _Position:
    known: Knowledge
    hand: frozenset[Card]
    mine: Table
    rivals: dict[int, Table]  # in the order that they will move
    reopened: dict[int, set[Card]]

    def of_the_game(self) -> Iterator[tuple[Sign, float]]:
        view, survivors = self.known.view, len(self.rivals) + 1
        yield ("base",), 1
        yield ("survivors", survivors), 1
        yield ("zombie_players",), (len(view.tables) - survivors) / 2
        yield ("round", min(view.round // 4, 4)), 1
        yield ("stops_seen", min(self.known.stops_seen, 3)), 1
        if view.helicopter_circling:
            mine, best = self.mine.standing, max(table.standing for table in self.rivals.values())
            gap = min(abs(mine[0] - best[0]), 2)
            yield ("helicopter", gap, (mine > best) + (mine >= best)), 1

    def of_myself(self) -> Iterator[tuple[Sign, float]]:
        hand, table, goal = self.hand, self.mine, self.known.view.rules.goal
        need, wanted = goal - len(table.items), _wanted(table)
        ready = hand & wanted
        missing = max(0, need - len(ready))
        yield ("need", need), 1
        yield ("plan", need, len(ready)), 1
        yield ("missing", missing), 1
        yield ("lives", goal - len(table.zombies)), 1
        yield ("draws", min(missing, 2)), self._outs(wanted - hand) - 2
        yield ("risk", min(need, 3)), self._outs(_opposites(table.items))
        yield ("blockable",), self._outs(_opposites(ready))
        yield ("spares",), len(hand.intersection(table.items))
        yield ("cures",), len(hand & _opposites(table.zombies))
        yield ("zombies_held",), len(hand - _ITEMS) / 2

    def of_rivals(self) -> Iterator[tuple[Sign, float]]:
        view, last = self.known.view, len(self.rivals) - 1
        zombies = self.hand - _ITEMS
        blocked_by_me = _opposites(zombies)
        for place, (seat, table) in enumerate(self.rivals.items()):
            need, lives = view.rules.goal - len(table.items), view.rules.goal - len(table.zombies)
            near, supply = min(need, 4), self.known.supply[seat]
            short = int(supply is not Supply.UNKNOWN)
            wanted, threats = _wanted(table), _opposites(table.items)
            yield ("rival", near, int(supply), min(len(zombies & threats), 2)), 1
            yield ("rival_need", need), 1
            yield ("rival_lives", near, lives), 1
            yield ("rival_waits", near, short), (2 * place - last) / max(1, last)
            yield ("rival_draws", near, short), self._outs(wanted) - 2.5
            yield ("rival_risk", near), self._outs(threats)
            yield ("rival_reopened", near, short), 2 * self._outs(wanted & self.reopened[seat])
            yield ("rival_blockable", near), self._outs(wanted & blocked_by_me)
            if not short:  # the longer they have collected, the less they have left
                yield ("rival_age", near), min(view.round, 8) / 2 - 2
            if lives == 1 and zombies.difference(threats, table.zombies):
                yield ("rival_cornered",), 1

    def _outs(self, cards: Iterable[Card]) -> float:
        """How many of these to expect among eight unseen cards."""
        return 8 * self.known.chance_of(cards)


def _opposites(cards: Iterable[Card]) -> set[Card]:
    return {_OPPOSITE[card] for card in cards if card in _OPPOSITE}


def _wanted(table: Table) -> frozenset[Card]:
    """The items that would add to this table."""
    return _ITEMS.difference(table.items, _opposites(table.zombies))
