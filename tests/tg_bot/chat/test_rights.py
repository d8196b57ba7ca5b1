"""Who may do what, as people meet it in their chats. A group's first person is its admin."""

import pytest

from core.lobby.state import MINUTE
from tests.support.driver import buttons, having, last, saying

FOUR_ITEMS = "bat flashlight extinguisher ticket"


async def test_a_bystander_cannot_end_the_game_of_a_host_on_autopilot(play):
    group, people = await play.game()
    host, dan = await play.host(group), await play.bystander(group)
    await play.doze_off(host, people)
    await play.tap(dan, group, "✋")

    await play.say(dan, group, "/endgame")
    assert "not playing in this game" in last(group).text
    await play.say(next(one for one in people if one is not host), group, "/endgame")
    assert "not playing in this game" in (await play.tap(dan, group, "🏳")).text
    assert (await play.stored(group)).match and await play.host(group) is host


async def test_with_the_host_on_autopilot_ending_is_a_vote_and_the_question_says_so(play):
    group, (ann, bob, cat) = await play.lobby()
    await play.tap(ann, group, "▶️")
    await play.doze_off(ann, [ann, bob, cat])

    await play.say(bob, group, "/endgame")
    assert last(group).text.endswith("or else a majority of the players: 0 of 2.")
    assert (await play.tap(bob, last(group), "🏳")).text == "Your vote is counted."
    assert (await play.stored(group)).match and await play.host(group) is ann


async def test_a_player_takes_the_place_of_a_host_on_autopilot_and_all_are_told(play):
    group, (ann, bob, cat) = await play.lobby()
    await play.tap(ann, group, "▶️")
    await play.doze_off(ann, [ann, bob, cat])

    await play.tap(bob, having(group, "👀"), "👑")
    assert saying(group, "Bob is the host now") and "👑 Host: Bob" in having(group, "👀").text
    await play.tap(ann, ann.chat, "🙋")
    await play.tap(bob, group, "⚙️")
    assert "Only the host" in (await play.tap(cat, group, "⏳")).text


async def test_a_host_who_played_a_long_game_is_still_the_host(play):
    group, (ann, bob, cat) = await play.lobby()
    await play.tap(ann, group, "⚙️")
    await play.tap(ann, group, "⏳", "No limit")
    await play.tap(ann, group, "▶️")
    await play.wait(11 * MINUTE)
    await play.play_out([ann, bob, cat])

    await play.say(bob, group, "/settings")
    assert "Only the host" in last(group).text and await play.host(group) is ann


@pytest.mark.parametrize("chat, command", [("group", "/top"), ("private", "/stats")])
async def test_a_host_has_vanished_only_after_ten_minutes_of_nothing_at_all(play, chat, command):
    group, (ann, bob, _) = await play.lobby()
    await play.wait(9 * MINUTE)
    await play.say(ann, group if chat == "group" else ann.chat, command)
    await play.wait(9 * MINUTE)
    assert "Only the host" in (await play.tap(bob, group, "⚙️")).text

    await play.wait(2 * MINUTE)
    assert "no seat" in (await play.tap(await play.bystander(group), group, "👑")).text
    await play.tap(bob, group, "👑")
    assert saying(group, "Bob is the host now") and "Bob 👑" in having(group, "🚪").text


async def test_a_removed_player_gets_a_seat_in_the_next_game_and_no_say_in_this_one(play):
    group, (ann, bob, cat, dan) = await play.lobby(4)
    await play.tap(ann, group, "▶️")
    await play.remove(ann, group, "Dan")
    assert "next one" in (await play.tap(dan, group, "✋")).text
    await play.say(bob, group, "/endgame")
    await play.tap(bob, group, "🏳")
    question = having(group, "🏳")

    for where, sign in ((question, "↩️"), (question, "🏳"), (having(group, "👀"), "⏸")):
        assert "not playing in this game" in (await play.tap(dan, where, sign)).text
    assert "1 of 2" in question.text and not question.deleted
    await play.doze_off(ann, [ann, bob, cat])
    await play.say(dan, group, "/settings")
    assert "Only the host" in last(group).text and await play.host(group) is ann


