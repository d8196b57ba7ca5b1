"""What stays on screen follows the game, in every chat that shows it."""

import pytest

from core.lobby.state import HOUR, MINUTE
from tests.support.driver import buttons, having, last, saying
from tg_bot.locales import language
from tg_bot.playground.faults import FloodWait
from tg_bot.screens.pictures import draw_how_to_play

FOUR_ZOMBIES = "rat rocker doctor pigeon"


async def invited_game(play, count=3):
    _, people = await play.invitation(count)
    await play.tap(people[0], people[0].chat, "▶️")
    return people


async def stop(play, host, chat):
    await play.say(host, chat, "/endgame")
    await play.tap(host, chat, "🏳")


async def test_the_tick_moves_on_every_open_panel(play):
    group, (ann, *_) = await play.lobby()
    await play.tap(ann, group, "▶️")
    for chat in (group, ann.chat):
        await play.say(ann, chat, "/settings")
    panels = [last(group), last(ann.chat)]

    await play.tap(ann, panels[1], "⏳", "No limit")
    assert [one.text for one in buttons(panels[0], "⏳")] == ["⏳ Pace: no time limit"]
    assert [one.text for one in buttons(panels[1], "⏳") if "✓" in one.text] == ["⏳ No limit ✓"]


async def test_with_no_group_everyone_is_asked_to_vote(play):
    _, bob, cat, dan = people = await invited_game(play, 4)
    await stop(play, bob, bob.chat)
    questions = [having(person.chat, "↩️ Play on") for person in people]
    assert all("1 of 3" in question.text for question in questions)

    await play.tap(cat, questions[2], "🏳")
    assert all("2 of 3" in question.text for question in questions)
    await play.tap(dan, questions[3], "🏳")
    assert all(question.deleted for question in questions)
    assert all("no winner" in last(person.chat).text for person in people)


async def test_a_vote_in_private_is_counted_in_the_group_and_play_on_clears_every_chat(play):
    group, (ann, bob, cat) = await play.lobby()
    await play.tap(ann, group, "▶️")
    await stop(play, bob, bob.chat)
    questions = [having(chat, "↩️ Play on") for chat in (group, ann.chat, bob.chat, cat.chat)]
    assert all("1 of 2" in question.text for question in questions)
    assert [bool(buttons(question, "🏳")) for question in questions] == [True, True, False, True]

    await play.tap(cat, cat.chat, "↩️")
    assert all(question.deleted for question in questions)


async def test_a_vote_that_lapses_leaves_the_screen(play):
    group, people = await play.lobby()
    await play.tap(people[0], group, "⚙️")
    await play.tap(people[0], group, "⏳", "No limit")
    await play.tap(people[0], group, "▶️")
    await stop(play, people[1], group)
    for _ in range(2 * len(people)):
        await play.move(play.on_turn(people))
    assert saying(group, "End this game")

    await play.wait(2 * MINUTE)
    assert not any(saying(chat, "End this game") for chat in (group, *(p.chat for p in people)))


@pytest.mark.parametrize("how", ["a move", "a pause", "leaving", "the end"])
async def test_reminders_go_when_nobody_is_waited_for(play, tg, how):
    group, (late, *_) = await play.game()
    await play.wait(46)
    await play.wait(23)
    assert saying(late.chat, "⏰") and saying(group, "⏰")

    match how:
        case "a move":
            await play.move(late)
        case "a pause":
            await play.tap(late, group, "⏸")
        case "leaving":
            await play.say(late, group, "/leave")
        case "the end":
            await stop(play, tg.people[next(iter(group.members))], group)
    assert not saying(late.chat, "⏰") and not saying(group, "⏰")


@pytest.mark.parametrize("how", ["🙋", "✋", "the end"])
async def test_im_back_goes_when_there_is_nothing_to_come_back_to(play, how):
    group, (ann, bob, cat) = await play.lobby()
    await play.tap(ann, group, "▶️")
    await play.doze_off(bob, [ann, bob, cat])

    await (stop(play, ann, group) if how == "the end" else play.tap(bob, group, how))
    assert not having(bob.chat, "🙋") and not having(group, "🙋")


@pytest.mark.parametrize("how", ["sits down", "never comes"])
async def test_start_anyway_goes_with_the_newcomer(play, tg, how):
    group, (ann, *_) = await play.lobby()
    dan = tg.add_person("Dan")
    tg.join(dan, group)
    link = (await play.tap(dan, group, "✋")).url
    await play.tap(ann, group, "▶️")
    assert saying(group, "Still joining: Dan. Start anyway?")

    await (play.follow(dan, link) if how == "sits down" else play.wait(4 * MINUTE))
    assert not saying(group, "Start anyway?")


async def test_a_private_board_follows_the_game_and_the_panel_closes_with_it(play):
    group, (ann, bob, cat) = await play.lobby()
    await play.tap(ann, group, "▶️")
    await play.say(bob, bob.chat, "/board")
    board = last(bob.chat)
    await play.say(ann, ann.chat, "/settings")
    panel = last(ann.chat)

    await play.move(play.on_turn([ann, bob, cat]))
    assert f"Now playing: {play.on_turn([ann, bob, cat]).first_name}" in board.text
    await stop(play, ann, group)
    assert "Game over" in board.text and not board.buttons and panel.deleted


