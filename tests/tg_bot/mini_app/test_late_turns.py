"""Someone leaves the page on their turn, and its message is slow to get through."""

import pytest

from tests.support.beating import wait_awake
from tests.support.driver import CHOICES, having
from tests.support.pages import everyone, next_move, settle
from tg_bot.playground.faults import ServerError


@pytest.fixture
async def bobs_turn(pages, play):
    """He has had 20 of its 90 s, on his page alone."""
    group, people = await play.game()
    opened = await everyone(pages, play, people)
    await next_move(opened)
    await wait_awake(play, opened[1:2], 20)
    return group, people[1], opened[1]


async def leave_while_sends_fail(tg, play, bob, page, how, seconds):
    tg.calls.clear()
    tg.fault = lambda call: ServerError() if call.chat_id == bob.id else None
    if how == "silent":
        await play.skip(12)
    else:
        await (page.close() if how == "closed" else page.send("visible", visible=False))
    await tg.until(lambda: any(call.chat_id == bob.id for call in tg.calls))
    tries = len(tg.calls)
    await play.skip(seconds)
    await tg.until(lambda: any(call.chat_id == bob.id for call in tg.calls[tries:]))


async def seconds_until_it_runs_out(play, group):
    """To the next 5 s."""
    seconds = 0
    while (await play.stored(group)).match.turn_number == 1:
        await play.wait(5)
        seconds += 5
    return seconds


@pytest.mark.parametrize("how", ["hidden", "closed", "silent"])
@pytest.mark.parametrize("late_by", [40, 200])
async def test_the_wait_for_the_message_costs_no_time(tg, bobs_turn, play, how, late_by):
    group, bob, page = bobs_turn
    await leave_while_sends_fail(tg, play, bob, page, how, late_by)
    tg.fault = None
    turn = await tg.until(lambda: having(bob.chat, *CHOICES))
    assert "ends in 70 s" in turn.text or "ends in 65 s" in turn.text
    await play.settle()
    assert 60 <= await seconds_until_it_runs_out(play, group) <= 70


async def test_someone_who_comes_back_first_has_what_they_had_left(tg, bobs_turn, play):
    _, bob, page = bobs_turn
    await leave_while_sends_fail(tg, play, bob, page, "hidden", 40)
    await page.send("visible", visible=True)
    await page.until(lambda: page.state["stamp"])
    await page.sync()
    tg.fault = None
    await settle(play, page)
    assert 60 < page.state["clock"]["left"] <= 70


async def test_hiding_the_page_again_and_again_gains_no_time(tg, bobs_turn, play):
    group, bob, page = bobs_turn
    for _ in range(3):
        await page.send("visible", visible=False)
        await tg.until(lambda: having(bob.chat, *CHOICES))
        await settle(play, page)
        await play.wait(10)
        await page.send("visible", visible=True)
        await settle(play, page)
    await page.close()
    assert 30 <= await seconds_until_it_runs_out(play, group) <= 40
