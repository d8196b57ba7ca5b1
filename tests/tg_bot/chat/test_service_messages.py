"""Everything that happens to real groups."""

import pytest

from core.lobby.state import MINUTE
from tests.support.driver import CHOICES, buttons, having, last, saying, texts


async def test_a_game_does_not_wait_for_someone_who_blocks_the_bot(play, tg):
    group, (first, second, third) = await play.game()
    tg.block(first)
    await play.settle()
    assert having(second.chat, *CHOICES)
    assert "Unblock me" in saying(group, f"{first.first_name}, I can't write to you")[0]
    assert (await play.tap(first, group, "🙋")).url, "it leads to the private chat"

    tg.unblock(first)
    await play.settle()
    assert last(first.chat).text.startswith("🃏 Your hand") and "💤" not in having(group, "👀").text
    await play.move(second)
    await play.move(third)
    assert last(first.chat).text.startswith("Your turn")


async def test_a_block_that_no_update_tells_of_is_found_by_sending(play, tg):
    group, (first, second, third) = await play.game()
    second.chat.bot_status = "kicked"
    await play.move(first)
    assert having(third.chat, *CHOICES) and saying(group, "I can't write to you")


async def test_blocking_the_bot_in_the_lobby_frees_the_seat(play, tg):
    group, (_, bob, _) = await play.lobby()
    tg.block(bob)
    await play.settle()
    assert "Bob" not in having(group, "✋").text and "tap ✋ again" in last(group).text
    assert (await play.tap(bob, group, "✋")).url


async def test_a_deleted_account_is_not_waited_for(play, tg):
    group, (first, second, third) = await play.game()
    tg.deactivate(second)
    await play.move(first)
    assert having(third.chat, *CHOICES) and saying(group, "this account has been deleted")
    assert not (await play.stored(group)).player(second.id)


@pytest.mark.parametrize("how", ["leave", "kick"])
async def test_someone_who_is_no_longer_in_the_group_is_no_longer_in_the_game(play, tg, how):
    group, (first, second, _) = await play.game()
    board, join = last(group), buttons(last(group), "✋")[0]
    getattr(tg, how)(first, group)
    await play.settle()
    assert having(second.chat, *CHOICES) and "To return, tap ✋" in last(first.chat).text
    assert "not in" in (await play.press(first, last(first.chat), join)).text

    tg.join(first, group)
    assert (await play.tap(first, board, "✋")).text == "Welcome back!"


async def test_a_game_ends_with_no_winner_when_every_person_has_left(play):
    group, people = await play.lobby(2)
    await play.tap(people[0], group, "🤖")
    await play.tap(people[0], group, "▶️")
    await play.say(people[0], group, "/leave")
    assert (await play.stored(group)).match
    await play.say(people[1], group, "/leave")
    assert saying(group, "Everyone has left") and not (await play.stored(group)).match


@pytest.mark.parametrize("trouble", ["removed", "muted", "topic closed"])
async def test_without_the_group_the_game_goes_on_and_the_board_returns(play, tg, trouble):
    people = await play.people(3)
    group = await play.group(people, forum=True)
    topic = tg.add_topic(group, "Cards")
    await play.gather(group, people, topic)
    await play.tap(people[0], group, "▶️")
    harm, mend = {
        "removed": (lambda: tg.remove_bot(group), lambda: tg.add_bot(group)),
        "muted": (lambda: tg.restrict_bot(group), lambda: tg.restrict_bot(group, True, True)),
        "topic closed": (
            lambda: tg.close_topic(group, topic),
            lambda: tg.reopen_topic(group, topic),
        ),
    }[trouble]

    harm()
    await play.settle()
    for _ in range(4):
        await play.move(play.on_turn(people))
    assert all(len(saying(person.chat, "I can't post in this group")) == 1 for person in people)

    mend()
    await play.settle()
    assert last(group).topic == topic
    assert f"Now playing: {play.on_turn(people).first_name}" in last(group).text
    assert len(saying(group, "Now playing")) == 1


async def test_a_mute_that_no_update_tells_of_still_lets_the_board_be_edited(play):
    group, people = await play.game()
    await play.tap(people[0], group, "⏸")
    await play.wait(5 * MINUTE)
    await play.tap(people[0], group, "▶️")
    group.bot_may_send_text = False
    await play.move(people[0])
    assert f"Now playing: {people[1].first_name}" in last(group).text
    assert saying(people[0].chat, "I can't post in this group")


async def test_a_game_whose_topic_is_deleted_goes_on_and_can_move_to_another(play, tg):
    people = await play.people(3)
    group = await play.group(people, forum=True)
    topic = tg.add_topic(group, "Cards")
    await play.gather(group, people, topic)
    await play.tap(people[0], group, "▶️")
    tg.delete_topic(group, topic)
    await play.move(play.on_turn(people))
    assert saying(people[0].chat, "send /board in another one")

    await play.say(people[0], group, "/board")
    await play.play_out(people)
    assert last(group).topic is None and "🏆" in last(group).text


