"""Play with pictures under Telegram's limits, on a network with latency."""

from collections.abc import AsyncIterator
from statistics import median

from bench import speed
from bench.crowd import Crowd
from bench.rig import rigged
from bench.rows import Row, Size
from bench.speed import percentile
from tg_bot.playground.faults import Latency
from tg_bot.playground.floods import FloodGate, FloodLimits

# Games, and the share by which a call's time varies.
RUNS = ((25, 0), (40, 0), (60, 0), (120, 0), (60, 0.1))
BUSY = 60


async def real_limits(size: Size) -> AsyncIterator[Row]:
    calls = refused = 0
    busy_rates = []
    for games, jitter in RUNS:
        async with rigged(board_style="picture") as rig:
            crowd, tg = Crowd(rig.tg), rig.tg
            parties = await speed.start_games(crowd, size(games))
            await rig.stop_bot()
            tg.flood_gate, tg.latency = FloodGate(FloodLimits()), Latency(jitter=jitter)
            await rig.start_bot({})
            async with speed.playing(parties, warm_up=size(30)):
                before = tg.refusals.copy()
                sample = await speed.watch(rig, crowd, size(60))
                refusals = tg.refusals - before
        calls += sample.sends + sample.changes
        refused += sum(n for why, n in refusals.items() if "Too Many Requests" in why)
        rate = (sample.sends + sample.changes) / sample.seconds
        if games >= BUSY and not jitter:
            busy_rates.append(rate)
        turns, boards = sample.notes.turn_waits, sample.notes.board_waits
        detail = (
            f"p99 {percentile(turns, 0.99):.1f} s; board {median(boards):.1f} s behind; "
            f"{sample.notes.moves / sample.seconds:.1f} moves and {rate:.1f} messages a second; "
            f"{sample.notes.timeouts} turns timed out"
        )
        what = f"{size(games)} games" + (f", {jitter:.0%} jitter" if jitter else "")
        measure = f"Under Telegram's limits, {what}: median tap to turn"
        yield Row(measure, median(turns), "s", detail=detail)
    busy = "the lower of the two busiest runs"
    yield Row("Messages a second from a busy bot", min(busy_rates), "", 27, busy, at_least=True)
    yield Row("429s in 1,000 calls", 1000 * refused / calls, "", 1, f"{refused} in {calls:,}")
