import logging
from dataclasses import astuple, replace

from tests.support.servers import free_port, http
from tests.support.terminal import command
from tests.support.traces import everything_in
from tg_bot.features.usage import figures
from tg_bot.store.records import GROUP, PERSON
from tg_bot.store.unit_of_work import UnitOfWork


async def counted(play):
    return {period: astuple(one) for period, one in (await figures.read(play.store)).items()}


async def days_pass(play, redis, days, people, group):
    for key in sorted(redis.keys("*:usage:*")):
        start, _, day = key.rpartition(":")
        redis.rename(key, f"{start}:{int(day) - days}")
    work = UnitOfWork(play.store)
    for kind, id in (*((PERSON, one.id) for one in people), (GROUP, group.id)):
        record = await work.get(kind, id)
        last = replace(record.last_played, day=record.last_played.day - days)
        work.put(kind, id, replace(record, last_played=last))
    await work.commit()


async def test_each_is_counted_once_in_a_period_and_a_second_day_is_coming_back(play, redis_server):
    group, people = await play.game()
    assert (await counted(play))["day"] == (3, 0, 1, 0, 0)
    await play.play_out(people)
    await days_pass(play, redis_server.client, 6, people, group)
    assert await counted(play) == {
        "day": (0, 0, 0, 0, 0),
        **dict.fromkeys(("week", "month"), (3, 0, 1, 0, 1)),
    }

    await play.tap(people[0], group, "🔁")
    await play.tap(people[2], group, "🚪")
    for sign in ("🤖", "▶️"):
        await play.tap(people[0], group, sign)
    await play.play_out(people)
    assert await counted(play) == {
        "day": (2, 2, 1, 1, 1),
        **dict.fromkeys(("week", "month"), (3, 2, 1, 1, 2)),
    }

    await days_pass(play, redis_server.client, 24, people, group)
    assert await counted(play) == {
        **dict.fromkeys(("day", "week"), (0, 0, 0, 0, 0)),
        "month": (2, 2, 1, 1, 1),
    }


async def test_the_command_and_the_metrics_agree_and_name_nobody(
    start_bot, settings, tmp_path, redis_server
):
    play = await start_bot(port=(port := free_port()))
    _, people = await play.game()
    await play.play_out(people)
    status, table = await command(tmp_path, "stats", **settings)
    assert (status, [line.split() for line in table.splitlines()[:6]]) == (
        0,
        [
            ["Day", "Week", "Month"],
            *(["People", *"333"], ["came", "back", *"000"]),
            *(["Groups", *"111"], ["came", "back", *"000"]),
            ["Finished", "games", *"111"],
        ],
    )
    _, metrics = await http("GET", port, "/metrics")
    assert 'zombie_people{period="week"} 3.0' in metrics
    assert 'zombie_games_finished{period="day"} 1.0' in metrics

    client = redis_server.client
    ((key, held),) = (one for one in everything_in(client).items() if ":usage:" in one[0])
    assert 0 < client.ttl(key) <= 31 * 24 * 3600
    assert not any(str(person.id) in held for person in people)


async def test_a_deal_that_is_tapped_twice_and_repeated_has_one_line(play, tg, caplog):
    caplog.set_level(logging.INFO, "tg_bot")
    group, people = await play.lobby()
    lobby = group.messages[-1]
    for person in people:
        tg.updates.repeat(play.tap_if_shown(person, lobby, "▶️").update_id)
    await play.settle()
    assert caplog.messages.count("game dealt") == 1
