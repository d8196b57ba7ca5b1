"""The benchmark's scripted pages still play. How fast is not a test's business."""

import pytest

from bench.crowd import Crowd
from bench.games_under_way import FIRST_MOVE_WITHIN, store_games, turns_timed_out
from bench.pages import seated
from tests.support.servers import free_port

pytestmark = pytest.mark.slow


async def test_pages_end_a_stored_game_and_start_its_rematch_and_note_each_wait(start_bot, tg):
    port = free_port()
    url = f"http://127.0.0.1:{port}/app"
    play, crowd = await start_bot(mini_app_url=url, port=port), Crowd(tg)
    [game] = await store_games(play.store, tg, 1)
    async with seated(crowd, [url], [game]) as [pages]:
        while not crowd.notes.rematches:
            await pages.step()
        await pages.step()
        assert not (pages.is_broken or crowd.notes.refusals)
    assert len(crowd.notes.socket_waits) == 2 * crowd.notes.moves
    assert await turns_timed_out(play.store, game) == 0


async def test_a_turn_that_times_out_is_counted(play, tg):
    [game] = await store_games(play.store, tg, 1)
    for _ in range(5):
        await play.wait(FIRST_MOVE_WITHIN)
    assert await turns_timed_out(play.store, game) > 0
