import asyncio

import pytest

from core.lobby.state import HOUR, MINUTE
from tests.support.driver import buttons, having, last, saying, texts
from tests.support.groups import send_unoffered
from tests.support.wire import Action


async def test_a_new_group_is_greeted_once_even_when_the_bot_comes_by_a_link(play, tg):
    (ann,) = await play.people(1)
    group = tg.add_group("Family", [ann])
    tg.open_link(ann, buttons(last(ann.chat), "➕")[0].url, group)
    await play.settle()

    assert len(texts(group)) == 1
    await play.tap(ann, group, "🎲")
    assert "1. Ann 👑" in last(group).text


async def test_whoever_opens_the_lobby_hosts_it_and_then_the_next_player_does(play):
    group, (ann, bob, cat) = await play.lobby()
    assert "1. Ann 👑\n2. Bob\n3. Cat" in last(group).text

    await play.tap(ann, group, "🚪")
    assert "1. Bob 👑\n2. Cat" in last(group).text
    assert "Two can start, or wait for more · 90 s a turn" in last(group).text
    await play.tap(cat, group, "🚪")
    assert "Waiting for 2 more (3–7 players) · 90 s a turn" in last(group).text
    tap = await send_unoffered(play, bob, having(group, "✋"), Action.START)
    assert "Not enough players" in tap.text
    assert "no seat" in (await send_unoffered(play, ann, having(group, "✋"), Action.START)).text


@pytest.mark.quick
async def test_a_newcomer_joins_through_the_private_chat_and_hears_the_rules_once(play, tg):
    group, _ = await play.lobby()
    dan = tg.add_person("Dan")
    tg.join(dan, group)

    tap = await play.tap(dan, group, "✋")
    assert "Dan is joining" in last(group).text
    await play.follow(dan, tap.url)
    assert "4. Dan" in last(group).text and "joining" not in last(group).text
    assert saying(dan.chat, "You have a seat: Family")

    await play.tap(dan, group, "🚪")
    await play.tap(dan, group, "✋")
    assert len(saying(dan.chat, "The same symbols cancel")) == 1


async def test_a_newcomer_who_types_join_gets_a_button_to_the_private_chat(play, tg):
    group, _ = await play.lobby()
    dan = tg.add_person("Dan")
    tg.join(dan, group)
    await play.say(dan, group, "/join")
    await play.follow(dan, last(group).buttons[0].url)
    assert saying(group, "4. Dan")


async def test_start_asks_before_leaving_a_newcomer_behind(play, tg):
    group, (ann, *_) = await play.lobby()
    dan = tg.add_person("Dan")
    tg.join(dan, group)
    link = (await play.tap(dan, group, "✋")).url

    await play.tap(ann, group, "▶️")
    assert last(group).text == "Still joining: Dan. Start anyway?"
    await play.tap(ann, group, "⏳")
    assert not saying(group, "Still joining")

    await play.tap(ann, group, "▶️")
    await play.tap(ann, group, "▶️", "without")
    assert len(await play.seats(group)) == 3 and not saying(group, "Still joining")
    await play.follow(dan, link)
    assert saying(dan.chat, "a seat in the next game")


async def test_a_newcomer_is_shown_as_joining_for_a_few_minutes_only(play, tg):
    group, _ = await play.lobby()
    await play.tap(tg.add_person("Dan"), group, "✋")
    await play.wait(3 * MINUTE)
    assert "Dan" not in last(group).text


async def test_a_groups_link_does_not_seat_an_outsider(play, tg):
    group, _ = await play.lobby()
    link = (await play.tap(tg.add_person("Dan"), group, "✋")).url
    stranger = tg.add_person("Zed")
    await play.follow(stranger, link)
    assert "not in" in last(stranger.chat).text and "Zed" not in last(group).text


async def test_of_two_people_who_reach_for_the_last_seat_one_gets_it(play, tg):
    people = await play.people(8)
    group = await play.group(people)
    await play.gather(group, people[:6])
    lobby = last(group)

    taps = [play.tap(person, lobby, "✋") for person in people[6:]]
    answers = {tap.text for tap in await asyncio.gather(*taps)}
    assert answers == {"You're in!", "You're in line. The line gets the next game's seats first."}


@pytest.mark.quick
async def test_start_tapped_twice_deals_once(play):
    group, people = await play.lobby()
    lobby = last(group)
    start = buttons(lobby, "▶️")[0]
    await asyncio.gather(*(play.press(person, lobby, start) for person in people[:2]))
    assert (await play.stored(group)).games == 1

    await play.play_out(people)
    assert "out of date" in (await play.press(people[0], lobby, start)).text


