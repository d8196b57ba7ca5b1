"""The daily reminder."""

import asyncio

import pytest

from core.lobby.state import DAY
from tests.support.challenges import begin, make_par
from tests.support.driver import buttons, labels, last, saying
from tg_bot.features.daily import reminders
from tg_bot.features.daily.storage import REMINDER, Reminder, set_reminder
from tg_bot.service.context import Context
from tg_bot.store.records import PERSON, Person
from tg_bot.store.unit_of_work import UnitOfWork

CALL = "New cards are waiting"


@pytest.fixture
def calls(tg):
    """Each reminder, as it was sent."""
    sent = []
    tg.watch(lambda _, one, change: change == "send" and CALL in one.text and sent.append(one.text))
    return sent


@pytest.fixture
async def ann(day, play):
    (ann,) = await play.people(1)
    await begin(play, ann, sign="🔔")
    return ann


@pytest.fixture
def go_to(play, redis_server):
    async def go_to(days_later, hour=12.1):
        redis_server.turn_to(days_later, hour)
        await play.wait(reminders.LOOK_EVERY + 1)
        # Settling does not wait for a timer that is being handled, unless it is a lobby's.
        key, (now, _) = f"{play.store.prefix}reminders", redis_server.client.time()
        async with asyncio.timeout(30):
            while await play.store.command("ZCOUNT", key, "-inf", now):
                await play.settle()
        await play.settle()

    return go_to


async def test_nobody_gets_one_unasked(day, play, go_to, calls):
    (ann,) = await play.people(1)
    await make_par(play, ann)
    await go_to(1)
    assert calls == []


async def test_it_comes_at_the_hour_that_it_was_asked_for_and_leads_into_the_game(
    play, ann, go_to, calls
):
    await go_to(1, hour=11.9)
    assert calls == []
    await go_to(1)
    await go_to(1, hour=23)
    assert len(calls) == 1 and labels(last(ann.chat)) == ["▶️ Play", "🔕 Stop reminding me"]

    await play.tap(ann, ann.chat, "▶️")
    assert "par 6" in last(ann.chat).text and not saying(ann.chat, CALL)


async def test_turning_reminders_off_stops_it(play, ann, go_to, calls):
    await go_to(1)
    await play.tap(ann, ann.chat, "🔕")
    assert buttons(last(ann.chat), "🔔")
    await go_to(2)
    assert len(calls) == 1


async def test_whoever_has_played_that_day_is_left_alone(play, ann, go_to, calls):
    await go_to(1, hour=8)
    await make_par(play, ann)
    await go_to(1)
    assert calls == []
    await go_to(2)
    assert len(calls) == 1 and "in a row: 1" in calls[0]


async def test_it_stops_after_a_week_of_being_ignored(play, ann, go_to, calls):
    await go_to(1)
    await play.say(ann, ann.chat, "/daily")  # the week begins anew
    for later in range(2, 10):
        await go_to(later)

    assert ["the last" in call for call in calls] == [False] * 7 + [True]
    assert len(saying(ann.chat, CALL)) == 1, "each took the place of the one before"
    assert await UnitOfWork(play.store).get(REMINDER, ann.id) is None


async def test_days_of_downtime_bring_one_reminder(ann, go_to, calls):
    await go_to(4, hour=3)
    await go_to(4, hour=13)
    assert len(calls) == 1


async def test_it_ends_when_the_bot_is_blocked(play, tg, ann, go_to, redis_server):
    tg.block(ann)
    await play.settle()
    await go_to(1)
    assert not redis_server.client.keys("*:reminder*")


async def test_a_crowds_reminders_wait_outside_the_outbox_and_take_the_last_lane(
    day, store, redis_server, start_bot
):
    await start_bot()
    await start_bot.stop()  # or it would deliver them
    setup, work = start_bot.app.setup, UnitOfWork(store)
    await work.fetch()
    for id in range(1, 1001):
        work.put(PERSON, id, Person(id, reachable_since=0))
        set_reminder(work, id, Reminder(work.now.wall - DAY + id))
    await work.commit()

    async def send():
        step = UnitOfWork(store)
        await reminders.send_due(Context(step, setup), "")
        return await step.commit()

    racing = await asyncio.gather(send(), send(), return_exceptions=True)
    for _ in range(10):
        await send()

    redis, prefix = redis_server.client, store.prefix
    lanes = [redis.zcard(f"{prefix}ready:{lane}") for lane in ("urgent", "calm", "bulk")]
    assert lanes == [0, 0, reminders.QUEUED_AT_MOST] and True in racing
    assert {(await UnitOfWork(store).get(REMINDER, id)).unanswered for id in range(1, 101)} == {1}


async def test_it_says_that_its_button_begins_the_try_that_counts(ann, go_to, calls):
    await go_to(1)
    assert ["Your first try counts" in call for call in calls] == [True]
