"""Someone who has never pressed Start plays everything in the app."""

from urllib.parse import parse_qs, urlsplit

import pytest

from core.lobby import sides
from tests.support.driver import CHOICES, having, last, saying
from tests.support.nights import crowd, side_games
from tests.support.pages import code_in, offers, play_out, settle, signs
from tests.support.waiting import until_polled_twice


def calls_to(tg, person):
    return [call for call in tg.calls if call.chat_id == person.id]


async def hosting(pages, person):
    """Their page, in a lobby for friends, and what its invitation asks for."""
    page = await pages.open(person)
    await page.tap(page.state["onward"], "💌")
    await page.until(lambda: page.state["invitation"])
    return page, parse_qs(urlsplit(page.state["invitation"]).query)["startapp"][0]


@pytest.fixture
async def game_with_zed(pages, play, tg):
    """A group's game, at the first turn of someone who has no private chat."""
    group, people = await play.lobby(2)
    zed = tg.add_person("Zed")
    tg.join(zed, group)
    tap = await play.tap(zed, group, "✋")
    assert tap.text.startswith("You're in! Tap 🎮") and "?start=" in tap.url, "which he ignores"
    assert having(group, "🎮") is having(group, "✋")
    await play.tap(zed, group, "▶️")
    while person := play.on_turn(people):
        await play.move(person)
    assert (await play.stored(group)).awaited == zed.id
    return group, people, zed


async def test_the_home_offers_the_ways_to_play_and_stores_nothing(pages, play, tg, redis_server):
    zed = tg.add_person("Zed")
    page = await pages.open(zed)
    assert signs(page.state["onward"]) == ["🤖", "🌍", "💌", "📅", "🪜", "👤", "➕"]
    for sign in ("📅", "🪜", "👤"):
        assert (await page.tap(page.state["onward"], sign))["type"] == "leaflet"
    assert not redis_server.client.keys(f"*{zed.id}*")


async def test_two_friends_play_a_duel_and_neither_is_ever_written_to(pages, play, tg):
    zed, amy = tg.add_person("Zed"), tg.add_person("Amy")
    host, invitation = await hosting(pages, zed)
    guest = await pages.open(amy)
    await guest.press(invitation)
    await guest.until(lambda: "ask_how_to_start" in guest.deeds)
    assert guest.state["asks_to_write"]
    await guest.tap((await guest.panel("ask_how_to_start"))["rows"], "⚔️")
    for page in (host, guest):
        await page.until(lambda page=page: page.state["board"])

    assert await play_out([host, guest])
    await host.close()
    await settle(play, guest)
    assert calls_to(tg, zed) == calls_to(tg, amy) == []


async def test_their_clock_starts_with_the_turn_and_never_stops(pages, play, tg, game_with_zed):
    group, _, zed = game_with_zed
    await play.wait(30)
    page = await pages.open(zed, code_in(group))
    await settle(play, page)
    assert page.moves and 55 < page.state["clock"]["left"] <= 61
    await page.close()

    await play.wait(20)
    await play.wait(20)
    assert [button.text[0] for button in last(group).buttons] == ["🎮"], "the mention"
    await play.wait(21)
    lobby = await play.stored(group)
    assert lobby.match.seats[lobby.match.seat_of(zed.id)].missed == 1
    assert calls_to(tg, zed) == []


@pytest.mark.slow
async def test_a_start_that_is_still_unheard_at_the_deadline_saves_their_turn(
    pages, play, tg, game_with_zed
):
    group, _, zed = game_with_zed
    await play.wait(45)
    await play.wait(22.5)
    await until_polled_twice(tg)
    tg.updates.abandon_poll()
    tg.say(zed, zed.chat, "/start")
    await play.wait(22.5)
    assert (await play.stored(group)).awaited == zed.id
    assert having(zed.chat, *CHOICES)


async def test_a_closed_page_ends_on_autopilot_and_the_page_takes_the_seat_back(
    pages, play, game_with_zed
):
    group, people, zed = game_with_zed
    while not having(group, "🙋"):
        await (play.move(person) if (person := play.on_turn(people)) else play.wait(46))
    assert not saying(group, "I can't write")
    page = await pages.open(zed, code_in(group))
    assert (await page.do("come_back"))["done"]


@pytest.mark.parametrize("told_by", ["the page", "Telegram"])
async def test_once_the_bot_may_write_a_closed_page_sends_the_turn_to_the_chat(
    pages, play, tg, game_with_zed, told_by
):
    group, _, zed = game_with_zed
    page = await pages.open(zed, code_in(group))
    if told_by == "Telegram":
        tg.allow_writing(zed)
    else:
        zed.chat.bot_status = "member"
        await page.press("allow")
    await page.until(lambda: not page.state["asks_to_write"])
    await settle(play, page)
    await page.close()
    await tg.until(lambda: having(zed.chat, *CHOICES))


