"""Play whole games through real HTTP and a real Redis, and set the results beside their targets."""

import argparse
import gc
from pathlib import Path

from bench.measures import MEASURES
from bench.rows import Row, Size
from tg_bot.serve import until_stopped


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    parser.add_argument("--only", action="append", choices=MEASURES, help="may be repeated")
    parser.add_argument("--scale", type=float, default=1, help="below 1 for a rough, quick run")
    parser.add_argument(
        "--profile", type=Path, metavar="FILE", help="for the bot's cProfile of `cpu` or `app`"
    )
    options = parser.parse_args()
    size = Size(options.scale, options.profile and options.profile.resolve())
    until_stopped(_measure(options.only or list(MEASURES), size))


async def _measure(names: list[str], size: Size) -> None:
    gc.disable()  # the players' pauses would count as the bot's
    for number, name in enumerate(names, 1):
        print(f"[{number}/{len(names)}] {name}", flush=True)
        async for row in MEASURES[name](size):
            print(_line(row), flush=True)
        gc.collect()


def _line(row: Row) -> str:
    verdict = ""
    if row.target is not None:
        is_met = row.value >= row.target if row.at_least else row.value <= row.target
        bound = f"at {'least' if row.at_least else 'most'} {row.target:g}"
        verdict = f"{'met' if is_met else 'MISSED'}: {bound}"
    notes = "; ".join(filter(None, (verdict, row.detail)))
    return f"  {row.measure:66}{row.value:7.2f} {row.unit:3} {notes}"


if __name__ == "__main__":
    main()
