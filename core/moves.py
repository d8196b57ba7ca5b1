"""Where a card may go and what it would do there. It takes only what everyone can see."""

from collections.abc import Iterable
from enum import StrEnum

from core.cards import Card
from core.game import Move, Table, Tables


class Effect(StrEnum):
    ADDS = "adds"
    CANCELS = "cancels"
    ESCAPES = "escapes"
    TURNS = "turns"


def may_aim_at(tables: Tables, seat: int, card: Card, target: int) -> bool:
    """R4 for a survivor, R10 for a zombie player."""
    if not 0 <= target < len(tables) or tables[target] is None:
        return False
    return tables[seat] is None or card.is_zombie == (target != seat)


def targets(tables: Tables, seat: int, card: Card) -> tuple[int, ...]:
    """The seats on whose table `seat` may play `card`."""
    return tuple(
        target
        for target, table in enumerate(tables)
        if table is not None and card not in table and may_aim_at(tables, seat, card, target)
    )


def moves_for(tables: Tables, seat: int, hand: Iterable[Card]) -> tuple[Move, ...]:
    """The distinct legal pairs of card and target."""
    return tuple(
        Move(card, target) for card in dict.fromkeys(hand) for target in targets(tables, seat, card)
    )


def effect_on(table: Table, card: Card, goal: int) -> Effect:
    if card.opposite in table:  # X3: cancelling is settled first
        return Effect.CANCELS
    if card.is_zombie:
        return Effect.TURNS if len(table.zombies) + 1 >= goal else Effect.ADDS
    return Effect.ESCAPES if len(table.items) + 1 >= goal else Effect.ADDS


def ends_the_game(tables: Tables, effect: Effect) -> bool:
    """R8 or X2. A survivor's move that does so wins, and a zombie player's hands over the win."""
    return effect is Effect.ESCAPES or (
        effect is Effect.TURNS and sum(table is not None for table in tables) == 2
    )