async def test_whoever_is_turned_by_the_last_move_is_told_with_the_card(play):
    group, (mover, victim, _) = await play.game()
    await play.arrange(group, hands={0: "dog"}, tables={1: FOUR_ZOMBIES, 2: None})
    await play.move(mover)

    ending = last(victim.chat).text
    assert "sends you the Dog\n🧟 You turn into a zombie!" in ending
    assert "🏆" in ending and not saying(victim.chat, "play on:")


async def test_commands_and_the_link_work_in_an_open_invitation_lobby(play):
    link, (ann, bob, cat) = await play.invitation()
    await play.say(ann, ann.chat, "/settings")
    assert "Settings" in last(ann.chat).text

    for again in (play.say(bob, bob.chat, "/board"), play.follow(bob, link)):
        await play.say(bob, bob.chat, "/help")
        await again
        assert "2. Bob" in last(bob.chat).text and len(saying(bob.chat, "2. Bob")) == 1

    await play.say(cat, cat.chat, "/leave")
    assert "You have left" in last(cat.chat).text and not having(cat.chat, "▶️", "🚪")
    assert "Cat" not in having(ann.chat, "🚪").text and not having(ann.chat, "❌ Cat")


async def test_rematch_seats_whoever_ended_on_autopilot(play):
    group, (ann, bob, cat) = await play.lobby()
    await play.tap(ann, group, "▶️")
    await play.doze_off(bob, [ann, bob, cat])
    await stop(play, ann, group)
    assert "your seat is free again" in last(bob.chat).text

    await play.tap(bob, group, "🔁")
    assert "3. Bob" in having(group, "🚪").text


async def test_the_board_tells_the_removed_and_those_who_left_from_sleepers(play):
    group, (ann, bob, cat, dan) = await play.lobby(4)
    await play.tap(ann, group, "▶️")
    await play.doze_off(bob, [ann, bob, cat, dan])
    await play.remove(ann, group, "Cat")
    await play.say(dan, group, "/leave")

    board = having(group, "👀").text
    assert "Bob 💤" in board and "Cat ❌" in board and "Dan 🚪" in board
    assert saying(cat.chat, "You have been removed from this game")


@pytest.mark.parametrize(
    "how, words",
    [("removed", "been removed"), ("left", "no longer in the group"), ("idle", "lobby has closed")],
)
async def test_whoever_loses_a_seat_in_the_lobby_is_told(play, tg, how, words):
    group, (ann, bob, _) = await play.lobby()
    if how == "removed":
        await play.remove(ann, group, "Bob")
    elif how == "left":
        tg.kick(bob, group)
    await play.wait(7 * HOUR if how == "idle" else 0)
    assert words in last(bob.chat).text and "Family" in last(bob.chat).text


async def test_inviting_after_a_friends_game_offers_a_fresh_lobby(play):
    ann, bob, _ = people = await invited_game(play)
    await play.play_out(people)
    bobs_last = last(bob.chat)
    await play.say(ann, ann.chat, "/play")
    await play.tap(ann, ann.chat, "💌")
    choice = last(ann.chat)
    assert [button.text for button in choice.buttons] == ["🔁 The same friends", "💌 A new lobby"]

    await play.tap(ann, choice, "💌")
    assert choice.deleted and "1. Ann" in last(ann.chat).text and "Bob" not in last(ann.chat).text
    assert last(bob.chat) is bobs_last


async def test_the_start_makes_a_sound_even_if_its_board_has_to_wait(start_bot, tg):
    play = await start_bot()
    group, (ann, *others) = await play.lobby(7)
    held = True

    def flood(call):
        return FloodWait(1) if held and call.chat_id == group.id else None

    tg.fault = flood
    lobby = having(group, "▶️")
    tg.tap(ann, lobby, buttons(lobby, "▶️")[0])
    first = await tg.until(lambda: play.on_turn([ann, *others]))
    tg.say(first, first.chat, "/leave")  # a change that replaces the waiting board
    await tg.until(lambda: saying(first.chat, "You have left"))
    held = False
    await play.settle()

    board = having(group, "👀")
    assert "🚪" in board.text and not board.silent
    await play.say(ann, group, "/board")
    assert board.deleted and having(group, "👀").silent


async def test_the_rules_picture_is_drawn_for_the_lobbys_goal(play):
    group, (ann, *_) = await play.lobby()
    pictures = []
    await play.tap(ann, group, "⚙️")
    for _ in range(3):
        await play.say(ann, group, "/rules")
        pictures.append(group.messages[-2].photo)
        await play.tap(ann, group, "⚡")

    assert pictures[1] == draw_how_to_play(language("en"), goal=4) != pictures[0] == pictures[2]


async def test_a_solo_games_board_goes_when_its_player_is_forgotten(play):
    (ann,) = await play.people(1)
    await play.tap(ann, ann.chat, "🤖")
    await play.tap(ann, ann.chat, "▶️")
    await play.say(ann, ann.chat, "/board")
    board = having(ann.chat, "👀")
    await play.say(ann, ann.chat, "/forgetme")
    await play.tap(ann, ann.chat, "🗑")
    assert board.deleted
