"""A survivor's choice, described by the signs that a good player looks for.

A sign is a small count. The network tells its values from 0 to `TOP` apart, and takes any other
for the nearest of them. Change a sign, and the network must be trained again.
"""

from collections.abc import Iterable
from typing import NamedTuple

from core.cards import ITEMS, Card
from core.computers.knowledge import habits, stops_seen, unseen
from core.game import HELICOPTER_ROUND, Move, Table
from core.moves import Effect
from core.views import View

TOP = 5

_ITEMS = frozenset(ITEMS)
_OPPOSITE = {card: card.opposite for card in Card if card.opposite}


class Position(NamedTuple):
    """What all the moves of a turn have in common."""

    need: int  # items still to collect
    lives: int  # zombies that would turn me
    missing: int  # items that I need and do not hold
    cures: int  # held items that would drive off a zombie
    zombies_held: int
    draws: int  # how likely a draw is to help
    risk: int  # how likely an unseen card is to take one of my items
    rivals: int
    zombie_players: int
    quick: int
    age: int
    helicopter: int  # how near it is
    lead: int  # in items over the best rival, where 3 is level
    on_top: int  # the helicopter would take me
    least_need: int  # of any rival
    second_need: int
    next_need: int  # of the rival who moves next
    least_lives: int
    collecting: int  # the share of items in the rivals' recent moves
    spoiling: int  # the share of their zombies that took an item
    hits_taken: int
    stoppers: int  # held zombies that would take an item from a leader
    least_need_of_collectors: int  # the rivals whose last move was an item
    collectors: int  # their share
    leaders_drought: int  # the turns since a leader last played an item
    stops_seen: int
    zombies_seen: int


class CardSigns(NamedTuple):
    is_zombie: int
    is_cockroaches: int
    copies_held: int
    holds_opposite: int
    copies_out: int
    opposites_out: int
    is_on_my_table: int
    takes_from: int  # rivals whose item it would take
    takes_at_need: int  # the least need among them
    blocks: int  # rivals who would have to drive it off


class TargetSigns(NamedTuple):
    """All zero for my own table."""

    its_need: int = 0
    its_lives: int = 0
    behind_leader: int = 0
    moves_after: int = 0  # rivals who move before it
    moves_before: int = 0
    its_draws: int = 0
    its_risk: int = 0
    my_stoppers: int = 0
    its_items: int = 0  # and the rest of `Habits`
    its_zombies: int = 0
    its_spoils: int = 0
    its_hits_on_me: int = 0
    its_items_in_a_row: int = 0
    its_zombies_in_a_row: int = 0


class EffectSigns(NamedTuple):
    collects: int
    drives_off: int
    burdens: int
    takes_item: int
    turns: int
    stops: int


MoveSigns = tuple[CardSigns, TargetSigns, EffectSigns]
NAMES = Position._fields + CardSigns._fields + TargetSigns._fields + EffectSigns._fields


def read(view: View, moves: Iterable[Move]) -> tuple[Position, list[MoveSigns]]:
    """For the survivor on turn."""
    reader = _Reader(view)
    cards = {card: reader.card(card) for card in reader.hand}
    targets = {seat: reader.target(seat) for seat in reader.rivals} | {view.turn: TargetSigns()}
    of_moves = [(cards[move.card], targets[move.target], reader.effect(move)) for move in moves]
    return reader.position(), of_moves


