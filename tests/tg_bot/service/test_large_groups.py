"""A group works the same at any size, and no step of it reads or writes the whole."""

import json

import pytest

from bench import old_groups
from core.results.ratings import ranking
from tests.support.driver import buttons, having, last, ratings_in, saying
from tests.support.groups import call_subscribers
from tests.support.traces import traces_after_pacing
from tg_bot.features.ratings.handlers import TOP_SIZE
from tg_bot.features.subscriptions.handlers import switch
from tg_bot.service import groups
from tg_bot.service.context import Context
from tg_bot.store import large_groups
from tg_bot.store.records import GROUP
from tg_bot.store.unit_of_work import UnitOfWork

MANY = 1_200
SMALL = 60_000  # bytes


async def whole(play, group):
    work = UnitOfWork(play.store)
    return await large_groups.whole(work, await work.get(GROUP, group.id))


class Traffic:
    """The bytes that go to Redis and back for the bot's records, which is what grows."""

    def __init__(self, store, monkeypatch):
        self.sizes, run = [], store.run

        async def counted(script, *texts, **request):
            reply = await run(script, *texts, **request)
            if script in ("load", "commit"):
                self.sizes.append(len(json.dumps([request, reply])) + sum(map(len, texts)))
            return reply

        monkeypatch.setattr(store, "run", counted)


async def notices_of(play, people):
    await play.tg.until(lambda: all(person.chat.live for person in people), 60)
    await play.settle()
    return {len(person.chat.history) for person in people}


async def test_a_tap_a_result_and_a_table_stay_small_among_many_rated(play, monkeypatch):
    group, people = await play.lobby()
    rated = await old_groups.add_ratings(play.store, group, MANY)
    await play.tap(people[0], group, "🔔")
    assert (await whole(play, group)).standings == rated

    traffic = Traffic(play.store, monkeypatch)
    assert (await play.tap(people[1], group, "🔔")).text
    await play.tap(people[0], group, "▶️")
    await play.play_out(people)
    await play.say(people[0], group, "/top")
    assert max(traffic.sizes) < SMALL / 3

    now = await whole(play, group)
    assert now.standings.items() > rated.items() and now.subscribers == (people[0].id, people[1].id)
    assert [now.standings[person.id].games for person in people] == [1, 1, 1]
    shown = [int(line.split(" · ")[1]) for line in ratings_in(last(group))]
    assert shown == [standing.rating for _, standing in ranking(now.standings)[:TOP_SIZE]]


async def test_each_subscriber_but_the_opener_is_told_once_in_small_steps(
    start_bot, tg, limits, monkeypatch
):
    limits["subscribers_a_commit"] = 10
    play = await start_bot()
    group = await play.group(await play.people(1))
    opener, *people = await old_groups.members(tg, play.store, group, 95)
    await old_groups.add_subscribers(play.store, group, [opener, *people])
    traffic = Traffic(play.store, monkeypatch)
    await play.say(opener, group, "/newgame")

    assert await notices_of(play, people) == {1} and not saying(opener.chat, "🔔")
    assert max(traffic.sizes) < SMALL / 3 and (await whole(play, group)).subscribers == ()


async def test_whoever_subscribes_while_others_are_told_waits_for_the_next_lobby(start_bot, tg):
    play = await start_bot()
    group, (ann, *_) = await play.lobby()
    people = await old_groups.members(tg, play.store, group, 60)
    await old_groups.add_subscribers(play.store, group, people)
    await play.say(ann, group, "/top")

    work = UnitOfWork(play.store)
    await call_subscribers(Context(work, start_bot.app.setup), await play.stored(group))
    await switch(work, group.id, ann.id, wanted=True)
    await work.commit()
    assert await notices_of(play, people) == {1} and (await whole(play, group)).subscribers == (
        ann.id,
    )


async def test_subscribers_are_told_in_bulk(start_bot, tg, redis_server):
    play = await start_bot()
    group, (ann, *_) = await play.lobby()
    await play.tap(ann, group, "🔔")
    lobby = await play.stored(group)
    work = UnitOfWork(play.store)
    await start_bot.stop()
    await call_subscribers(Context(work, start_bot.app.setup), lobby)
    await work.commit()
    waiting = redis_server.client.hget(f"{play.store.prefix}posts:{ann.id}", f"bell:{group.id}")
    assert waiting.split()[1] == "bulk"
    await play.store.redis.connection_pool.disconnect()


