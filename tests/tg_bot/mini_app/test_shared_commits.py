"""Pages that answer together share a commit, and none counts on another's that was not made."""

import asyncio
from functools import partial

import pytest

from tg_bot.chat import sparing
from tg_bot.mini_app.gateway import Gateway
from tg_bot.mini_app.shared_commits import SharedCommits
from tg_bot.store.records import PERSON, Person
from tg_bot.store.unit_of_work import UnitOfWork
from tg_bot.worker.attempts import attempt


@pytest.fixture
def commits(play, start_bot):
    app = start_bot.app
    gateway = Gateway(
        store=app.store,
        setup=app.setup,
        attempt=partial(attempt, app.store, None),
        attend=sparing.attend,
        depart=sparing.depart,
        actions={},
        epilogue=None,
        watch_checks=(),
    )
    return SharedCommits(gateway)


class Arrival:
    """A job that stores a person, once it is let."""

    def __init__(self, person, is_held=False):
        self.person, self.works = person, []
        self.has_begun, self.may_go_on = asyncio.Event(), asyncio.Event()
        if not is_held:
            self.may_go_on.set()

    async def __call__(self, context):
        self.works.append(context.work)
        self.has_begun.set()
        await self.may_go_on.wait()
        context.work.put(PERSON, self.person, Person(self.person, "Guest"))


async def stored(store):
    return [person.id for person in await UnitOfWork(store).get_all(PERSON, range(1, 6))]


async def test_changes_that_come_together_are_made_once_and_in_one_commit(commits, store):
    jobs = [Arrival(person) for person in range(1, 6)]
    await asyncio.gather(*map(commits.change, jobs))
    assert await stored(store) == [1, 2, 3, 4, 5]
    assert [job.works for job in jobs] == [jobs[0].works[:1]] * 5


async def test_one_that_comes_during_a_commit_is_made_in_the_next(commits, store):
    first, late = Arrival(1, is_held=True), Arrival(2)
    changes = [asyncio.create_task(commits.change(first))]
    await first.has_begun.wait()
    changes.append(asyncio.create_task(commits.change(late)))
    await asyncio.sleep(0)
    first.may_go_on.set()
    await asyncio.gather(*changes)
    assert await stored(store) == [1, 2]
    assert len(first.works) == len(late.works) == 1 and first.works != late.works


async def test_the_others_go_on_when_the_page_that_commits_for_them_is_closed(commits, store):
    first, second = Arrival(1, is_held=True), Arrival(2)
    closed, other = (asyncio.create_task(commits.change(job)) for job in (first, second))
    await first.has_begun.wait()
    closed.cancel()
    await other
    assert await stored(store) == [2]
