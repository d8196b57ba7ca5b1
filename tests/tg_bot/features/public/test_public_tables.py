import json
import re
from dataclasses import replace

import pytest

from tests.support.driver import CHOICES, buttons, having, labels, last, saying
from tests.support.strangers import (
    alias_of,
    all_shown_in,
    arrive,
    ask_for_a_table,
    giveaways,
    table_of,
)
from tests.support.traces import everything_in, traces_after_pacing
from tg_bot.features.public.strangers import STRANGER
from tg_bot.store.records import LOBBY, LOG
from tg_bot.store.unit_of_work import UnitOfWork

WAITS = "Looking for players"


async def seated(play, count):
    people = await arrive(play, count)
    await ask_for_a_table(play, *people)
    await play.wait(15)
    return people


async def walk_out(play, person):
    await ask_for_a_table(play, person)
    await play.wait(15)
    await play.say(person, person.chat, "/leave")


async def test_the_fourth_tap_deals_and_the_wait_counts_up_to_it(play):
    *three, fourth = people = await arrive(play, 4)
    for count, person in enumerate(three, 1):
        await play.tap(person, person.chat, "🌍")
        assert all(f"{count}/4" in last(one.chat).text for one in three[:count])
    assert await alias_of(play, three[0]) in last(three[0].chat).text
    await play.tap(fourth, fourth.chat, "🌍")

    lobby = await table_of(play, fourth)
    assert {seat.player.id for seat in lobby.match.seats} == {one.id for one in people}
    assert play.on_turn(people) and not any(saying(one.chat, WAITS) for one in people)
    assert all(saying(one.chat, "The same symbols cancel") for one in people)
    assert WAITS not in str(fourth.chat.history)


async def test_computers_take_the_empty_seats_15_seconds_after_the_first_came(start_bot):
    play = await start_bot(turn_seconds=300)
    ann, bob = await arrive(play, 2)
    await ask_for_a_table(play, ann)
    await play.wait(10)
    await ask_for_a_table(play, bob)
    assert not await table_of(play, bob)
    await play.wait(5)
    turn = having(play.on_turn([ann, bob]).chat, *CHOICES).text
    assert "🌍 Public table" in turn and "in 30 s" in turn
    assert len(set(re.findall("🤖 \\w+", turn))) == 2


async def test_the_wait_can_be_left_and_a_double_tap_holds_one_place(play):
    ann, bob = await arrive(play, 2)
    menu = last(ann.chat)
    for _ in range(2):
        play.tap_if_shown(ann, menu, "🌍")
    await ask_for_a_table(play, bob)
    assert [("2/4" in text) for text in saying(ann.chat, WAITS)] == [True]
    wait = last(ann.chat)
    for _ in range(2):
        assert (await play.press(ann, wait, buttons(wait, "🚪")[0])).text == "You have left."
    assert not saying(ann.chat, WAITS) and "1/4" in last(bob.chat).text
    await play.wait(15)
    assert not await table_of(play, ann) and len((await table_of(play, bob)).people) == 1


async def test_someone_who_is_playing_is_led_back_to_their_table(play):
    (ann,) = await seated(play, 1)
    before = await table_of(play, ann)
    await ask_for_a_table(play, ann)
    assert buttons(last(ann.chat), *CHOICES)
    await play.wait(15)
    assert (await table_of(play, ann)).id == before.id


@pytest.mark.parametrize("command", ["/pause", "/settings", "/endgame"])
async def test_there_is_no_host_pause_or_setting(play, command):
    ann, _ = await seated(play, 2)
    await play.say(ann, ann.chat, command)
    assert "no host, pause or settings" in last(ann.chat).text
    assert labels(last(ann.chat)) == ["🚪 Leave"]