async def old_forum(play, tg, topics):
    """Its first game is in a topic so old that the group's own record has no room for it."""
    people = await play.people(3)
    group = await play.group(people, forum=True)
    topic = tg.add_topic(group, "Table")
    await play.gather(group, people, topic)
    await play.tap(people[0], group, "▶️")
    await old_groups.add_old_topics(play.store, group, topics, regular=people[0])
    await play.say(people[0], group, "/top")
    assert topic not in (await UnitOfWork(play.store).get(GROUP, group.id)).lobbies
    return group, people, topic


async def test_leaving_a_forum_reads_only_the_lobbies_in_use(play, tg, monkeypatch):
    group, (ann, bob, _), topic = await old_forum(play, tg, MANY)
    traffic = Traffic(play.store, monkeypatch)
    tg.leave(ann, group)
    await play.settle()
    assert max(traffic.sizes) < SMALL
    await play.say(bob, group, "/board", topic=topic)
    assert "Ann 🚪" in last(group).text


async def test_a_move_elsewhere_in_the_forum_does_not_make_a_leaving_begin_again(start_bot, tg):
    play = await start_bot()
    group, people, _ = await old_forum(play, tg, 30)
    dan, work = await play.bystander(group), UnitOfWork(play.store)
    await play.say(dan, group, "/join")
    await groups.member_left(Context(work, start_bot.app.setup), group.id, dan.id)
    await play.move(play.on_turn(people))
    assert await work.commit() and not (await play.stored(group)).players


async def test_an_old_topics_game_is_cut_off_moved_and_brought_back(play, tg):
    group, (ann, *_), topic = await old_forum(play, tg, 30)
    tg.close_topic(group, topic)
    await play.settle()
    other = tg.add_topic(group, "Other")
    await play.say(ann, group, "/board", topic=other)
    now = await whole(play, group)
    assert having(group, "👀", topic=other) and topic not in now.lobbies and len(now.lobbies) == 31

    tg.reopen_topic(group, topic)
    await play.say(ann, group, "/newgame", topic=topic)
    assert buttons(last(group), "✋") and last(group).topic == topic


async def test_more_open_lobbies_than_a_commit_takes_all_follow_the_group(start_bot, tg, limits):
    limits.update(lobbies_a_commit=2, topics_in_a_group_record=2)
    play = await start_bot()
    ann, bob = await play.people(2)
    group = await play.group([ann, bob], forum=True)
    topics = [tg.add_topic(group, "Table") for _ in range(5)]
    for topic in topics:
        await play.gather(group, [bob], topic)
    tg.restrict_bot(group)
    await play.settle()
    assert len(saying(bob.chat, "I can't")) == len(topics)
    tg.restrict_bot(group, text=True, photos=True)
    await play.settle()
    assert all("Bob" in having(group, "✋", topic=topic).text for topic in topics)
    tg.leave(bob, group)
    await play.settle()
    assert not any("Bob" in having(group, "✋", topic=topic).text for topic in topics)


async def test_the_regular_of_many_topics_is_forgotten_in_steps(
    play, tg, redis_server, monkeypatch
):
    _, (ann, *_), _ = await old_forum(play, tg, 200)
    await play.say(ann, ann.chat, "/forgetme")
    traffic = Traffic(play.store, monkeypatch)
    await play.tap(ann, ann.chat, "🗑")
    assert max(traffic.sizes) < SMALL and await traces_after_pacing(redis_server.client, ann) == []


@pytest.mark.parametrize("large", ["old", "new", "both"])
async def test_ratings_and_subscriptions_follow_an_upgrade(play, tg, redis_server, large):
    group, people = await play.game()
    ann, bob, _ = people
    await play.play_out(people)
    await play.tap(ann, group, "🔁")
    await play.tap(ann, group, "🔔")
    rated = await old_groups.add_ratings(play.store, group, 0 if large == "new" else 60)
    await play.tap(bob, group, "🔔")
    before = await whole(play, group)
    tg.updates.hold()
    supergroup = tg.migrate(group)
    rated |= await old_groups.add_ratings(play.store, supergroup, 2 if large == "old" else 70)
    tg.updates.release()
    await play.settle()

    after = await whole(play, supergroup)
    assert after.standings == rated | before.standings and set(after.subscribers) == {
        ann.id,
        bob.id,
    }
    await play.say(ann, ann.chat, "/forgetme")
    await play.tap(ann, ann.chat, "🗑")
    assert await traces_after_pacing(redis_server.client, ann) == []
