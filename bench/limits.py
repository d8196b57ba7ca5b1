"""Play with pictures under Telegram's limits, on a line with latency."""

from collections.abc import AsyncIterator
from statistics import median

from bench import speed
from bench.crowd import Crowd
from bench.rig import rigged
from bench.rows import Row, Size
from bench.speed import percentile
from tg_bot.playground import Limits, Line
from tg_bot.playground.floods import FloodGate

GAMES = (25, 40, 60, 120)


async def real_limits(size: Size) -> AsyncIterator[Row]:
    calls = refused = 0
    rates = []
    for games in map(size, GAMES):
        async with rigged(board_style="picture") as rig:
            crowd, tg = Crowd(rig.tg), rig.tg
            parties = await speed.start_games(crowd, games)
            await rig.stop_bot()
            tg.flood_gate, tg.line = FloodGate(Limits()), Line()
            await rig.start_bot({})
            async with speed.playing(parties, warm_up=size(30)):
                before = tg.refusals.copy()
                spell = await speed.watch(rig, crowd, size(60))
                refusals = tg.refusals - before
        calls += spell.sends + spell.changes
        refused += sum(n for why, n in refusals.items() if "Too Many Requests" in why)
        rates.append((spell.sends + spell.changes) / spell.seconds)
        turns, boards = spell.notes.turn_waits, spell.notes.board_waits
        detail = (
            f"p99 {percentile(turns, 0.99):.1f} s; board {median(boards):.1f} s behind; "
            f"{spell.notes.moves / spell.seconds:.1f} moves and {rates[-1]:.1f} messages a second; "
            f"{spell.notes.timeouts} turns timed out"
        )
        measure = f"Under Telegram's limits, {games} games: median tap to turn"
        yield Row(measure, median(turns), "s", detail=detail)
    busy = "the lower of the two busiest runs"
    yield Row("Messages a second from a busy bot", min(rates[-2:]), "", 27, busy, at_least=True)
    yield Row("429s in 1,000 calls", 1000 * refused / calls, "", 1, f"{refused} in {calls:,}")
