"""Trains hard's network from its seed, and writes core/computers/weights.py."""

from functools import partial
from pathlib import Path
from time import monotonic

from rich.progress import track

from core.computers import weights
from core.simulation.training import train

MODULE = '''"""Hard's network, as `make train` writes it. docs/computers.md says how."""

# ruff: noqa: E501

WEIGHTS = """
{}
"""
'''


def main() -> None:
    start = monotonic()
    trained = train(track=partial(track, description="Training")).write()
    Path(weights.__file__).write_text(MODULE.format(trained))
    verdict = "the same as" if trained == weights.WEIGHTS.strip() else "not"
    minutes = (monotonic() - start) / 60
    print(f"Trained in {minutes:.0f} minutes. The weights are {verdict} those that were there.")


if __name__ == "__main__":
    main()