async def test_a_pest_is_kept_out_until_the_settings_let_them_back(play, tg):
    group, (_, bob, cat) = await play.lobby()
    admin = await play.bystander(group)
    tg.promote(admin, group)
    await play.remove(admin, group, "Cat", "🚫")
    assert "until the host or an admin lets you back" in last(cat.chat).text

    assert "can't play here" in (await play.tap(cat, group, "✋")).text
    await play.say(cat, group, "/join")
    assert "can't play here" in last(group).text
    assert "Only the host" in (await play.tap(cat, group, "🚫")).text
    assert "Only the host" in (await play.tap(bob, group, "🚫")).text

    await play.tap(admin, group, "🚫", "Cat")
    assert not having(group, "🚫")
    assert "You're in" in (await play.tap(cat, group, "✋")).text


async def test_being_kept_out_outlasts_a_game_and_an_idle_lobby(play):
    group, (ann, bob, cat, dan) = await play.lobby(4)
    await play.tap(ann, group, "▶️")
    await play.remove(ann, group, "Dan", "🚫")
    await play.play_out([ann, bob, cat])
    assert "can't play here" in (await play.tap(dan, group, "🔁")).text

    await play.wait(7 * 60 * MINUTE)
    await play.say(dan, group, "/newgame")
    assert "can't play here" in last(group).text


async def test_an_invitation_is_no_use_to_someone_who_is_kept_out(play):
    link, (ann, bob, _) = await play.invitation()
    await play.remove(ann, ann.chat, "Bob", "🚫")
    await play.follow(bob, link)
    assert "can't play here" in last(bob.chat).text and "Bob" not in having(ann.chat, "🚪").text


async def test_going_away_never_completes_a_vote_to_end(play):
    group, (ann, bob, cat) = await play.lobby()
    await play.tap(ann, group, "🤖")
    await play.tap(ann, group, "🚪")
    await play.tap(bob, group, "▶️")
    await play.say(cat, group, "/endgame")
    await play.tap(cat, group, "🏳")

    await play.doze_off(bob, [bob, cat])
    assert (await play.stored(group)).match and play.on_turn([bob, cat]) is cat
    assert not saying(group, "End this game")


async def test_a_stopped_game_says_who_stopped_it(play):
    group, (ann, bob, cat) = await play.lobby()
    for enders, reason in (((bob, cat), "A majority"), ((ann,), "The host or an admin")):
        await play.tap(ann, group, "▶️")
        await play.say(enders[0], group, "/endgame")
        for person in enders:
            await play.tap(person, group, "🏳")
        assert reason in last(group).text and reason in last(bob.chat).text
        await play.tap(ann, group, "🔁")


async def test_autopilots_win_counts_for_nobody(play):
    group, (first, leaver, third) = await play.game()
    await play.arrange(group, hands={0: "rat", 1: "bone"}, tables={1: FOUR_ITEMS})
    await play.say(leaver, group, "/leave")
    await play.tap(first, first.chat, "🧟")
    await play.tap(first, first.chat, "🎯", third.first_name)

    ending = last(group).text
    assert "🏆" in ending and "Autopilot played that seat" in ending and "🏅" not in ending
    await play.say(leaver, leaver.chat, "/stats")
    assert "Games: 1" in last(leaver.chat).text and "Wins: 0" in last(leaver.chat).text
    await play.say(first, group, "/top")
    assert last(group).text.count("1000") == 3


async def test_an_admin_with_no_seat_starts_pauses_and_resumes(play, tg):
    group, people = await play.lobby()
    admin, member = await play.bystander(group), await play.bystander(group, "Eve")
    tg.promote(admin, group)
    assert "no seat" in (await play.tap(member, group, "▶️")).text
    await play.tap(admin, group, "▶️")
    assert play.on_turn(people)

    await play.tap(people[1], group, "⏸")
    assert "not playing" in (await play.tap(member, group, "▶️")).text
    await play.tap(admin, group, "▶️")
    assert play.on_turn(people)
    await play.tap(admin, group, "⏸")
    assert "An admin pauses the game" in having(group, "👀").text and not play.on_turn(people)


@pytest.mark.parametrize("has_played", [False, True])
async def test_a_private_choice_of_language_leaves_the_group_as_it_is(play, has_played):
    people = await play.people()
    group, ann = await play.group(people), people[0]
    if has_played:
        await play.gather(group, people)
        await play.tap(ann, group, "▶️")
        await play.play_out(people)
    await play.say(ann, ann.chat, "/language")
    await play.tap(ann, ann.chat, "Español")

    await play.tap(ann, group, "🔁" if has_played else "🎲")
    assert buttons(last(group), "✋ Join")
