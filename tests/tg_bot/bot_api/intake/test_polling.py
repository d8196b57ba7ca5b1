"""Trouble that the bot names in one line, and outlasts."""

import pytest

from tests.support.driver import having, saying
from tests.support.servers import BotProcess, http, refusing_writes
from tests.support.terminal import warnings_of
from tg_bot import problems
from tg_bot.bot_api.intake.polling import SECOND_COPY
from tg_bot.playground.faults import DropAfterEffect, ProxyPage

pytestmark = pytest.mark.slow


@pytest.fixture
async def bot(tmp_path, settings):
    return BotProcess(tmp_path, **settings)


async def is_answered(tg):
    person = tg.add_person("Ann")
    tg.say(person, person.chat, "/start")
    return await tg.until(lambda: having(person.chat, "🤖"), 30)


async def test_telegram_out_of_reach_at_the_start_and_later(bot, tg):
    def failed_polls():
        return sum(call.method == "getUpdates" and call.status == 502 for call in tg.calls)

    tg.fault = lambda call: ProxyPage()
    async with bot:
        await tg.until(lambda: len(tg.calls) > 1, 30)
        tg.fault = None
        assert await is_answered(tg)
        tg.fault = lambda call: ProxyPage()
        tg.updates.interrupt_poll()
        await tg.until(lambda: failed_polls() > 2, 30)
        tg.fault = None
        assert await is_answered(tg)
    assert warnings_of(bot) == [problems.TELEGRAM_IS_AWAY] * 2


async def test_a_second_copy_that_polls(bot, tg):
    async with bot:
        assert await is_answered(tg)
        while SECOND_COPY not in bot.output:
            await http("GET", tg.port, f"/bot{tg.token}/getUpdates")
            await tg.next_change(0.1)
        assert await is_answered(tg)
    assert warnings_of(bot) == [SECOND_COPY]


async def test_groups_turned_off_in_botfather(bot, tg):
    tg.can_join_groups = False
    async with bot:
        assert await is_answered(tg)
    assert warnings_of(bot) == [problems.GROUPS_ARE_OFF]


async def test_telegram_keeps_an_update_that_redis_does_not_take(play, tg, redis_server):
    [person] = await play.people(1)
    with refusing_writes(redis_server):
        polls = tg.counts["getUpdates"]
        tg.say(person, person.chat, "/help")
        await tg.until(lambda: tg.counts["getUpdates"] > polls + 1, 30)
        assert len(tg.updates) == 1
    await play.settle()
    assert len(saying(person.chat, "/rules")) == 1


async def test_a_polls_answer_is_lost_with_a_new_update_and_a_repeated_one(play, tg):
    ann, bob = await play.people(2)

    def lose_one_answer(call):
        if call.method == "getUpdates" and call.params.get("offset") == first.update_id + 1:
            tg.fault = None
            tg.say(bob, bob.chat, "/help")
            tg.updates.repeat(first.update_id)
            return DropAfterEffect()
        return None

    first = tg.say(ann, ann.chat, "/help")
    tg.fault = lose_one_answer
    await tg.until(lambda: tg.fault is None and not len(tg.updates), 30)
    await play.settle()
    assert [len(saying(person.chat, "/rules")) for person in (ann, bob)] == [1, 1]
