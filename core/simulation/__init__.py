"""Many games between computers, and what they add up to."""

from core.simulation.experiment import Experiment, Result, play_game
from core.simulation.report import Report, summarise
from core.simulation.strategies import Strategy

__all__ = ["Experiment", "Report", "Result", "Strategy", "play_game", "summarise"]
