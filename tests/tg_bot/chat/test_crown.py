"""👑 in the chat: looking gains no right, and the host's rights need no seat."""

import pytest

from core.lobby.state import MINUTE
from tests.support.driver import having, labels, last, saying
from tests.support.groups import hosted_with_no_seat, set_up
from tests.support.nights import CROWD, side_by_side, side_games


async def test_whoever_opens_a_lobby_is_seated_but_not_whoever_brings_it_back(play):
    _, bob, cat = people = await play.people()
    group = await play.group(people)
    await play.tap(bob, group, "🎲")
    await play.say(cat, group, "/newgame")
    assert "1. Bob 👑" in last(group).text and "Cat" not in last(group).text


@pytest.mark.quick
async def test_a_latecomer_to_a_cup_gets_no_crown(play):
    group, heats = await side_by_side(play, 8, "🏆")
    host, ninth = await play.host(group), await play.bystander(group, "Zed")
    await play.say(ninth, group, "/newgame")
    await play.tap(ninth, group, "✋ Join")
    lobby = having(group, "🤖")
    assert "Only the host" in (await play.tap(ninth, lobby, "⚙️")).text
    assert not having(group, "👑")

    await play.doze_off(host, next(heat for heat in heats if host in heat))
    assert "still in it" in (await play.tap(ninth, lobby, "👑")).text
    assert await play.host(group) is host


async def test_someone_whom_a_host_with_no_seat_has_removed_gets_no_crown(play):
    _, bob, cat = people = await play.people()
    group = await play.group(people)
    zed = await hosted_with_no_seat(play, group, [bob, cat])
    await play.remove(zed, group, "Bob")
    await play.tap(bob, group, "✋")
    assert "Only the host" in (await play.tap(bob, group, "⚙️")).text

    await play.wait(2 * MINUTE)
    assert "has removed you" in (await play.tap(bob, group, "👑")).text
    assert "You are the host" in (await play.tap(cat, group, "👑")).text
    assert saying(group, "Cat is the host now") and not having(group, "👑")


async def test_the_settings_only_offer_the_crown(play):
    group, (ann, bob, _) = await play.lobby()
    await play.wait(10 * MINUTE)
    await play.say(bob, group, "/settings")
    offer = last(group)
    assert labels(offer) == ["👑 Become the host"] and await play.host(group) is ann

    crown = offer.buttons[0]
    await play.press(bob, offer, crown)
    assert "already the host" in (await play.press(bob, offer, crown)).text
    assert offer.deleted and len(saying(group, "Bob is the host now")) == 1


async def test_the_crown_is_off_offer_once_the_host_is_back(play):
    group, (ann, *_) = await play.lobby()
    await play.wait(10 * MINUTE)
    assert having(group, "👑")
    await play.say(ann, group, "/top")
    assert not having(group, "👑")


async def test_everyone_in_an_invitation_lobby_is_told(play):
    link, (ann, bob, cat) = await play.invitation()
    await play.wait(10 * MINUTE)
    await play.tap(bob, bob.chat, "👑")
    assert all(saying(one.chat, "Bob is the host now") for one in (ann, bob, cat))

    guests = await play.people(5, CROWD)
    for guest in guests:
        await play.follow(guest, link)
    await play.tap(bob, bob.chat, "👥")
    await play.follow(late := (await play.people(1, ["Zed"]))[0], link)
    while not having(bob.chat, "🙋"):
        for person in (one for one in (ann, cat, *guests) if having(one.chat, "🎒", "🧟")):
            await play.move(person)
        await play.wait(46)
    await play.tap(late, late.chat, "👑")
    assert saying(bob.chat, "Zed is the host now")


async def test_a_side_games_host_keeps_nobody_out_and_sets_no_language(play):
    group, _ = await side_by_side(play, 8)
    lobby = await play.stored(group)
    game = next(one for one in await side_games(play, group) if one.host != lobby.host)
    host, rival = play.tg.people[game.host], next(p for p in game.people if p.id != game.host)
    await play.say(host, group, "/settings")
    await play.tap(host, group, "❌", rival.name)
    question = having(group, "❌")
    assert labels(question) == ["❌ Remove", "↩️ Back"]

    for forged in (f"bar:{game.id}:1:0:{rival.id}", f"tongue:{game.id}:1:0:de"):
        assert "for the lobby's settings" in (await play.press(host, question, forged)).text
    assert await play.stored(group) == lobby


async def test_where_only_admins_start_only_they_count_down_again(play):
    group, (admin, bob, cat) = await set_up(play, "▶️", "⏱")
    await play.gather(group, [bob, cat])
    await play.wait(2 * MINUTE)
    await play.tap(bob, group, "🤖")
    assert "only admins start" in (await play.tap(bob, group, "⏱")).text
    await play.wait(2 * MINUTE)
    assert not (await play.stored(group)).match

    assert "begins again" in (await play.tap(admin, group, "⏱")).text
    assert "put off" in (await play.tap(bob, group, "⏱")).text
    await play.wait(4 * MINUTE)
    assert (await play.stored(group)).match


async def test_a_host_with_no_seat_pauses_and_resumes(play):
    group, people = await set_up(play, "⏸")
    zed = await hosted_with_no_seat(play, group, people)
    await play.tap(people[1], group, "▶️")
    await play.tap(zed, group, "⏸")
    assert "The host pauses the game" in having(group, "👀").text and not play.on_turn(people)
    await play.tap(zed, group, "▶️")
    assert play.on_turn(people)
