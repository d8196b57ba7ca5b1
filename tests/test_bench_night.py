"""The benchmark's game night still plays. How fast is not a test's business."""

import pytest

from bench.board_lags import Timeline
from bench.crowd import START, Crowd
from bench.side_by_side import CUP, SPLIT, Night


@pytest.mark.slow
@pytest.mark.parametrize(("heats", "sign", "games"), [(1, START, 1), (2, SPLIT, 2), (2, CUP, 3)])
async def test_every_game_is_played_to_its_end_and_its_board_is_followed(
    play, tg, heats, sign, games
):
    crowd = Crowd(tg)
    night = Night(crowd, heats)
    await night.gather()
    await night.play(sign, seconds_a_move=0)
    timelines = [game.timeline for game in night.games.values()]
    assert len(timelines) == games
    assert sum(len(timeline.movers) for timeline in timelines) == crowd.notes.moves
    assert len(crowd.notes.turn_waits) == crowd.notes.moves - games
    assert all(min(timeline.lags()) > 0 for timeline in timelines)


def test_a_move_that_is_made_during_an_upload_waits_for_the_next_board():
    timeline = Timeline(
        changes=[0, 10, 20, 30],
        movers=["Ann", "Bob", "Cat"],
        boards=[(2, "Ann"), (21, "Bob"), (25, "Bob"), (50, None)],
    )
    assert timeline.lags() == [2, 11, 30]