async def test_nobody_sits_down_by_knowing_the_lobbys_id(play):
    (ann,), (eve,) = await seated(play, 1), await arrive(play, 1)
    await play.say(eve, eve.chat, f"/start join_{(await table_of(play, ann)).id}1")
    assert len((await table_of(play, ann)).members) == 4 and saying(eve.chat, "no host")


async def test_no_name_or_id_reaches_anyone_whatever_happens_in_a_game(start_bot, redis_server, tg):
    play = await start_bot(board_style="picture")
    *people, _ = everyone = [*await arrive(play, 3), *await arrive(play, 1, "ru")]
    await ask_for_a_table(play, *everyone)
    ann, bob, cat = people
    ann.first_name = "Realnew"
    await play.say(ann, ann.chat, "/board")
    tg.block(bob)
    await play.settle()
    tg.unblock(bob)
    for _ in range(8):
        await play.wait(8)  # reminders, and a missed turn
    await play.say(cat, cat.chat, "/leave")
    for person in everyone:
        await play.press(person, last(person.chat), f"here:{(await table_of(play, ann)).id}:1:0:")
    await play.play_out(everyone)
    for person in everyone:
        if having(person.chat, "📜"):
            await play.tap(person, person.chat, "📜")
        for command in ("/stats", "/top"):
            await play.say(person, person.chat, command)

    assert ann.chat.history and any(message.document for message in ann.chat.history)
    for person in everyone:
        assert not giveaways(all_shown_in(person.chat), everyone)
    assert await alias_of(play, ann, "ru") in str(everyone[3].chat.history)
    # Pictures and replays are drawn from these.
    games = [
        held
        for key, held in everything_in(redis_server.client).items()
        if re.search(f":({LOBBY.name}|{LOG.name}):", key)
    ]
    assert len(games) == 2 and "real" not in json.dumps(games).lower()


async def test_an_alias_lasts_and_the_ending_queues_again(play):
    (ann,) = await seated(play, 1)
    alias, first = await alias_of(play, ann), await table_of(play, ann)
    await play.play_out([ann])
    assert [label[0] for label in labels(last(ann.chat))] == ["🔁", "⭐", "📜"]
    await play.tap(ann, ann.chat, "🔁")
    assert alias in last(ann.chat).text
    await play.wait(15)
    assert (await table_of(play, ann)).id != first.id


async def test_the_ending_of_a_game_alone_leads_to_a_table(play):
    ann = await play.alone()
    await play.play_out([ann])
    await play.tap(ann, having(ann.chat, "📜"), "🌍")
    assert WAITS in last(ann.chat).text


async def test_whoever_keeps_walking_out_waits_and_is_told_why(play):
    (ann,) = await arrive(play, 1)
    await walk_out(play, ann)
    await ask_for_a_table(play, ann)
    await play.wait(15)
    await play.doze_off(ann, [ann])
    await play.wait(120)
    assert saying(ann.chat, "Everyone has left")
    await ask_for_a_table(play, ann)
    assert "two games unfinished" in last(ann.chat).text and "in 3 min" in last(ann.chat).text
    await play.wait(180)
    await play.tap(ann, last(ann.chat), "🌍")
    assert WAITS in last(ann.chat).text and not saying(ann.chat, "unfinished")


async def test_beyond_the_limit_people_are_told_and_get_the_next_free_table(start_bot, limits):
    limits["public_tables_in_chat"] = 0  # which leaves one
    play = await start_bot()
    (ann,) = await seated(play, 1)
    bob, cat = await arrive(play, 2)
    assert "tables in chat are taken" in (await ask_for_a_table(play, bob)).text
    await play.wait(20)
    assert "tables in chat are taken" in last(bob.chat).text and not await table_of(play, bob)
    await ask_for_a_table(play, cat)
    await play.say(ann, ann.chat, "/leave")
    assert len((await table_of(play, bob)).people) == 2 and not saying(bob.chat, "are taken")


