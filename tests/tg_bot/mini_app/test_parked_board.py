"""While all its players are in the app, a group's board says so and skips their moves."""

from dataclasses import replace

import pytest

from tests.support.driver import having, last, saying
from tests.support.pages import everyone, next_move, play_out, settle

PARKED = "Everyone is playing in the app"


def calls_to(tg, chat):
    return [call.method for call in tg.calls if call.chat_id == chat.id]


@pytest.fixture
async def parked(pages, play):
    """A game that began in the chat, after one move in the app."""
    group, people = await play.game(5)
    opened = await everyone(pages, play, people)
    await next_move(opened)
    await settle(play, *opened)
    return group, people, opened


async def test_it_gives_its_age_and_the_way_to_watch_and_then_costs_nothing(tg, parked, play):
    group, _, opened = parked
    board = last(group)
    assert PARKED in board.text and "how things stood in round 1" in board.text
    assert "Now playing" not in board.text and having(group, "🎮") == board
    tg.calls.clear()
    for _ in range(6):
        await next_move(opened)
    await settle(play, *opened)
    assert calls_to(tg, group) == []


async def test_it_follows_every_move_while_one_player_is_in_the_chat(pages, play):
    group, people = await play.game(5)
    opened = await everyone(pages, play, people[:4])
    for mover in people[1:3]:
        await next_move(opened)
        await settle(play, *opened)
        assert f"Now playing: {mover.first_name}" in last(group).text


@pytest.mark.parametrize("how", ["hidden", "closed", "silent"])
async def test_it_catches_up_when_a_page_goes(tg, parked, play, how):
    group, people, opened = parked
    await next_move(opened)
    await settle(play, *opened)
    if how == "silent":
        await play.wait(13)
    else:
        await (opened[0].close() if how == "closed" else opened[0].send("visible", visible=False))
    await tg.until(lambda: f"Now playing: {people[2].first_name}" in last(group).text)
    assert PARKED not in last(group).text


async def test_it_shows_a_pause_and_is_parked_again_after_it(parked, play):
    group, people, opened = parked
    host = opened[people.index(await play.host(group))]
    await host.do("pause")
    await settle(play, *opened)
    assert "pauses the game" in last(group).text and PARKED not in last(group).text
    await host.do("resume")
    await settle(play, *opened)
    assert PARKED in last(group).text


async def test_asking_for_it_gives_the_present_position_with_its_round(parked, play):
    group, _, opened = parked
    for _ in range(5):
        await next_move(opened)
    await play.say(await play.bystander(group, "Gus"), group, "/board")
    assert "how things stood in round 2" in last(group).text


@pytest.mark.parametrize("style", ["text", "picture"])
async def test_a_game_played_wholly_in_the_app_ends_on_its_last_position(pages, play, style):
    group, people = await play.lobby()
    lobby = await play.stored(group)
    await play.put(replace(lobby, settings=replace(lobby.settings, pictures=style == "picture")))
    opened = await everyone(pages, play, people)
    await opened[0].do("start")
    await settle(play, *opened)
    assert PARKED in last(group).text and not last(group).photo
    await play_out(opened)
    await settle(play, *opened)
    assert saying(group, "Game over") and not saying(group, PARKED)
    assert having(group, "🔁")