async def test_where_photos_are_not_allowed_the_text_board_takes_over(start_bot, tg):
    play = await start_bot(board_style="picture")
    group, people = await play.game()
    group.bot_may_send_photos = False
    await play.move(people[0])
    assert not last(group).photo and "🎒 0/5" in last(group).text
    assert len(saying(group, "Now playing")) == 1

    await play.play_out(people)
    assert not last(group).photo and "🏆" in last(group).text
    await play.say(people[0], group, "/rules")
    assert "How to play" in last(group).text


@pytest.mark.parametrize("first", ["old", "new"])
async def test_a_lobby_its_score_and_its_old_buttons_follow_into_a_supergroup(play, tg, first):
    group, people = await play.game()
    await play.play_out(people)
    await play.tap(people[0], group, "🔁")
    old_lobby = last(group)

    supergroup = tg.migrate(group, first=first)
    await play.settle()
    assert texts(supergroup) == [old_lobby.text] and "1 win" in old_lobby.text
    await play.say(people[0], supergroup, "/top")
    assert last(supergroup).text.count("1 game") == 3

    await play.tap(people[0], old_lobby, "▶️")
    assert buttons(last(supergroup), "👀")


@pytest.mark.parametrize("announce", [True, False])
async def test_a_game_follows_into_a_supergroup(play, tg, announce):
    group, people = await play.game()
    old_board = last(group)
    supergroup = tg.migrate(group, announce)
    await play.settle()
    assert (await play.tap(people[0], old_board, "👀")).alert

    await play.play_out(people)
    assert len(saying(supergroup, "and wins!")) == 1
    await play.tap(people[0], supergroup, "🔁")
    assert "1 win" in last(supergroup).text


async def test_a_deleted_board_or_lobby_comes_back(play, tg):
    group, people = await play.lobby()
    tg.delete(last(group))
    await play.say(people[2], group, "/leave")
    await play.tap(people[2], group, "✋")
    await play.tap(people[0], group, "▶️")
    tg.delete(last(group))
    await play.move(play.on_turn(people))
    assert buttons(last(group), "👀") and last(group).silent


@pytest.mark.parametrize("how", ["/hand", "/start", "reminder", "tap"])
async def test_a_deleted_turn_comes_back(play, tg, how):
    group, (first, *_) = await play.game()
    await play.arrange(group, hands={0: "rat"})
    turn = last(first.chat)
    tg.delete(turn)
    if how == "reminder":
        await play.wait(45)
    elif how == "tap":
        await play.tap(first, turn, "🧟")
    else:
        await play.say(first, first.chat, how)
    assert having(first.chat, *CHOICES)


@pytest.mark.parametrize("disguise", ["anonymous", "as_channel"])
async def test_anonymous_admins_and_channels_open_lobbies_but_get_no_seat(play, disguise):
    (ann,) = await play.people(1)
    group = await play.group([ann], supergroup=True)
    await play.say(ann, group, "/newgame", **{disguise: True})
    await play.say(ann, group, "/join", **{disguise: True})
    assert "tap a button instead" in last(group).text
    await play.say(ann, group, "/settings", **{disguise: True})
    assert bool(saying(group, "Settings")) == (disguise == "anonymous")

    await play.tap(ann, group, "✋")
    assert [player.name for player in (await play.stored(group)).players] == ["Ann"]
    assert (await play.stored(group)).host == ann.id


async def test_what_is_not_meant_for_us_is_ignored(play, tg):
    group, (ann, *_) = await play.lobby(supergroup=True)
    robot = tg.add_person("Robot")
    robot.is_bot = True
    command = await play.say(ann, group, "/top")
    shown = len(group.history)

    tg.edit_text(command, "/leave")
    await play.say(robot, group, "/join")
    await play.say(ann, group, "/leave@another_bot")
    await play.say(ann, group, "/dance")
    await play.say(ann, group, "nice!", reply_to=last(group))
    assert len(group.history) == shown

    await play.say(ann, group, f"/LEAVE@{tg.bot_username.upper()}")
    assert len((await play.stored(group)).players) == 2


async def test_a_reply_in_an_ordinary_supergroup_is_not_a_topic(play):
    group, (ann, *_) = await play.lobby(supergroup=True)
    await play.say(ann, group, "/newgame", reply_to=group.messages[0])
    assert len(saying(group, "1. Ann")) == 1 and "1. Ann" in last(group).text


async def test_a_changed_name_and_title_show_everywhere(play):
    group, (first, second, _) = await play.game()
    first.first_name, group.title = "Renamed", "Clan"
    await play.tap(first, group, "👀")
    await play.move(first)
    assert "Renamed" in last(group).text
    assert "Renamed" in last(second.chat).text and "· Clan ·" in last(second.chat).text


async def test_a_command_in_the_wrong_kind_of_chat_says_where_it_works(play):
    group, (ann, *_) = await play.lobby()
    await play.say(ann, group, "/hand")
    assert "private chat" in last(group).text
    await play.say(ann, ann.chat, "/join")
    assert "for groups" in last(ann.chat).text
    await play.say(ann, ann.chat, "hello?")
    assert "I didn't get that" in last(ann.chat).text
    await play.say(ann, ann.chat, "/start join_AAAAAAAAAAAA0")
    assert "no such game" in last(ann.chat).text
