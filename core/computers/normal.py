"""Normal collects, and sometimes stops a leader."""

from core.computers.luck import Luck
from core.game import Move
from core.moves import Effect
from core.views import View


def choose(view: View, luck: Luck, vigilance: float = 0.5) -> Move:
    alert = luck.happens(vigilance, "notices")

    def appeal(move: Move) -> int:
        table, effect = view.tables[move.target], view.effect(move)
        assert table is not None
        if move.target == view.seat:
            return {Effect.ESCAPES: 9, Effect.ADDS: 5}.get(effect, 2)
        if not move.card.is_zombie:
            return -len(table.items)
        if alert and effect is not Effect.ADDS and len(table.items) == view.rules.goal - 1:
            return 7
        return 1 if effect is Effect.ADDS else 3

    best = max(map(appeal, view.legal_moves))
    return luck.pick([move for move in view.legal_moves if appeal(move) == best])
