"""A strict stand-in for Telegram's Bot API, served over real HTTP on loopback.

It knows nothing about the game: tests, benchmarks and the playground all point the real bot at it.
"""

from .stand_in import StandIn

__all__ = ["StandIn"]