async def test_a_wait_that_lasts_ten_minutes_is_over(start_bot, limits):
    limits["public_tables_in_chat"] = 0
    play = await start_bot(computer_delay_seconds=3600)
    await seated(play, 1)
    (bob,) = await arrive(play, 1)
    await ask_for_a_table(play, bob)
    await play.wait(600)
    assert "not waiting" in last(bob.chat).text and not saying(bob.chat, "are taken")


async def test_someone_who_blocks_the_bot_while_waiting_gets_no_seat(play, tg):
    ann, bob = await arrive(play, 2)
    await ask_for_a_table(play, ann, bob)
    tg.block(ann)
    await play.settle()
    await play.wait(15)
    assert [one.id for one in (await table_of(play, bob)).people] == [bob.id]


async def test_with_public_tables_off_nothing_leads_there(start_bot, tg):
    play = await start_bot(public_tables="off")
    ann = await play.alone()
    await play.play_out([ann])
    for command in ("/start", "/help", "/top", "/privacy"):
        await play.say(ann, ann.chat, command)
    assert not re.search("🌍|alias|of the week", str(ann.chat.history))
    assert "top" not in [one.command for one in tg.profile.menu(ann, ann.chat)]
    for data in ("anyone::0:0:", "week::0:0:"):
        assert "no public tables" in (await play.press(ann, last(ann.chat), data)).text


@pytest.mark.parametrize("moment", ["waiting", "playing", "after"])
async def test_forgetme_leaves_no_trace_and_the_alias_goes(play, redis_server, moment):
    people = ann, bob = await arrive(play, 2)
    await ask_for_a_table(play, *people)
    if moment != "waiting":
        await play.wait(15)
    while moment == "after":
        await play.play_out(people)
        if saying(ann.chat, "The win is yours"):
            break
        await ask_for_a_table(play, *people)
        await play.wait(15)
    await play.say(ann, ann.chat, "/forgetme")
    await play.tap(ann, ann.chat, "🗑")
    assert await traces_after_pacing(redis_server.client, ann) == []
    assert len(redis_server.client.keys("*:alias:*")) == 1
    await play.wait(15)
    await play.play_out([bob])
    assert having(bob.chat, "🔁") and await traces_after_pacing(redis_server.client, ann) == []


async def test_a_day_after_its_game_nothing_is_left_of_a_table(play, redis_server):
    (ann,) = await seated(play, 1)
    lobby = await table_of(play, ann)
    await play.play_out([ann])
    await play.wait(24 * 3600 - 60)
    assert await table_of(play, ann)
    await play.wait(61)
    await play.tg.until(lambda: not redis_server.client.keys(f"*{lobby.id}*"))
    left = [key for key, held in everything_in(redis_server.client).items() if lobby.id in held]
    assert [key.split(":")[2] for key in left] == ["stranger"]


async def test_all_that_a_public_game_sends_lets_other_games_go_first(play, monkeypatch):
    people, sent, enqueue = await arrive(play, 4), [], UnitOfWork.enqueue

    def note(work, *messages):
        sent.extend(messages)
        enqueue(work, *messages)

    monkeypatch.setattr(UnitOfWork, "enqueue", note)
    for person in people:
        await play.tap(person, last(person.chat), "🌍")
    await play.play_out(people)
    assert {one.slot for one in sent if one.lane != "public"} == set()
    assert len(sent) > 30


async def test_asking_again_after_a_long_outage_begins_a_new_wait(play):
    (ann,) = await arrive(play, 1)
    await ask_for_a_table(play, ann)
    work = UnitOfWork(play.store)
    stranger = await work.get(STRANGER, ann.id)
    long_ago = replace(stranger.ticket.since, wall=work.now.wall - 3600)
    work.put(STRANGER, ann.id, replace(stranger, ticket=replace(stranger.ticket, since=long_ago)))
    await work.commit()

    await ask_for_a_table(play, ann)
    await play.wait(15)
    assert (await table_of(play, ann)).is_in_a_game(ann.id)
