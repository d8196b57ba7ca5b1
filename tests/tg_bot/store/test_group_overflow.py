"""What format 4 adds: a large group's overflow, and the way into it from every earlier format."""

from dataclasses import replace

import pytest

from core.results.ratings import Standing
from tests.support.moments import restore_saved
from tg_bot.store import large_groups
from tg_bot.store.records import GROUP, Group
from tg_bot.store.unit_of_work import LostRace, UnitOfWork

LARGE = Group(
    -1,
    "de",
    standings={id: Standing(20 + id / 7, games=id) for id in range(1, 2_500)},
    subscribers=tuple(range(1_000, 2_200)),
)


async def put(store, group):
    work = UnitOfWork(store)
    work.put(GROUP, group.id, group)
    await work.commit()


async def opened(store, chat):
    while True:
        work = UnitOfWork(store)
        try:
            group = await large_groups.load(work, chat)
        except LostRace:
            continue
        return group, await large_groups.whole(work, group)


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.slow
async def test_a_group_of_an_earlier_format_moves_out_whole_and_plays_on(
    start_bot, limits, version
):
    limits["people_in_a_group_record"] = 1
    play = await start_bot()
    group, people = await restore_saved(play, version, "mid-game")
    before = await UnitOfWork(play.store).get(GROUP, group.id)
    record, after = await opened(play.store, group.id)
    assert after == before and before.standings and record.overflow and not record.standings

    for person in people:
        await play.say(person, person.chat, "/hand")
    await play.play_out(people)
    _, after = await opened(play.store, group.id)
    assert [standing.games for standing in after.standings.values()] == [2, 2, 2]


async def test_a_move_that_is_cut_short_loses_nothing_and_is_made_again(store, monkeypatch):
    await put(store, LARGE)
    commit, commits = UnitOfWork.commit, []

    async def dies_at_the_third(work):
        commits.append(work)
        if len(commits) == 3:
            raise ConnectionError
        return await commit(work)

    monkeypatch.setattr(UnitOfWork, "commit", dies_at_the_third)
    with pytest.raises(ConnectionError):
        await opened(store, LARGE.id)
    assert await UnitOfWork(store).get(GROUP, LARGE.id) == LARGE
    record, after = await opened(store, LARGE.id)
    assert after == LARGE and len(GROUP.write(record)) < 300


async def test_a_move_gives_way_to_a_change_that_came_first(store):
    await put(store, LARGE)
    late = UnitOfWork(store)
    await late.get(GROUP, LARGE.id)
    await put(store, changed := replace(LARGE, subscribers=(7,)))
    with pytest.raises(LostRace):
        await large_groups.load(late, LARGE.id)
    assert (await opened(store, LARGE.id))[1] == changed
