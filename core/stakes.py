"""What makes a move a key move. It takes only what its player can see."""

from enum import IntEnum, auto

from core.cards import Card
from core.game import Move
from core.moves import Effect, ends_the_game
from core.views import View


class Stake(IntEnum):
    """The weightiest first."""

    WINS = auto()  # its player escapes, or is left as the last survivor
    STOPS = auto()  # the target was one item from escaping, and no longer is
    TURNS = auto()  # the target becomes a zombie
    SAVES = auto()  # its player was one zombie from turning, and no longer is


def stakes(view: View, move: Move) -> list[Stake]:
    """Of a legal move by the view's own seat, the weightiest first."""
    table, effect, brink = view.tables[move.target], view.effect(move), view.rules.goal - 1
    assert table is not None
    if effect is Effect.ADDS:
        return []
    is_mine = move.target == view.seat
    is_survivor = view.seat is not None and view.tables[view.seat] is not None
    applies = {
        Stake.WINS: is_survivor and ends_the_game(view.tables, effect),
        Stake.STOPS: move.card.is_zombie and len(table.items) == brink,
        Stake.TURNS: effect is Effect.TURNS,
        Stake.SAVES: is_mine and effect is Effect.CANCELS and len(table.zombies) == brink,
    }
    return [stake for stake, does in applies.items() if does]


def stakes_of_card(view: View, card: Card) -> dict[Stake, list[int]]:
    """Whatever the card could do to anyone, the weightiest first, with those targets."""
    found = {target: stakes(view, Move(card, target)) for target in view.targets(card)}
    targets = {stake: [target for target in found if stake in found[target]] for stake in Stake}
    return {stake: seats for stake, seats in targets.items() if seats}
