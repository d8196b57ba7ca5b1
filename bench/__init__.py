"""Measurements: `python -m bench` for the bot; `bench.pictures` and `bench.thinking` run alone."""
