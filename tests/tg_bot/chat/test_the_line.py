"""More people than seats."""

import asyncio

from tests.support.driver import buttons, having, labels, last, saying, texts
from tests.support.groups import send_unoffered
from tests.support.nights import CROWD, crowd, play_game, players, side_games
from tests.support.wire import Action


async def stop(play, by, group):
    await play.say(by, group, "/endgame")
    await play.tap(by, last(group), "🏳")


async def test_the_line_gets_the_next_seats_before_those_who_have_just_played(play):
    group, people = await crowd(play, 10)
    assert "In line: 3\nGuest08, Guest09, Guest10" in last(group).text
    assert "You are in line" in (await play.tap(people[9], group, "▶️")).text
    await play.tap(people[0], group, "▶️")
    assert set(await play.seats(group)) == set(people[:7])
    assert len(saying(group, "In line: 3")) == 1

    await stop(play, people[0], group)
    lobby = await play.stored(group)
    assert [one.name for one in lobby.people[:3]] == ["Guest08", "Guest09", "Guest10"]
    assert len(lobby.line) == 3 and buttons(last(group), "👥"), "open with no need of 🔁"


async def test_a_seat_that_is_given_up_goes_to_the_first_in_line(play):
    group, people = await crowd(play, 9)
    await play.tap(people[2], group, "🚪")
    assert "7. Guest08" in last(group).text and "In line: 1\nGuest09" in last(group).text
    await play.tap(people[8], group, "🚪")
    assert "In line" not in last(group).text and not buttons(last(group), "👥", "🏆")


async def test_those_in_line_start_another_game_as_soon_as_they_are_enough(play):
    group, people = await crowd(play, 9)
    await play.tap(people[0], group, "▶️")
    line = having(group, "🚪")
    assert "With 3 in line" in line.text and not buttons(line, "▶️")
    late = await play.bystander(group, "Late")
    assert "in line" in (await play.tap(late, line, "✋")).text
    assert "those who are in line" in (await play.tap(people[1], line, "▶️")).text

    await asyncio.gather(*(play.tap(one, line, "▶️") for one in (late, people[8])))
    (game,) = await side_games(play, group)
    assert set(players(play, game)) == {late, *people[7:]}
    assert line.deleted and saying(group, "🛒 Mall") and saying(group, "🏥 Hospital")


async def test_the_fiftieth_is_told_so_and_is_not_sent_to_the_private_chat(start_bot, tg):
    play = await start_bot()
    group, people = await crowd(play, 49)
    stranger = tg.add_person(CROWD[49])
    tg.join(stranger, group)
    lobby = having(group, "👥")
    tap = await send_unoffered(play, stranger, lobby, Action.JOIN)
    assert "line are full" in tap.text and not tap.url
    assert "👥 Everyone plays: " + " + ".join("7" * 7) in labels(having(group, "👥"))

    await play.tap(people[0], group, "👥")
    tap = await play.press(stranger, last(group), f"join:{(await play.stored(group)).id}:0:0:")
    assert "line are full" in tap.text, "their places are kept"


async def test_an_eighth_game_has_to_wait(play):
    group, people = await crowd(play, 43)
    await play.tap(people[0], group, "👥")
    for late in await play.people(3, CROWD[43:]):
        play.tg.join(late, group)
        await play.tap(late, group, "✋")
    tap = await send_unoffered(play, late, having(group, "✋"), Action.START)
    assert "Seven games are on" in tap.text


async def test_seven_see_no_line_no_name_and_no_cup(play):
    group, people = await play.game(7)
    await play.play_out(people)
    await play.tap(people[0], group, "🔁")
    seen = " ".join(text for chat in (group, people[0].chat) for text in texts(chat))
    assert not any(word in seen for word in ("In line", "Mall", "cup", "Final"))
    assert not buttons(last(group), "👥", "🏆")


async def test_friends_with_no_group_split_too_and_come_back_together(play):
    _, people = await play.invitation(8)
    await play.tap(people[7], people[7].chat, "👥")
    assert not any(having(one.chat, "👥") for one in people)
    for name in ("Hospital", "School"):
        await play_game(play, [one for one in people if saying(one.chat, name)])
    await play.tap(people[3], people[3].chat, "🔁")
    assert all(having(one.chat, "👥") for one in people)