async def test_a_person_takes_a_computers_seat_when_there_is_no_other(play):
    people = await play.people(2)
    group = await play.group(people)
    await play.gather(group, people[:1])
    for _ in range(6):
        await play.tap(people[0], group, "🤖")
    tap = await send_unoffered(play, people[0], having(group, "✋"), Action.ADD_COMPUTER)
    assert "All the seats" in tap.text

    await play.tap(people[1], group, "✋")
    assert last(group).text.count("🤖") == 5 and "7. Bob" in last(group).text


async def test_joining_during_a_game_takes_a_seat_in_the_next(play, tg):
    group, people = await play.game()
    (dan,) = await play.people(1, names=["Dan"])
    assert "next one" in (await play.tap(dan, group, "✋")).text
    assert len(await play.seats(group)) == 3

    await play.play_out(people)
    await play.tap(dan, group, "🔁")
    assert "4. Dan" in last(group).text


async def test_newgame_brings_the_lobby_or_the_board_to_the_bottom(play):
    group, (ann, *_) = await play.lobby()
    old = last(group)
    await play.say(ann, group, "/newgame")
    assert old.deleted and group.messages[-1].text == old.text

    await play.tap(ann, group, "▶️")
    old = last(group)
    await play.say(ann, group, "/newgame")
    assert old.deleted and group.messages[-1].text == old.text and last(group).silent


async def test_a_lobby_that_has_waited_says_so_once(play):
    group, (ann, _) = await play.lobby(2)
    await play.wait(10 * MINUTE)
    assert "1 more player is needed" in last(group).text
    newest = group.last_message_id

    await play.tap(ann, last(group), "🤖")
    await play.wait(HOUR)
    assert group.last_message_id == newest and "There are enough players" in last(group).text


async def test_after_six_idle_hours_people_join_again_and_the_score_is_kept(play):
    group, people = await play.game()
    await play.play_out(people)
    await play.wait(6 * HOUR)

    await play.tap(people[0], group, "🔁")
    assert f"1. {people[0].first_name} 👑" in last(group).text and "2. " not in last(group).text
    for person in people[1:]:
        await play.tap(person, group, "✋")
    assert "· 1 win" in last(group).text


async def test_one_person_has_a_limited_number_of_seats(start_bot, limits):
    limits["seats_of_a_person"] = 2
    play = await start_bot()
    (ann,) = await play.people(1)
    groups = [await play.group([ann]) for _ in range(3)]
    for group in groups:
        await play.gather(group, [ann])
    assert "too many games" in (await play.tap(ann, groups[2], "✋")).text

    await play.tap(ann, groups[0], "🚪")
    assert (await play.tap(ann, groups[2], "✋")).text == "You're in!"


@pytest.mark.quick
async def test_a_newcomer_plays_against_computers_with_buttons_alone(play):
    (ann,) = await play.people(1)
    await play.tap(ann, ann.chat, "🤖")
    await play.tap(ann, ann.chat, "▶️")
    assert "💡" in having(ann.chat, "🎒", "🧟").text

    before = ann.chat.last_message_id
    await play.move(ann)
    assert ann.chat.last_message_id == before, "one message is edited"
    assert last(ann.chat).text.split("Since your last turn")[1].split("\n\n")[0].count("\n🤖") == 2

    await play.play_out([ann])
    assert "🏆" in last(ann.chat).text
    await play.tap(ann, ann.chat, "🔁")
    assert "💡" not in having(ann.chat, "🎒", "🧟").text, "hints are for the first game"


async def test_play_brings_back_a_solo_game_that_is_still_on(play):
    (ann,) = await play.people(1)
    await play.tap(ann, ann.chat, "🤖")
    await play.tap(ann, ann.chat, "▶️")
    turn = last(ann.chat)

    await play.say(ann, ann.chat, "/play")
    await play.tap(ann, ann.chat, "🤖")
    assert turn.deleted and last(ann.chat).text == turn.text

    await play.say(ann, ann.chat, "/leave")
    await play.tap(ann, last(ann.chat), "🏳")
    assert not (await play.stored(ann.chat)).match
    await play.tap(ann, ann.chat, "🔁")
    assert last(ann.chat).text.startswith("Your turn")


async def test_friends_play_by_an_invitation_link_with_no_group(play, tg):
    (ann,) = await play.people(1)
    await play.say(ann, ann.chat, "/play")
    await play.tap(ann, ann.chat, "💌")
    link = last(ann.chat).text.split()[-1]
    friends = [tg.add_person("Bob"), tg.add_person("Cat", language="de")]
    for friend in friends:
        await play.follow(friend, link)
    people = [ann, *friends]
    assert all("3. Cat" in last(person.chat).text for person in people)

    await play.tap(friends[0], friends[0].chat, "▶️")
    late = play.on_turn(people)
    await play.wait(45)
    assert last(late.chat).text.startswith("⏰")
    await play.play_out(people)
    assert all("🏆" in last(person.chat).text for person in people)

    await play.tap(friends[1], friends[1].chat, "🔁")
    assert all(buttons(last(person.chat), "▶️") for person in people)
