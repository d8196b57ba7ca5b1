"""Scripted players, real processes and injected faults: `python -m tests.chaos --help`."""
