"""Measurements: `python -m bench` for the bot, `python -m bench.pictures` for its pictures."""