async def test_blocking_the_bot_still_means_autopilot(pages, play, tg, game_with_zed):
    group, _, zed = game_with_zed
    tg.block(zed)
    await play.settle()
    assert not (await play.stored(group)).match.is_attended_by(zed.id)

    page = await pages.open(zed)
    refused = await page.press("solo")
    assert "Unblock me" in refused["refusal"]
    assert [offer["link"] for offer in refused["mends"]] == [f"https://t.me/{tg.bot_username}"]


async def test_a_reminder_asks_for_leave_to_write(pages, play, tg):
    page = await pages.open(tg.add_person("Zed"))
    refused = await page.tap((await page.press("daily"))["rows"], "🔔")
    assert [offer["press"] for offer in refused["mends"]] == ["allow::0:0:"]
    await page.press("allow::0:0:")
    assert "🔕" in signs((await page.tap((await page.press("daily"))["rows"], "🔔"))["rows"])


async def test_a_watch_link_gives_no_seat_and_no_invitation(pages, play, tg):
    host, invitation = await hosting(pages, tg.add_person("Zed"))
    watcher = await pages.open(tg.add_person("Amy"), host.state["game"])
    await watcher.until(lambda: watcher.state["gathering"])
    assert not (await watcher.do("join"))["done"]
    for data in ("join", "join::0:0:", "again::0:0:", "setup::0:0:"):
        assert (await watcher.press(data))["refusal"]
    assert not any(invitation[5:17] in text for text in watcher.texts)
    assert len(host.state["gathering"]["players"]) == 1


async def test_they_choose_a_language_and_are_forgotten_from_their_profile(
    pages, play, tg, redis_server
):
    zed = tg.add_person("Zed")
    page = await pages.open(zed)
    await page.press("solo")
    await page.until(lambda: page.state["gathering"])
    await page.do("start")
    await page.send("home")
    await page.until(lambda: not page.state["game"])
    profile = (await page.tap(page.state["onward"], "👤"))["rows"]
    await page.tap((await page.tap(profile, "🌐"))["rows"], "Deutsch")
    assert page.state["language"] == "de"

    question = await page.tap(profile, "🗑")
    assert (await page.press(question["name"]))["rows"] == question["rows"], "it only asks again"
    await page.tap(question["rows"], "🗑")
    await play.settle()
    assert not redis_server.client.keys(f"*{zed.id}*") and calls_to(tg, zed) == []


async def test_shared_links_open_the_app_only_where_a_link_can(pages, start_bot, tg):
    tg.main_web_app = None
    play = await start_bot()
    page = await pages.open((await play.people(1))[0])
    await page.press("friends")
    await page.until(lambda: page.state["invitation"])
    assert "?start=join_" in page.state["invitation"]
    assert "start%3Djoin_" in offers(page.state["onward"])[0]["link"]


async def test_a_newcomer_who_does_press_start_plays_in_the_chat(pages, play, tg):
    group, people = await play.lobby(2)
    tg.join(zed := tg.add_person("Zed"), group)
    await play.follow(zed, (await play.tap(zed, group, "✋")).url)
    assert len(saying(zed.chat, "On your turn")) == len(saying(zed.chat, "You have a seat")) == 1
    await play.tap(zed, group, "▶️")
    assert await play.play_out([*people, zed]) and (await play.stored(group)).member(zed.id)


async def test_in_a_cup_their_page_follows_them_and_their_chat_is_left_alone(pages, play, tg):
    group, people = await crowd(play, 7)
    tg.join(zed := tg.add_person("Zed"), group)
    await play.tap(zed, group, "✋")
    page = await pages.open(zed, code_in(group))
    assert (await page.do("cup"))["done"]
    await page.until(lambda: page.state["hand"])
    await page.close()
    while not saying(group, "wins the cup"):
        awaited = [person for person in people if having(person.chat, *CHOICES)]
        await (play.move(awaited[0]) if awaited else play.wait(46))
    assert calls_to(tg, zed) == [] and not saying(group, "I can't write")


async def test_pressing_start_just_as_a_side_game_is_dealt_brings_its_turns_to_the_chat(
    pages, play, tg, redis_server
):
    group, people = await crowd(play, 7)
    tg.join(zed := tg.add_person("Zed"), group)
    await play.tap(zed, group, "✋")
    await play.tap(people[0], group, "👥")
    # As if his lobbies had been listed before that deal.
    game = sides.whereabouts(await play.stored(group), zed.id)
    assert redis_server.client.srem(f"{play.store.prefix}links:{zed.id}", f"lobby:{game}")
    await play.say(zed, zed.chat, "/start")
    (own,) = (one for one in await side_games(play, group) if one.id == game)
    assert own.member(zed.id).has_chat
