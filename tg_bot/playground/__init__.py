"""A strict stand-in for Telegram's Bot API, served over real HTTP on loopback.

It knows nothing about the game: tests, benchmarks and the playground all point the real bot at it.
"""

from .chats import Button, Chat, Message, Person, Tap
from .faults import (
    Call,
    DropAfterEffect,
    Fault,
    FloodWait,
    Hang,
    Held,
    Latency,
    ProxyPage,
    Reworded,
    ServerError,
    Silence,
)
from .floods import FloodLimits
from .stand_in import DEFAULT_TOKEN, StandIn
from .world import Change

__all__ = [
    "DEFAULT_TOKEN",
    "Button",
    "Call",
    "Change",
    "Chat",
    "DropAfterEffect",
    "Fault",
    "FloodLimits",
    "FloodWait",
    "Hang",
    "Held",
    "Latency",
    "Message",
    "Person",
    "ProxyPage",
    "Reworded",
    "ServerError",
    "Silence",
    "StandIn",
    "Tap",
]
