"""The cards, and which item drives off which zombie."""

from enum import StrEnum
from typing import Any

from pydantic import GetCoreSchemaHandler

COPIES = 3


class Card(StrEnum):
    """A kind of card. The values are stored, so they never change."""

    BONE = "bone"
    UMBRELLA = "umbrella"
    BAT = "bat"
    FLASHLIGHT = "flashlight"
    EXTINGUISHER = "extinguisher"
    TICKET = "ticket"
    CHEESE = "cheese"
    HEADPHONES = "headphones"
    APPLE = "apple"
    BOUQUET = "bouquet"

    DOG = "dog"
    PIGEON = "pigeon"
    NEIGHBOUR = "neighbour"
    MINER = "miner"
    CHEF = "chef"
    CONDUCTOR = "conductor"
    RAT = "rat"
    ROCKER = "rocker"
    DOCTOR = "doctor"
    BRIDE = "bride"
    COCKROACHES = "cockroaches"

    @property
    def is_zombie(self) -> bool:
        return self in _ZOMBIE_SET

    @property
    def symbol(self) -> str:
        """The emoji that an item shares with the zombie it drives off."""
        return _SYMBOL[self]

    @property
    def opposite(self) -> "Card | None":
        """The card that cancels this one. Nothing cancels the cockroaches."""
        return _OPPOSITE.get(self)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> Any:
        """Written as the string that it is. Asking each for its `value` doubles a game's cost."""
        return {**handler(source), "serialization": {"type": "str"}}


_PAIRS = (
    ("🦴", Card.BONE, Card.DOG),
    ("🌂", Card.UMBRELLA, Card.PIGEON),
    ("🏏", Card.BAT, Card.NEIGHBOUR),
    ("🔦", Card.FLASHLIGHT, Card.MINER),
    ("🧯", Card.EXTINGUISHER, Card.CHEF),
    ("🎫", Card.TICKET, Card.CONDUCTOR),
    ("🧀", Card.CHEESE, Card.RAT),
    ("🎧", Card.HEADPHONES, Card.ROCKER),
    ("🍏", Card.APPLE, Card.DOCTOR),
    ("💐", Card.BOUQUET, Card.BRIDE),
)

ITEMS = tuple(item for _, item, _ in _PAIRS)
ZOMBIES = (*(zombie for _, _, zombie in _PAIRS), Card.COCKROACHES)
DECK = (ITEMS + ZOMBIES) * COPIES

_ZOMBIE_SET = frozenset(ZOMBIES)
_SYMBOL = {card: symbol for symbol, *pair in _PAIRS for card in pair} | {Card.COCKROACHES: "🪳"}
_OPPOSITE = {item: zombie for _, item, zombie in _PAIRS}
_OPPOSITE |= {zombie: item for item, zombie in _OPPOSITE.items()}
