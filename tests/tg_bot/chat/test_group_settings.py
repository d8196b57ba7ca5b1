"""The admin's evening: a group's own settings, and the countdown."""

import pytest

from core.lobby.state import DAY, MINUTE
from tests.support.driver import having, labels, last, saying
from tests.support.groups import set_up
from tests.support.nights import crowd, side_games


async def test_only_an_admin_sees_or_changes_the_groups_settings(play):
    people = ann, bob, _ = await play.people()
    group = await play.group(people)
    await play.say(bob, group, "/settings")
    assert "Only a group admin" in last(group).text
    await play.say(ann, group, "/settings")
    panel = last(group)
    assert "Group settings" in panel.text and not having(group, "✋")

    await play.say(bob, group, "/newgame")
    for sign in ("⚡", "🧹"):
        assert "Only a group admin" in (await play.tap(bob, panel, sign)).text
    await play.tap(bob, group, "⚙️")
    assert "Only a group admin" in (await play.tap(bob, group, "🏠")).text


async def test_a_new_lobby_of_any_topic_begins_with_the_defaults(play, tg):
    group, (ann, bob, _) = await set_up(play, "⏳ 30", "⚡", forum=True)
    for topic in (None, tg.add_topic(group, "Cards")):
        await play.say(bob, group, "/join", topic=topic)
        assert "30 s a turn\n⚡ Quick" in last(group).text

    await play.tap(bob, group, "⚙️")
    await play.tap(bob, group, "⏳ 90")
    await play.wait(DAY)
    await play.say(ann, group, "/newgame", topic=topic)
    assert "30 s a turn" in last(group).text, "a host's choice was for that evening"


async def test_starting_and_pausing_can_be_kept_from_players(play):
    group, people = await set_up(play, "▶️", "⏸")
    ann, bob, cat = people
    await play.gather(group, [bob, cat, ann])
    assert "only admins start" in (await play.tap(bob, group, "▶️")).text
    await play.tap(bob, group, "⚙️")
    assert "only admins start" in (await play.tap(bob, group, "⏱")).text
    await play.tap(ann, having(group, "✋"), "▶️")

    assert "only the host" in (await play.tap(cat, group, "⏸")).text
    await play.tap(bob, group, "⏸")
    assert (await play.stored(group)).match.pause


async def test_a_change_reaches_games_that_are_running(play):
    group, people = await crowd(play, 8)
    await play.tap(people[0], group, "👥")
    dan = await play.bystander(group)
    play.tg.promote(dan, group)
    await play.say(dan, group, "/settings")
    await play.tap(dan, group, "⚙️", "lobby")
    await play.tap(dan, group, "🏠")
    await play.tap(dan, last(group), "⏸")
    assert [game.group_settings.hosts_pause for game in await side_games(play, group)] == [
        True,
        True,
    ]


@pytest.mark.parametrize("is_tidy", [True, False])
async def test_replies_remove_themselves_if_the_group_wants_that(play, start_bot, is_tidy):
    group, (ann, *_) = await set_up(play, *["🧹"] * is_tidy)
    before = len(saying(group, ""))
    for command in ("/top", "/rules", "/help"):
        await play.say(ann, group, command)
    await play.say(ann, ann.chat, "/help")
    await play.wait(2 * MINUTE - 10)
    assert len(saying(group, "")) == before + 4

    await start_bot.stop()
    await (await start_bot()).wait(11)
    assert len(saying(group, "")) == before + 4 * (not is_tidy)
    assert saying(ann.chat, "/stats")


async def test_a_lobby_starts_by_itself_and_anyone_seated_can_put_that_off(play):
    group, people = await set_up(play, "⏱")
    await play.gather(group, people)
    assert "Starts by itself" in last(group).text
    dan = await play.bystander(group)
    assert "no seat" in (await play.tap(dan, group, "⏱")).text
    await play.tap(people[2], group, "⏱")

    await play.wait(3 * MINUTE)
    assert not (await play.stored(group)).match
    await play.wait(MINUTE)
    assert play.on_turn(people)


async def test_with_too_few_the_countdown_lapses_and_can_begin_again(play):
    group, people = await set_up(play, "⏱")
    await play.gather(group, people[:2])
    await play.wait(2 * MINUTE)
    lobby = last(group)
    assert "Starts by itself" not in lobby.text and "⏱ Count down again" in labels(lobby)
    await play.tap(people[2], lobby, "✋")
    await play.tap(people[2], lobby, "⏱")
    await play.wait(2 * MINUTE)
    assert play.on_turn(people)


async def test_a_countdown_leaves_nobody_in_line(play):
    group, people = await set_up(play, "⏱", count=8)
    await play.gather(group, people)
    await play.wait(2 * MINUTE)
    assert len(await side_games(play, group)) == 2
