"""How much longer a game's players wait for each other's moves while a crowd watches."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median

import aiohttp

from bench import speed
from bench.crowd import Crowd
from bench.games_under_way import store_games
from bench.pages import GamePages, seated
from bench.rig import rigged
from bench.rows import Row, Size

SPECTATORS = 1_000
SECONDS_A_MOVE = 0.5


async def many_spectators(size: Size) -> AsyncIterator[Row]:
    count, waits = size(SPECTATORS), []
    async with rigged(board_style="picture") as rig:
        crowd, urls = Crowd(rig.tg), await rig.restart_with_the_app()
        game = (await store_games(rig.store, rig.tg, 3))[-1]  # of five players
        async with (
            seated(crowd, urls, [game]) as (players,),
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
            asyncio.TaskGroup() as tasks,
        ):
            watchers = GamePages(crowd, tasks)
            for newcomers in (0, count):
                code = players.pages[0].state["game"]  # an older one would show a past game
                people = [rig.tg.add_person("Spectator") for _ in range(newcomers)]
                await asyncio.gather(
                    *(
                        watchers.open(session, urls[0], rig.tg.init_data(one), code)
                        for one in people
                    )
                )
                for page in watchers.pages:
                    page.is_read = False
                await asyncio.sleep(2)  # for their number to be shown
                sample = await speed.during(rig, crowd, _play(players, size(60)))
                waits.append(1000 * median(sample.notes.socket_waits))
            shown = players.pages[0].state["onlookers"]["count"]
            await watchers.close()
    if shown != count:
        raise RuntimeError(f"only {shown} of {count} were watching at the end")
    measure = f"The players' median wait with {count:,} watching, over that with none"
    detail = f"{waits[1]:.1f} ms over {waits[0]:.1f} ms"
    yield Row(measure, waits[1] / waits[0], "", 1.2, detail)


async def _play(players: GamePages, steps: int) -> None:
    for _ in range(steps):
        await players.step()
        await asyncio.sleep(SECONDS_A_MOVE)
