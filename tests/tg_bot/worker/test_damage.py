"""Hammering, damaged records, and faults of our own."""

import asyncio
import json

import pytest

from tests.support.driver import buttons, last, saying
from tests.support.wire import Action
from tg_bot.app import ROUTES
from tg_bot.content import Screen
from tg_bot.limits import LIMITS
from tg_bot.store.formats import FORMAT
from tg_bot.store.records import GROUP, LOBBY, PERSON


async def test_someone_who_hammers_commands_gets_one_notice_and_delays_nobody(play, tg):
    group, (ann, bob, _) = await play.lobby()
    for _ in range(200):
        tg.say(ann, group, "/help")
    assert (await play.tap(bob, group, "🤖")).text is None

    assert len(saying(group, "Not so fast")) == 1
    assert len(saying(group, "/newgame@")) < 100
    assert len((await play.stored(group)).players) == 4


async def test_hammered_taps_are_all_answered_and_a_move_still_counts(play, tg):
    _, (first, second, _) = await play.game()
    turn = last(first.chat)
    taps = [tg.tap(first, turn, "nonsense") for _ in range(100)]
    await asyncio.gather(*(tap.answered.wait() for tap in taps))
    assert [tap.text for tap in taps].count("Not so fast! Wait a few seconds.") == 1

    await play.move(first, turn)
    assert play.on_turn([first, second]) is second


async def test_a_whole_group_that_hammers_is_slowed_too(play, tg):
    group, _ = await play.lobby()
    for number in range(3 * LIMITS.updates_of_a_group.burst):
        tg.say(tg.add_person(f"P{number}"), group, "/top")
    await play.settle()
    assert len(saying(group, "Not so fast")) == 1


def spoil(text):
    record = json.loads(text)
    record["data"]["match"]["game"]["turn"] = 9
    return json.dumps(record)


@pytest.mark.parametrize("found_by", ["tap", "timer"])
@pytest.mark.parametrize(
    "damage", [lambda text: text[:100], lambda _: b"\xff\x00", lambda _: "[]", spoil]
)
async def test_a_corrupt_lobby_is_set_aside_and_its_group_starts_again(
    start_bot, redis_server, caplog, damage, found_by
):
    start_bot.expected_errors = ["set aside a corrupt record"]
    play = await start_bot()
    group, people = await play.game()
    _, neighbours = await play.game()
    key = play.store.prefix + LOBBY.key((await play.stored(group)).id)
    redis_server.client.set(key, damage(redis_server.client.get(key)))

    if found_by == "tap":
        assert "no such game" in (await play.tap(people[0], group, "👀")).text
    else:
        await play.skip(45)
    await play.tg.until(lambda: saying(group, "is damaged"))
    (logged,) = [record for record in caplog.records if "corrupt" in record.message]
    assert redis_server.client.exists(logged.kept_at) and not redis_server.client.exists(key)

    await play.tap(people[0], last(group), "🎲")
    assert (await play.tap(people[1], group, "✋")).text == "You're in!"
    assert await play.play_out(neighbours)


async def test_a_corrupt_person_or_group_record_does_not_stop_their_game(start_bot, redis_server):
    start_bot.expected_errors = ["set aside a corrupt record"]
    play = await start_bot()
    group, people = await play.game()
    for key in (PERSON.key(people[0].id), GROUP.key(group.id)):
        redis_server.client.set(play.store.prefix + key, "{")
    await play.play_out(people)
    assert saying(group, "and wins!")


async def test_a_record_from_a_newer_release_is_left_alone_and_its_tap_waits(
    play, tg, redis_server, caplog
):
    group, (ann, *_) = await play.lobby()
    key = play.store.prefix + LOBBY.key((await play.stored(group)).id)
    ours = redis_server.client.get(key)
    newer = ours.replace(f'{{"format":{FORMAT},', '{"format":99,')
    redis_server.client.set(key, newer)

    tap = tg.tap(ann, last(group), buttons(last(group), "🤖")[0])
    await tg.until(lambda: "waiting for a newer release" in caplog.text)
    assert redis_server.client.get(key) == newer

    redis_server.client.set(key, ours)
    await tap.answered.wait()
    assert len((await play.stored(group)).players) == 4


async def test_an_update_that_keeps_failing_is_set_aside_and_the_chat_goes_on(
    start_bot, tg, redis_server, monkeypatch
):
    async def fails(request):
        request.reply("half", Screen("half done"))
        raise ZeroDivisionError

    start_bot.expected_errors = ["set aside an update that keeps failing"]
    monkeypatch.setitem(ROUTES.in_group, Action.ADD_COMPUTER, fails)
    play = await start_bot()
    group, (ann, *_) = await play.lobby()

    assert "didn't work" in (await play.tap(ann, group, "🤖")).text
    tg.updates.push({"message": {"chat": {"id": group.id}, "text": 5}})
    await play.tap(ann, group, "▶️")
    assert buttons(last(group), "👀") and not saying(group, "half done")
    assert len(redis_server.client.keys("*:aside:letter:*")) == 2
