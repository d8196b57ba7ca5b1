"""🔔: being told that a group gathers, once or every time."""

from dataclasses import replace

import pytest

from core.lobby.state import DAY, HOUR
from tests.support.driver import buttons, last, saying
from tests.support.traces import traces_after_pacing
from tg_bot.store.records import GROUP
from tg_bot.store.unit_of_work import UnitOfWork


@pytest.mark.quick
async def test_a_subscriber_is_told_once_of_the_next_lobby(play):
    group, people = await play.lobby()
    (dan,) = await play.people(1, names=["Dan"])
    play.tg.join(dan, group)
    assert "next lobby" in (await play.tap(dan, group, "🔔")).text

    for _ in range(2):
        await play.tap(people[0], group, "▶️")
        await play.say(people[0], group, "/endgame")
        await play.tap(people[0], group, "🏳")
        await play.tap(people[0], group, "🔁")
    assert saying(dan.chat, "🔔") == ["🔔 A game is gathering: Family."]

    await play.tap(dan, dan.chat, "✋")
    assert "4. Dan" in last(group).text


async def test_a_subscription_is_ended_by_a_second_tap_or_in_private(play, tg):
    group, (ann, bob, _) = await play.lobby()
    await play.tap(bob, group, "🔔")
    assert "won't write" in (await play.tap(bob, group, "🔔")).text
    dan = tg.add_person("Dan")
    tg.join(dan, group)
    await play.follow(dan, (await play.tap(dan, group, "🔔")).url)
    await play.tap(dan, dan.chat, "🔕")

    await play.wait(6 * HOUR)
    await play.say(ann, group, "/newgame")
    assert not saying(bob.chat, "gathering") and not saying(dan.chat, "gathering")


async def with_a_standing_subscriber(play):
    group, people = await play.lobby()
    dan = await play.bystander(group)
    await play.tap(dan, group, "🔔")
    await play.tap(dan, dan.chat, "🔔", "every time")
    return group, people, dan


async def date_notices_a_day_back(play, group):
    """Their limit goes by the wall clock, which `play.wait` does not move."""
    work = UnitOfWork(play.store)
    record = await work.get(GROUP, group.id)
    work.put(GROUP, group.id, replace(record, called_at=tuple(at - DAY for at in record.called_at)))
    await work.commit()


async def gather_anew(play, group, people):
    await play.wait(DAY / 3)
    await play.gather(group, people)


async def test_a_standing_subscriber_is_told_of_each_gathering_but_twice_a_day_at_most(play):
    group, people, dan = await with_a_standing_subscriber(play)
    await play.tap(people[0], group, "▶️")
    await play.play_out(people)
    await play.tap(people[0], group, "🔁")
    assert not saying(dan.chat, "is gathering"), "a rematch is the same gathering"

    for notices in (1, 2, 2):
        await gather_anew(play, group, people)
        assert len(saying(dan.chat, "is gathering")) == notices
    await date_notices_a_day_back(play, group)
    await gather_anew(play, group, people)
    assert len(saying(dan.chat, "is gathering")) == 3 and buttons(last(dan.chat), "🔕")

    await play.tap(dan, dan.chat, "🔕")
    await gather_anew(play, group, people)
    assert len(saying(dan.chat, "is gathering")) == 3


async def test_whoever_opens_the_lobby_is_not_told_and_stays_subscribed(play):
    group, people, dan = await with_a_standing_subscriber(play)
    await gather_anew(play, group, [dan])
    assert not saying(dan.chat, "is gathering")
    await gather_anew(play, group, people)
    assert saying(dan.chat, "is gathering")


async def test_a_standing_subscription_moves_with_its_group_and_is_forgotten(
    play, tg, redis_server
):
    group, people, dan = await with_a_standing_subscriber(play)
    group = tg.migrate(group)
    await gather_anew(play, group, people)
    assert saying(dan.chat, "is gathering")
    await play.say(dan, dan.chat, "/forgetme")
    await play.tap(dan, dan.chat, "🗑")
    assert await traces_after_pacing(redis_server.client, dan) == []
