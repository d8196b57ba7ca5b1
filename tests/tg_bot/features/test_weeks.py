import time

from core.results.weeks import week_of
from tests.support.driver import last, saying
from tests.support.strangers import alias_of, arrive, ask_for_a_table
from tests.support.traces import traces_after_pacing
from tg_bot.features.public import strangers
from tg_bot.store.unit_of_work import UnitOfWork


def key(play, whose, weeks_ago=0):
    return f"{play.store.prefix}week:{week_of(time.time()) - weeks_ago}:{whose}"


def winner_among(people):
    return next((one for one in people if saying(one.chat, "The win is yours")), None)


async def top(play, person, chat):
    await play.say(person, chat, "/top")
    return last(chat).text


async def test_a_public_win_gives_a_point_for_each_person_who_stayed(play):
    *people, leaver = await arrive(play, 4)
    await ask_for_a_table(play, *people, leaver)
    await play.say(leaver, leaver.chat, "/leave")
    await play.play_out(people)
    winner = winner_among(people)
    alias = await alias_of(play, winner)
    assert f"⭐ {alias} · +2 points" in last(people[0].chat).text
    assert f"🥇 {alias} · 2 points\n\n👉 {alias} · place 1 · 2 points" in await top(
        play, winner, winner.chat
    )
    assert f"👉 {await alias_of(play, leaver)} · 0 points" in await top(play, leaver, leaver.chat)
    assert "⭐" not in await top(play, winner, await play.group([winner]))


async def test_the_best_20_are_listed_and_my_place_is_shared_with_equals(play, redis_server):
    (ann,), work = await arrive(play, 1), UnitOfWork(play.store)
    points = {id: id for id in range(1, 31)} | {ann.id: 3}
    for id in points:
        work.put(strangers.STRANGER, id, await strangers.known_or_new(work, id))
    await work.commit()
    redis_server.client.zadd(key(play, "public"), points)
    _, listed, mine, _ = (await top(play, ann, ann.chat)).split("\n\n")
    assert len(listed.splitlines()) == 20 and listed.endswith("11 points")
    assert mine.endswith("place 28 · 3 points")


async def test_a_group_has_its_week_and_last_weeks_winner_by_name(play, redis_server, tg):
    group, people = await play.game()
    await play.play_out(people)
    winner, client = winner_among(people), redis_server.client
    assert f"This week\n🥇 {winner.first_name} · 2 points" in await top(play, winner, group)
    assert 7 * 86400 < client.ttl(key(play, group.id)) <= 14 * 86400

    client.rename(key(play, group.id), key(play, group.id, weeks_ago=1))
    group = tg.migrate(group)
    await play.settle()
    told = await top(play, winner, group)
    assert f"The best of last week: {winner.first_name}" in told and "2 points" not in told

    await play.say(winner, winner.chat, "/forgetme")
    await play.tap(winner, winner.chat, "🗑")
    assert await traces_after_pacing(client, winner) == []
