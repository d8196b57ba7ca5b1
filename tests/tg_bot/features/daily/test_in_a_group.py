"""/daily in a group."""

import pytest

from core.challenges.progress import Score
from tests.support.challenges import begin, give_up, make_par, ranked
from tests.support.driver import last, saying
from tests.support.nights import CROWD, side_by_side
from tg_bot.features.daily import storage
from tg_bot.store.records import GROUP
from tg_bot.store.unit_of_work import UnitOfWork


@pytest.mark.parametrize("is_large", [False, True])
async def test_it_ranks_its_own_players_today_and_moves_no_rating(
    day, start_bot, redis_server, limits, is_large
):
    if is_large:
        limits["people_in_a_group_record"] = 0
    play = await start_bot()
    group, people = await play.game()
    await play.play_out(people)
    await play.wait(7 * 3600)  # the seats are freed
    ann, bob, cat = sorted(people, key=lambda person: person.first_name)
    (stranger,) = await play.people(1, names=["Zed"])
    await play.say(ann, group, "/top")
    ratings = last(group).text

    await begin(play, ann)
    await give_up(play, ann)
    for person in (bob, stranger):
        await make_par(play, person)
    await begin(play, cat)
    assert await ranked(play, group, cat) == ["🥇 Bob · 6 rounds", "🧟 Ann · no win"]
    await play.say(ann, group, "/top")
    assert last(group).text == ratings

    redis_server.turn_to(1)
    assert "no results" in (await ranked(play, group, bob))[0]
    assert not redis_server.client.keys("*:best:*")


async def test_whoever_asks_or_taps_there_is_one_of_its_players(day, play, tg):
    (ann,) = await play.people(1)
    await make_par(play, ann)
    bob, cat = tg.add_person("<b>Bob</b>"), tg.add_person("Cat")
    group = await play.group([ann, bob, cat])
    await play.say(ann, group, "/daily")

    tap = await play.tap(bob, group, "📅")
    await play.follow(bob, tap.url)
    await make_par(play, bob)
    assert [line.replace("\u2060", "") for line in await ranked(play, group, cat)] == [
        "1. Ann · 6 rounds",
        "1. <b>Bob</b> · 6 rounds",
    ]


async def test_whoever_has_left_is_not_shown_until_they_are_back_and_ask(day, play, tg):
    group, (ann, bob, cat) = await play.game()
    await play.play_out([ann, bob, cat])
    await make_par(play, ann)
    for person in (ann, bob):
        tg.leave(person, group)
    await play.settle()
    await make_par(play, bob)
    assert "no results" in (await ranked(play, group, cat))[0]

    tg.join(bob, group)
    await play.say(bob, group, "/daily")
    assert await ranked(play, group, cat) == [f"🥇 {bob.first_name} · 6 rounds"]


async def test_it_says_whom_it_covers_and_a_tap_adds_a_result_to_that_message(day, play):
    ann, bob, cat = await play.people()
    group = await play.group([ann, bob, cat])
    await make_par(play, ann)
    await play.say(bob, group, "/daily")
    ranking = last(group)
    assert "covers only those who" in ranking.text and "Nobody" not in ranking.text

    for _ in range(2):
        assert "counts here now" in (await play.tap(ann, ranking, "➕")).text
    assert "🥇 Ann · 6 rounds" in ranking.text and len(saying(group, "📅")) == 1

    await play.follow(cat, (await play.tap(cat, ranking, "➕")).url)
    await play.tap(cat, last(cat.chat), "▶️")
    await give_up(play, cat)
    assert await ranked(play, group, bob) == ["🥇 Ann · 6 rounds", "🧟 Cat · no win"]


async def test_a_full_list_says_that_it_has_only_the_best(day, play):
    people = await play.people(storage.LISTED, CROWD)
    group = await play.group(people)
    for person in people:
        await begin(play, person)
        await give_up(play, person)
        await play.say(person, group, "/daily")
        assert ("Only the best 20" in last(group).text) == (person is people[-1])


async def test_yesterdays_ranking_keeps_its_results(day, play, redis_server):
    ann, bob = await play.people(2)
    group = await play.group([ann, bob])
    await make_par(play, ann)
    await play.say(ann, group, "/daily")
    old = last(group)
    redis_server.turn_to(1)
    await make_par(play, bob)
    await play.tap(bob, old, "➕")
    assert "🥇 Ann" in old.text and "🥇 Bob" in last(group).text


async def test_a_seat_in_a_game_beside_the_lobby_is_a_seat_here(day, play):
    group, ((first, *_), (second, *_)) = await side_by_side(play, 8)
    await begin(play, first)
    await give_up(play, first)
    assert await ranked(play, group, second) == [f"🧟 {first.first_name} · no win"]


async def test_someone_who_left_during_their_first_game_is_not_shown(day, play, tg):
    group, (ann, bob, cat) = await play.game()
    tg.leave(ann, group)
    await play.settle()
    await play.play_out([bob, cat])
    await make_par(play, ann)
    assert "no results" in (await ranked(play, group, cat))[0]


@pytest.mark.parametrize("first", ["old", "new"])
@pytest.mark.parametrize("is_large", [False, True])
async def test_an_upgrade_loses_no_member_and_brings_back_nobody_who_left(
    day, start_bot, tg, limits, is_large, first
):
    if is_large:
        limits["people_in_a_group_record"] = 0
    play = await start_bot()
    group, (gone, asker, _) = await play.game()
    await play.play_out(await play.seats(group))
    early, late, leaver = [await play.bystander(group, name) for name in ("Dan", "Eve", "Fay")]
    for person in (early, late, leaver):
        await play.say(person, group, "/daily")
    for person in (gone, early, leaver):
        await make_par(play, person)
    tg.leave(gone, group)
    await play.settle()

    supergroup = tg.migrate(group, first=first)
    await play.settle()
    tg.leave(leaver, supergroup)
    await begin(play, late)
    await give_up(play, late)
    assert await ranked(play, supergroup, asker) == ["🥇 Dan · 6 rounds", "🧟 Eve · no win"]

    tg.join(gone, supergroup)
    await ranked(play, supergroup, gone)
    assert len(await ranked(play, supergroup, asker)) == 3


async def test_a_group_keeps_only_its_best(day, store):
    work = UnitOfWork(store)
    await work.get(GROUP, -1)
    for person in range(100, 0, -1):
        storage.enlist(work, day, -1, person, Score(person, won=True))
    await work.commit()
    assert await storage.listed(work, day, -1) == list(range(1, 21))
