"""Computer players. Each sees only its own view, as a person does."""

from core.computers.levels import Level, choose

__all__ = ["Level", "choose"]
