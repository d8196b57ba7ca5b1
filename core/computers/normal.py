"""Normal collects, and stops a leader often enough to be a rival, but not so that games drag."""

from enum import IntEnum, auto

from core.chance import Luck
from core.game import Move
from core.moves import Effect
from core.views import View

# A table where everyone always stops the leader hardly ever finishes. So normal starts out
# watching every turn and tires over this many turns, down to watching one turn in five.
TIRES_AFTER = 130
TIRED_VIGILANCE = 0.2


class Aim(IntEnum):
    """What a move is good for, from worst to best."""

    LETS_A_RIVAL_ESCAPE = auto()
    HELPS_A_RIVAL = auto()
    WASTES_A_ZOMBIE = auto()
    SENDS_A_ZOMBIE = auto()
    DRIVES_OFF_A_ZOMBIE = auto()
    TAKES_AN_ITEM = auto()
    TURNS_A_RIVAL = auto()
    COLLECTS = auto()
    SAVES_ITSELF = auto()
    STOPS_A_LEADER = auto()
    WINS = auto()


def choose(view: View, luck: Luck) -> Move:
    vigilance = max(TIRED_VIGILANCE, 1 - view.turns_taken / TIRES_AFTER)
    return luck.pick(best_moves(view, alert=luck.happens(vigilance, "notices")))


def best_moves(view: View, *, alert: bool) -> list[Move]:
    """The moves that appeal most. Only an alert player goes for other people's items."""
    appeal = {move: _appeal(view, move, alert) for move in view.legal_moves}
    best = max(appeal.values())
    return [move for move in appeal if appeal[move] == best]


def wins(view: View, move: Move) -> bool:
    """Whether a survivor ends the game in their own favour with this move (R8, X2)."""
    if view.tables[view.turn] is None:
        return False
    effect, survivors = view.effect(move), len(view.tables) - view.tables.count(None)
    return effect is Effect.ESCAPES or (effect is Effect.TURNS and survivors == 2)


def _appeal(view: View, move: Move, alert: bool) -> tuple[Aim, int]:
    """The move's aim, then how good a target it has for that aim."""
    table, effect = view.tables[move.target], view.effect(move)
    assert table is not None
    items, zombies = len(table.items), len(table.zombies)
    if wins(view, move):
        return Aim.WINS, 0
    if move.target == view.seat:
        if effect is Effect.CANCELS:
            cornered = zombies == view.rules.goal - 1
            return Aim.SAVES_ITSELF if cornered else Aim.DRIVES_OFF_A_ZOMBIE, 0
        return Aim.COLLECTS, 0
    if not move.card.is_zombie:
        return Aim.LETS_A_RIVAL_ESCAPE if effect is Effect.ESCAPES else Aim.HELPS_A_RIVAL, -items
    if alert and effect is not Effect.ADDS and items == view.rules.goal - 1:
        return Aim.STOPS_A_LEADER, -((move.target - view.turn) % len(view.tables))
    if effect is Effect.TURNS:
        return Aim.TURNS_A_RIVAL, items
    if effect is Effect.CANCELS:
        return Aim.TAKES_AN_ITEM if alert else Aim.WASTES_A_ZOMBIE, items
    return Aim.SENDS_A_ZOMBIE, items + zombies
