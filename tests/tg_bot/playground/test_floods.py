"""Telegram's flood limits."""

import pytest
from telegram.error import RetryAfter

from tg_bot.playground import StandIn
from tg_bot.playground.floods import FloodLimits


@pytest.fixture
async def tg():
    """A stand-in with the real limits, whose time passes only when a test says so."""

    class StoppedClock:
        time = 1_700_000_000

        def now(self):
            return self.time

        def advance(self, seconds):
            self.time += seconds

    async with StandIn(limits=FloodLimits()) as tg:
        tg.clock = StoppedClock()
        yield tg


async def test_a_private_chat_takes_a_short_burst_and_then_one_a_second(tg, bot, ann):
    for _ in range(3):
        await bot.send_message(ann.id, "Burst")
    with pytest.raises(RetryAfter):
        await bot.send_message(ann.id, "Too soon")
    tg.clock.advance(1)
    await bot.send_message(ann.id, "In time")


async def test_a_group_takes_20_a_minute_and_edits_count(tg, bot, ann, group):
    board = await bot.send_message(group.id, "Board")
    for move in range(19):
        await board.edit_text(f"Move {move}")
    tg.clock.advance(15)
    with pytest.raises(RetryAfter):
        await board.edit_text("Too soon")
    assert tg.calls[-1].description == "Too Many Requests: retry after 45"
    await bot.send_message(ann.id, "Other chats go on")
    await bot.answer_callback_query(tg.tap(ann, group.messages[-1], "hand").id, "So do answers")
    tg.clock.advance(45)
    await board.edit_text("In time")


async def test_all_chats_together_take_30_a_second(tg, bot):
    people = [tg.add_person(f"Player {number}") for number in range(31)]
    for person in people:
        tg.say(person, person.chat, "/start")
    for person in people[:30]:
        await bot.send_message(person.id, "Your turn")
    with pytest.raises(RetryAfter):
        await bot.send_message(people[30].id, "Your turn")
