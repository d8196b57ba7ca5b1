"""What becomes of a lobby that its people have left."""

import time
from dataclasses import replace

import pytest

from core.lobby.state import DAY, MINUTE, Moment
from tests.chaos.databases import records
from tests.support.driver import having, labels, last, saying
from tg_bot.store.records import LOBBY


def lobbies(play, redis_server):
    return records(redis_server, play.store.prefix, LOBBY)


async def stop(play, host):
    await play.say(host, host.chat, "/endgame")
    await play.tap(host, host.chat, "🏳")


async def play_with_computers(play, host):
    """In an invitation lobby that they have just opened."""
    for sign in ("🤖 Add", "🤖 Add", "▶️"):
        await play.tap(host, host.chat, sign)
    await stop(play, host)


async def new_lobby(play, host):
    await play.say(host, host.chat, "/play")
    await play.tap(host, host.chat, "💌")
    return await play.tap(host, host.chat, "💌 A new")


@pytest.mark.parametrize("with_a_newcomer", [False, True])
async def test_the_next_lobby_has_the_groups_new_settings_and_tells_subscribers(
    play, with_a_newcomer
):
    ann, bob, cat = people = await play.people()
    group = await play.group(people)
    await play.gather(group, [bob])
    if with_a_newcomer:
        play.tg.join(newcomer := play.tg.add_person("Zed"), group)
        await play.tap(newcomer, group, "✋")
    await play.tap(bob, group, "🚪")
    await play.wait(3 * MINUTE)
    await play.tap(cat, group, "🔔")
    assert not saying(bob.chat, "has closed")

    await play.say(ann, group, "/settings")
    await play.tap(ann, last(group), "⚡")
    await play.say(bob, group, "/newgame")
    assert "⚡ Quick" in last(group).text and "A game is gathering" in last(cat.chat).text


async def test_a_new_lobby_takes_its_host_out_of_the_old_one(play):
    _, (ann, bob, _) = await play.invitation()
    await play.tap(ann, ann.chat, "▶️")
    await stop(play, ann)
    await play.tap(ann, ann.chat, "🔁")
    await new_lobby(play, ann)
    assert "Ann" not in having(bob.chat, "🚪").text and "Bob 👑" in having(bob.chat, "🚪").text
    await play.say(ann, ann.chat, "/settings")
    assert "Settings" in last(ann.chat).text


async def test_lobbies_of_one_host_are_told_apart_by_who_is_there(play):
    _, (ann, *_) = await play.invitation()
    await play.tap(ann, ann.chat, "▶️")
    await new_lobby(play, ann)
    await play.say(ann, ann.chat, "/settings")
    assert sorted(labels(last(ann.chat))) == [
        "⚙️ With friends · Ann (Ann)",
        "⚙️ With friends · Ann (Bob, Cat)",
    ]


async def test_the_same_people_in_groups_of_one_name_are_numbered(play):
    ann, _, _ = people = await play.people()
    for _ in range(2):
        await play.gather(await play.group(people), people)
    await play.say(ann, ann.chat, "/leave")
    assert labels(last(ann.chat)) == ["🚪 1. Family (Bob, Cat)", "🚪 2. Family (Bob, Cat)"]


async def test_lobbies_in_which_nobody_played_do_not_pile_up(play, redis_server):
    _, (ann,) = await play.invitation(1)
    for _ in range(5):
        (id,) = lobbies(play, redis_server)
        await play.press(ann, last(ann.chat), f"friends!:{id}:0:0:")
    assert len(lobbies(play, redis_server)) == 1
    assert len(saying(ann.chat, "Send your friends this link")) == 1


async def test_past_the_limit_only_a_lobby_whose_logs_are_gone_makes_room(
    start_bot, redis_server, limits
):
    limits["invitations_of_a_person"] = 2
    play = await start_bot()
    _, (ann,) = await play.invitation(1)
    (first,) = lobbies(play, redis_server)
    await play_with_computers(play, ann)
    await new_lobby(play, ann)
    await play_with_computers(play, ann)
    before = lobbies(play, redis_server)
    assert "too many lobbies" in (await new_lobby(play, ann)).text
    assert lobbies(play, redis_server) == before

    await play.put(replace(before[first], touched=Moment(0, time.time() - 31 * DAY)))
    await new_lobby(play, ann)
    after = lobbies(play, redis_server)
    assert len(after) == 2 and first not in after


async def test_forgetting_takes_the_lobbies_that_only_they_had(play, redis_server):
    _, (ann, bob, _) = await play.invitation()
    (shared,) = lobbies(play, redis_server)
    await play.tap(ann, ann.chat, "▶️")
    await stop(play, ann)
    await new_lobby(play, ann)
    await play_with_computers(play, ann)
    await new_lobby(play, ann)
    await play.say(ann, ann.chat, "/forgetme")
    await play.tap(ann, ann.chat, "🗑")

    keys = (key.removeprefix(play.store.prefix) for key in redis_server.client.keys("*"))
    of_lobbies = (key for key in keys if key.startswith(("lobby:", "log:", "home:", "windows:")))
    assert {key.split(":")[1] for key in of_lobbies} == {shared}
    await play.tap(bob, bob.chat, "📜")
    assert "no longer kept" not in last(bob.chat).text


async def test_a_friends_forgetting_leaves_an_idle_invitation_working(play):
    link, (_, bob, cat) = await play.invitation()
    await play.wait(DAY)
    await play.say(bob, bob.chat, "/forgetme")
    await play.tap(bob, bob.chat, "🗑")
    await play.follow(cat, link)
    assert "1. Cat 👑" in last(cat.chat).text
