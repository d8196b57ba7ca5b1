import asyncio
from dataclasses import replace

import pytest

from core.lobby import Lobby, Settings
from tg_bot.content import Screen
from tg_bot.store import Store, StoreAway, inbox, scans, timers
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.records import LOBBY, PERSON, Person
from tg_bot.store.status import read_status
from tg_bot.store.unit_of_work import LostRace, UnitOfWork


async def rename(store, name, entry=None, may_guess=False):
    """A piece of work that is ready to commit."""
    work = UnitOfWork(store, entry, may_guess)
    work.put(PERSON, 1, replace(await work.get(PERSON, 1) or Person(1), name=name))
    work.enqueue(Outgoing(1, name, Act.NOTIFY, Screen(name)))
    return work


async def stored_name(store):
    person = await UnitOfWork(store).get(PERSON, 1)
    return person and person.name


async def entries(store, count):
    await inbox.receive(store, [(1, {"update_id": number}) for number in range(count)])
    return await inbox.read(store, {1: inbox.BEGINNING}, wait=None)


async def test_the_loser_of_a_race_writes_nothing(store, redis_server):
    first, second = await rename(store, "first"), await rename(store, "second")
    assert await first.commit()
    with pytest.raises(LostRace):
        await second.commit()
    assert await stored_name(store) == "first"
    assert redis_server.client.zrange(f"{store.prefix}queue:1", 0, -1) == ["first"]


async def test_a_record_is_parsed_again_only_once_it_has_changed(store, tg):
    await (await rename(store, "ours")).commit()
    assert await UnitOfWork(store).get(PERSON, 1) is await UnitOfWork(store).get(PERSON, 1)
    await (await rename(Store(store.redis, tg.bot_id), "theirs")).commit()
    assert await stored_name(store) == "theirs"


async def test_work_that_guesses_right_asks_redis_only_to_commit(store, redis_server):
    await (await rename(store, "first")).commit()
    redis_server.client.config_resetstat()
    assert await (await rename(store, "second", may_guess=True)).commit()
    assert redis_server.client.info("commandstats")["cmdstat_evalsha"]["calls"] == 1
    assert await stored_name(store) == "second"


@pytest.mark.parametrize("has_changes", [True, False])
async def test_a_guess_loses_to_another_replicas_write(store, tg, has_changes):
    await (await rename(store, "ours")).commit()
    await (await rename(Store(store.redis, tg.bot_id), "theirs")).commit()
    work = UnitOfWork(store, may_guess=True)
    assert (await work.get(PERSON, 1)).name == "ours"
    if has_changes:
        work.put(PERSON, 1, Person(1, "lost"))
    with pytest.raises(LostRace):
        await work.commit()
    assert await stored_name(store) == "theirs"


@pytest.mark.parametrize("seconds", [-30, 30])
async def test_a_guess_at_the_time_loses_if_the_clock_says_otherwise(store, seconds):
    await (work := await rename(store, "first")).commit()
    store.recent.note_time(replace(work.now, clock=work.now.clock + seconds))
    with pytest.raises(LostRace):
        await (await rename(store, "second", may_guess=True)).commit()
    assert await stored_name(store) == "first"


async def test_twenty_writers_that_try_again_lose_no_change(store):
    async def add_a_letter():
        while True:
            work = UnitOfWork(store)
            person = await work.get(PERSON, 1) or Person(1)
            work.put(PERSON, 1, replace(person, name=person.name + "x"))
            try:
                return await work.commit()
            except LostRace:
                continue

    await asyncio.gather(*(add_a_letter() for _ in range(20)))
    assert await stored_name(store) == "x" * 20


async def test_an_entry_is_committed_once_even_if_two_replicas_read_it(store):
    (entry,) = await entries(store, 1)
    assert await (await rename(store, "once", entry)).commit()
    assert not await (await rename(store, "twice", entry)).commit()
    assert await stored_name(store) == "once" and not (await read_status(store)).entries


async def test_an_update_that_arrives_twice_is_committed_once(store):
    results = []
    for name, entry in zip(("once", "twice"), await entries(store, 2), strict=True):
        work = await rename(store, name, entry)
        work.mark_seen("tap 1", seconds=60)
        results.append(await work.commit())
    assert results == [True, False]
    assert await stored_name(store) == "once" and not (await read_status(store)).entries


async def test_a_redis_that_refuses_writes_keeps_the_entry_and_takes_no_half(store, redis_server):
    (entry,) = await entries(store, 1)
    work = await rename(store, "new", entry)
    redis_server.client.config_set("maxmemory", 1)
    try:
        with pytest.raises(StoreAway):
            await work.commit()
    finally:
        redis_server.client.config_set("maxmemory", 0)
    counts = await read_status(store)
    assert (await stored_name(store), counts.entries, counts.urgent_chats) == (None, 1, 0)


async def test_two_bots_share_a_redis_and_nothing_else(store):
    await (await rename(store, "ours")).commit()
    assert await stored_name(Store(store.redis, bot_id=42)) is None


async def test_a_due_timer_is_lent_to_one_replica_and_only_a_commit_removes_it(store, redis_server):
    work = UnitOfWork(store)
    await work.get(LOBBY, "id")
    work.put_lobby(Lobby("id", None, Settings(), work.now), due_at=work.now.clock - 1)
    await work.commit()

    assert (await timers.borrow_due(store, 10, 1))[0] == ["id"]
    assert (await timers.borrow_due(store, 10, 1))[0] == []
    assert redis_server.client.zcard(f"{store.prefix}timers") == 1


@pytest.mark.parametrize("elsewhere", [0, 3_000])
async def test_of_many_lobbies_only_those_with_a_timer_are_around_a_person(store, elsewhere):
    work, ids = UnitOfWork(store), [f"{number:04}" for number in range(2_000)]
    for id in ids:
        work.link(1, LOBBY, id)
    for id in (*ids[::2], *map(str, range(10_000, 10_000 + elsewhere))):
        work.set_timer(id, 1)
    await work.commit()
    assert await scans.lobbies_around(store, 1) == ids[::2]


async def test_a_refusal_that_rests_on_a_guess_is_checked_though_the_record_is_read_again(
    store, tg
):
    await (await rename(store, "first")).commit()
    await (await rename(Store(store.redis, tg.bot_id), "elsewhere")).commit()
    work = UnitOfWork(store, may_guess=True)
    with pytest.raises(KeyError), work.undone_by(KeyError):
        raise KeyError((await work.get(PERSON, 1)).name)
    assert (await work.get(PERSON, 1)).name == "first"
    with pytest.raises(LostRace):
        await work.commit()