class _Reader:
    def __init__(self, view: View) -> None:
        players, mine = len(view.tables), view.tables[view.turn]
        assert mine is not None
        self.view, self.mine, self.goal, self.hand = view, mine, view.rules.goal, set(view.hand)
        seats = ((view.turn + step) % players for step in range(1, players))
        self.rivals = {seat: table for seat in seats if (table := view.tables[seat]) is not None}
        self.needs = {seat: self.goal - len(table.items) for seat, table in self.rivals.items()}
        self.least_need = min(self.needs.values())
        self.threats = {seat: _opposites(table.items) for seat, table in self.rivals.items()}
        self.habits, self.unseen = habits(view), unseen(view)
        self.all_unseen = sum(self.unseen.values()) or 1

    def position(self) -> Position:
        view, hand, mine, rivals = self.view, self.hand, self.mine, self.rivals.values()
        need, needs = self.goal - len(mine.items), sorted(self.needs.values())
        theirs = [self.habits[seat] for seat in self.rivals]
        items, zombies = sum(its.items for its in theirs), sum(its.zombies for its in theirs)
        leaders = [seat for seat in self.rivals if self.needs[seat] == self.least_need]
        collectors = [self.needs[seat] for seat in self.rivals if self.habits[seat].items_in_a_row]
        return Position(
            need=need,
            lives=self.goal - len(mine.zombies),
            missing=need - len(hand & wanted(mine)),
            cures=len(hand & _opposites(mine.zombies)),
            zombies_held=sum(card not in _ITEMS for card in view.hand),
            draws=self._outs(wanted(mine) - hand),
            risk=self._outs(_opposites(mine.items), among=20),
            rivals=len(rivals) - 1,
            zombie_players=len(view.tables) - len(rivals) - 1,
            quick=view.rules.quick,
            age=view.round // 2,
            helicopter=_nearness_of_helicopter(view),
            lead=3 + self.least_need - need,
            on_top=all(mine.standing > table.standing for table in rivals),
            least_need=self.least_need,
            second_need=needs[1] if needs[1:] else TOP,
            next_need=next(iter(self.needs.values())),
            least_lives=self.goal - max(len(table.zombies) for table in rivals),
            collecting=(6 * items + 3) // (items + zombies + 1),
            spoiling=(6 * sum(its.spoils for its in theirs) + 2) // (zombies + 1),
            hits_taken=sum(its.at_me for its in theirs),
            stoppers=sum(len(hand & self.threats[seat]) for seat in leaders),
            least_need_of_collectors=min(collectors, default=TOP),
            collectors=TOP * len(collectors) // len(rivals),
            leaders_drought=min(self.habits[seat].zombies_in_a_row for seat in leaders),
            stops_seen=stops_seen(view),
            zombies_seen=zombies,
        )

    def card(self, card: Card) -> CardSigns:
        opposite = _OPPOSITE.get(card)
        victims = [self.needs[seat] for seat in self.rivals if card in self.threats[seat]]
        return CardSigns(
            is_zombie=card not in _ITEMS,
            is_cockroaches=opposite is None,
            copies_held=self.view.hand.count(card) - 1,
            holds_opposite=opposite in self.hand,
            copies_out=self.unseen[card],
            opposites_out=self.unseen[opposite] if opposite else 0,
            is_on_my_table=opposite in self.mine,
            takes_from=len(victims),
            takes_at_need=min(victims, default=TOP),
            blocks=sum(opposite in table.zombies for table in self.rivals.values()),
        )

    def target(self, seat: int) -> TargetSigns:
        table, its, place = self.rivals[seat], self.habits[seat], list(self.rivals).index(seat)
        return TargetSigns(
            its_need=self.needs[seat],
            its_lives=self.goal - len(table.zombies),
            behind_leader=self.needs[seat] - self.least_need,
            moves_after=place,
            moves_before=len(self.rivals) - 1 - place,
            its_draws=self._outs(wanted(table), among=10),
            its_risk=self._outs(self.threats[seat], among=20),
            my_stoppers=len(self.hand & self.threats[seat]),
            its_items=its.items,
            its_zombies=its.zombies,
            its_spoils=its.spoils,
            its_hits_on_me=its.at_me,
            its_items_in_a_row=its.items_in_a_row,
            its_zombies_in_a_row=its.zombies_in_a_row,
        )

    def effect(self, move: Move) -> EffectSigns:
        effect, is_mine = self.view.effect(move), move.target == self.view.turn
        adds, cancels = effect is Effect.ADDS, effect is Effect.CANCELS
        return EffectSigns(
            collects=is_mine and not cancels,
            drives_off=is_mine and cancels,
            burdens=adds and not is_mine,
            takes_item=cancels and not is_mine,
            turns=effect is Effect.TURNS,
            stops=not is_mine and not adds and self.needs[move.target] == 1,
        )

    def _outs(self, cards: Iterable[Card], among: int = 12) -> int:
        """How many of these to expect among so many unseen cards."""
        return among * sum(map(self.unseen.__getitem__, cards)) // self.all_unseen


def wanted(table: Table) -> frozenset[Card]:
    """The items that would add to this table."""
    return _ITEMS.difference(table.items, _opposites(table.zombies))


def _opposites(cards: Iterable[Card]) -> set[Card]:
    return {_OPPOSITE[card] for card in cards if card in _OPPOSITE}


def _nearness_of_helicopter(view: View) -> int:
    if view.helicopter_circling:
        return TOP
    return max(1, TOP - 1 - (HELICOPTER_ROUND - view.round) // 2) if view.rules.helicopter else 0
