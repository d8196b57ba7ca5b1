"""The crown, and a place in a cup's final, as a page has them."""

from dataclasses import replace

import pytest

from core.lobby.state import MINUTE
from tests.support.groups import hosted_with_no_seat
from tests.support.nights import play_game, side_by_side


@pytest.fixture(autouse=True)
def no_need_to_beat(limits):
    limits["silence_seconds"] = 600


async def test_the_crown_is_offered_only_while_the_host_is_away(pages, play):
    group, (_, bob, _) = await play.lobby()
    page = await pages.open(bob)
    assert "take_crown" not in page.deeds and not (await page.do("take_crown"))["done"]

    await play.wait(10 * MINUTE)
    await page.until(lambda: "take_crown" in page.deeds)
    assert [(await page.do("take_crown"))["done"] for _ in range(2)] == [True, False]
    assert await play.host(group) is bob


async def test_a_host_who_waits_for_the_next_game_pauses_this_one(pages, play):
    people = await play.people()
    group = await play.group(people)
    zed = await hosted_with_no_seat(play, group, people)
    await play.tap(people[0], group, "▶️")
    await play.say(zed, zed.chat, "/start")
    await play.tap(zed, group, "✋")
    page = await pages.open(zed)
    assert page.deeds["pause"] == "menu" and (await page.do("pause"))["done"]
    await page.until(lambda: "resume" in page.deeds)


async def test_a_runner_up_is_promised_nothing_and_is_told_when_they_are_out(pages, play):
    group, (hospital, school, _) = await side_by_side(play, 15, "🏆")
    await play_game(play, hospital)
    lobby = await play.stored(group)
    winner, runner_up = (play.tg.people[one.id] for one in lobby.cup.finalists)
    sure, unsure = await pages.open(winner), await pages.open(runner_up)
    assert "You have a place in the final" in sure.state["advice"]
    assert "So far you are in the final" in unsure.state["advice"]
    assert "So far" in (await play.tap(runner_up, runner_up.chat, "🔁")).text

    # So that whoever comes second in the next heat has done better.
    first, *others = lobby.cup.heats
    worst = tuple(replace(one, items=-1) for one in first.entrants)
    heats = (replace(first, entrants=worst), *others)
    await play.put(replace(lobby, cup=replace(lobby.cup, heats=heats)))
    await play_game(play, school)
    await unsure.until(lambda: "you are not in the final" in unsure.state["advice"])
    assert "You have a place in the final" in sure.state["advice"]
