"""A seat that is given up is a loss, even in a game that nobody wins."""

import pytest

from core.lobby.state import DAY, HOUR
from core.results.statistics import Statistics
from tests.support.challenges import begin, give_up, store_deals
from tests.support.driver import last, saying
from tests.support.nights import side_by_side
from tg_bot.store.records import STATISTICS
from tg_bot.store.unit_of_work import UnitOfWork

ON_A_RUN = Statistics(games=2, wins=2, streak=2, best_streak=2)
BEATEN = Statistics(games=3, wins=2, streak=0, best_streak=2, unfinished=1)


async def put_on_a_run(play, *people):
    work = UnitOfWork(play.store)
    for person in people:
        work.put(STATISTICS, person.id, ON_A_RUN)
    await work.commit()


async def statistics(play, *people):
    return await UnitOfWork(play.store).get_all(STATISTICS, (person.id for person in people))


@pytest.mark.parametrize("command", ["/endgame", "/leave"])
async def test_alone_it_asks_and_then_ends_a_run_of_wins(play, command):
    ann = await play.alone()
    await put_on_a_run(play, ann)
    await play.say(ann, ann.chat, command)
    assert "ends a winning streak" in last(ann.chat).text
    assert await statistics(play, ann) == [ON_A_RUN]
    await play.tap(ann, last(ann.chat), "🏳")
    assert await statistics(play, ann) == [BEATEN]


async def test_so_does_a_game_alone_that_is_left_to_expire(play):
    ann = await play.alone()
    await put_on_a_run(play, ann)
    await play.wait(31 * DAY)
    assert await statistics(play, ann) == [BEATEN]


@pytest.mark.parametrize("command", ["/daily", "/ladder"])
async def test_so_does_a_first_try_or_a_step(play, command):
    await store_deals(play.store)
    (ann,) = await play.people(1)
    await put_on_a_run(play, ann)
    await begin(play, ann, command)
    await give_up(play, ann)
    assert await statistics(play, ann) == [BEATEN]


async def test_practice_does_not(play):
    await store_deals(play.store)
    (ann,) = await play.people(1)
    await begin(play, ann)
    await give_up(play, ann)
    await put_on_a_run(play, ann)
    await play.tap(ann, ann.chat, "🔁")
    await give_up(play, ann)
    assert await statistics(play, ann) == [ON_A_RUN]


async def test_a_game_against_computers_in_a_group_is_given_up_like_one_alone(play):
    group, (ann,) = await play.lobby(1)
    await put_on_a_run(play, ann)
    for sign in ("🤖", "🤖", "▶️", "🏳", "🏳"):
        await play.tap(ann, group, sign)
    assert await statistics(play, ann) == [BEATEN]


async def test_people_who_call_a_game_off_lose_nothing_but_one_who_had_left_does(play):
    group, (host, stays, leaves) = await play.lobby()
    await put_on_a_run(play, host, stays, leaves)
    await play.tap(host, group, "▶️")
    await play.say(leaves, group, "/leave")
    await play.say(host, group, "/endgame")
    assert "It counts as a loss for: Cat." in last(group).text
    await play.tap(host, last(group), "🏳")
    assert await statistics(play, host, stays, leaves) == [ON_A_RUN, ON_A_RUN, BEATEN]


async def test_everyone_who_leaves_loses(play):
    group, people = await play.game()
    await put_on_a_run(play, *people)
    for person in people:
        await play.say(person, group, "/leave")
    assert saying(group, "Everyone has left") and await statistics(play, *people) == [BEATEN] * 3


async def test_a_heat_that_stays_paused_does_not_say_that_its_players_have_left(play):
    group, games = await side_by_side(play, 8, "🏆")
    await put_on_a_run(play, *games[0])
    for game in games:
        await play.say(game[0], group, "/pause")
    await play.wait(7 * HOUR)
    assert saying(group, "The cup cannot wait") and not saying(group, "Everyone has left")
    assert await statistics(play, *games[0]) == [ON_A_RUN] * 4
