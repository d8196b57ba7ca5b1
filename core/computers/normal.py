"""Normal collects, stops a leader often enough to be a rival, and lets nobody lie low."""

from enum import IntEnum, auto

from core.chance import Luck
from core.game import Move
from core.moves import Effect, ends_the_game
from core.views import View

# A table where everyone always stops the leader hardly ever finishes. So normal starts out
# watching every turn and tires over this many turns, down to watching one turn in five.
TIRES_AFTER = 130
TIRED_VIGILANCE = 0.2


class Aim(IntEnum):
    """What a move is good for, from worst to best."""

    HANDS_OVER_THE_WIN = auto()
    HELPS_A_RIVAL = auto()
    WASTES_A_STOPPER = auto()  # a zombie that could take that item later, when it matters
    SENDS_A_ZOMBIE = auto()
    DRIVES_OFF_A_ZOMBIE = auto()
    COLLECTS = auto()
    SAVES_ITSELF = auto()
    STOPS_A_LEADER = auto()
    WINS = auto()


def choose(view: View, luck: Luck) -> Move:
    vigilance = max(TIRED_VIGILANCE, 1 - view.turns_taken / TIRES_AFTER)
    return luck.pick(best_moves(view, alert=luck.happens(vigilance, "notices")))


def best_moves(view: View, *, alert: bool) -> list[Move]:
    """The moves that appeal most. Only an alert player notices a leader."""
    appeal = {move: _appeal(view, move, alert) for move in view.legal_moves}
    best = max(appeal.values())
    return [move for move in appeal if appeal[move] == best]


def _appeal(view: View, move: Move, alert: bool) -> tuple[Aim, int]:
    """The move's aim, then how good a target it has for that aim."""
    table, effect = view.tables[move.target], view.effect(move)
    assert table is not None
    items, zombies, brink = len(table.items), len(table.zombies), view.rules.goal - 1
    if ends_the_game(view.tables, effect):
        return Aim.WINS if view.tables[view.turn] else Aim.HANDS_OVER_THE_WIN, 0
    if move.target == view.seat:
        if effect is Effect.CANCELS:
            return Aim.SAVES_ITSELF if zombies == brink else Aim.DRIVES_OFF_A_ZOMBIE, 0
        return Aim.COLLECTS, 0
    if not move.card.is_zombie:
        return Aim.HELPS_A_RIVAL, -items
    if alert and effect is not Effect.ADDS and items == brink:
        return Aim.STOPS_A_LEADER, -((move.target - view.turn) % len(view.tables))
    if effect is Effect.CANCELS:
        return Aim.WASTES_A_STOPPER, items
    # An empty table hides a hand full of items, and nothing stands in their way.
    return Aim.SENDS_A_ZOMBIE, -(items + zombies)
