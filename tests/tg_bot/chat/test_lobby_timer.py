import asyncio

import pytest

from core.lobby.state import DAY, MINUTE
from tests.support.driver import CHOICES, buttons, having, last, saying
from tg_bot.playground.faults import FloodWait, ServerError


async def miss_a_turn(play):
    for seconds in (45, 22.5, 22.5):
        await play.wait(seconds)


async def record(play, group):
    return (await play.stored(group)).match.game.record


async def set_pace(play, group, label):
    host = play.tg.people[(await play.stored(group)).host]
    await play.say(host, group, "/settings")
    await play.tap(host, group, "⏳", label)
    await play.tap(host, group, "✅")


@pytest.mark.quick
async def test_a_late_player_is_reminded_then_mentioned_then_moved_for(play):
    group, (late, following, _) = await play.game()
    turn = last(late.chat)

    await play.wait(30)
    assert not saying(late.chat, "⏰")
    await play.wait(15)
    assert last(late.chat).text == "⏰ It's your turn · Family · ends in 45 s"
    assert not saying(group, "⏰")

    await play.wait(22.5)
    mention = last(group)
    assert mention.text.startswith("⏰") and mention.mentions == [late.id]

    await play.wait(22.5)
    assert "Time ran out, so I moved for you" in turn.text and not buttons(turn, *CHOICES)
    assert mention.deleted and having(following.chat, *CHOICES)


async def test_the_mention_goes_away_when_they_move(play):
    group, (late, *_) = await play.game()
    await play.wait(45)
    await play.wait(22.5)
    await play.move(late)
    assert not saying(group, "⏰")


async def test_two_missed_turns_in_a_row_start_autopilot_until_they_are_back(play):
    group, (late, *others) = await play.game()

    async def the_others_move():
        for person in others:
            await play.move(person)

    await miss_a_turn(play)
    await the_others_move()
    await miss_a_turn(play)
    assert "Autopilot is playing for you" in last(late.chat).text
    assert f"{late.first_name} 💤" in last(group).text

    await the_others_move()
    assert play.on_turn([late, *others]) is others[0], "nobody waits for autopilot"

    assert (await play.tap(late, late.chat, "🙋")).text == "Welcome back!"
    assert "Your hand" in last(late.chat).text
    await the_others_move()
    assert play.on_turn([late, *others]) is late


async def test_a_move_in_between_forgives_a_missed_turn(play):
    group, (late, *others) = await play.game()
    for misses in (True, False, True):
        await (miss_a_turn(play) if misses else play.move(late))
        for person in others:
            await play.move(person)
    assert not saying(late.chat, "Autopilot") and "💤" not in last(group).text


async def test_when_everyone_is_away_the_game_waits_for_one_of_them(play):
    group, people = await play.game()
    for _ in range(6):
        await miss_a_turn(play)
    assert "Everyone is away" in last(group).text
    moves = await record(play, group)
    await play.wait(DAY)
    assert await record(play, group) == moves

    await play.tap(people[1], group, "🙋")
    assert play.on_turn(people) is people[1]
    await play.play_out(people)
    await play.tap(people[1], group, "🔁")
    assert (await play.stored(group)).people[0].id == people[1].id
    assert "Waiting for 2 more" in last(group).text, "seats that end on autopilot are freed"


async def test_a_pause_stops_the_clock_and_any_player_resumes(play, tg):
    group, (first, second, third) = await play.game()
    turn = last(first.chat)
    card = turn.buttons[0]
    assert "not playing" in (await play.tap(tg.add_person("Zed"), group, "⏸")).text

    await play.tap(second, group, "⏸")
    assert f"{second.first_name} pauses the game" in last(group).text
    assert "paused" in (await play.press(first, turn, card)).text
    await play.wait(DAY)
    assert await record(play, group) == "" and not saying(first.chat, "⏰")

    await play.say(third, third.chat, "/pause")
    assert turn.deleted and "⏳ ends in 90 s" in last(first.chat).text
    await play.wait(30)
    assert not saying(first.chat, "⏰")


async def test_pause_in_private_asks_which_game_when_there_are_two(play):
    people = await play.people(3)
    ann, groups = people[0], [await play.group(people, title) for title in ("Home", "UnitOfWork")]
    for group in groups:
        await play.gather(group, people)
        await play.tap(ann, group, "▶️")

    await play.say(ann, ann.chat, "/pause")
    await play.tap(ann, ann.chat, "⏸", "UnitOfWork")
    assert ["pauses the game" in last(group).text for group in groups] == [False, True]


async def test_thirty_paused_days_end_a_game_with_no_winner(play):
    group, people = await play.game()
    await play.say(people[0], group, "/pause")
    await play.wait(30 * DAY)
    assert "30 days" in last(group).text and (await play.stored(group)).wins == {}


async def test_with_no_limit_there_is_one_reminder_and_then_the_others_decide(play):
    group, (late, second, _) = await play.game()
    await set_pace(play, group, "No limit")
    await play.wait(DAY - MINUTE)
    assert not saying(late.chat, "⏰")

    await play.wait(MINUTE)
    await play.wait(5 * DAY)
    assert len(saying(late.chat, "⏰")) == 1 and await record(play, group) == ""

    await play.tap(second, group, "⏭")
    assert having(second.chat, *CHOICES) and buttons(last(late.chat), "🙋")


async def test_a_new_pace_gives_the_player_on_turn_its_whole_time(play):
    group, (first, *_) = await play.game()
    await play.wait(40)
    await set_pace(play, group, "30 s")
    assert "⏳ ends in 30 s" in last(first.chat).text and not saying(first.chat, "⏰")
    await play.wait(15)
    assert saying(first.chat, "⏰ It's your turn · Family · ends in 15 s")


async def test_a_turns_clock_starts_when_its_message_is_sent(play, tg):
    group, (first, second, _) = await play.game()
    await play.arrange(group, hands={0: "bone"})
    tg.fault = lambda call: ServerError() if call.chat_id == second.id else None
    tg.tap(first, last(first.chat), last(first.chat).buttons[0])
    await tg.until(lambda: tg.refusals)

    for _ in range(4):
        await play.skip(90)
        await asyncio.sleep(0.05)
    tg.fault = None
    await play.settle()
    await play.wait(30)
    assert await record(play, group) == "a0" and not saying(second.chat, "⏰")


async def test_nobody_times_out_while_we_owe_them_a_screen(play, tg):
    group, (first, *_) = await play.game()
    await play.arrange(group, hands={0: "rat"})
    await play.wait(45)
    await play.wait(22.5)
    tg.fault = lambda call: FloodWait(1) if call.chat_id == first.id else None
    turn = having(first.chat, "🧟")
    tg.tap(first, turn, turn.buttons[0])
    await tg.until(lambda: tg.refusals)

    await play.skip(30)
    await tg.until(lambda: tg.refusals.total() > 1)
    tg.fault = None
    await play.settle()
    assert buttons(turn, "🎯")


async def test_downtime_costs_nobody_their_turn(start_bot, redis_server):
    play = await start_bot()
    group, (first, *_) = await play.game()
    await start_bot.stop()
    key = f"{play.store.prefix}clock"
    value, last_beat = redis_server.client.get(key).split()
    redis_server.client.set(key, f"{value} {int(last_beat) - DAY * 1000}")

    play = await start_bot()
    await play.settle()
    assert await record(play, group) == "" and not saying(first.chat, "⏰")
    await play.wait(45)
    assert saying(first.chat, "⏰")


async def test_after_five_minutes_a_move_reposts_the_board_silently(play):
    group, (first, second, _) = await play.game()
    await set_pace(play, group, "1 day")
    board = having(group, "👀")
    await play.move(first)
    assert not board.deleted and not board.silent

    await play.wait(5 * MINUTE)
    await play.move(second)
    assert board.deleted and last(group).silent and buttons(last(group), "👀")


async def test_a_computer_pauses_before_its_move(start_bot):
    play = await start_bot(computer_delay_seconds=20)
    group, (ann,) = await play.lobby(1)
    for sign in ("🤖", "🤖", "▶️"):
        await play.tap(ann, group, sign)
    if having(ann.chat, *CHOICES):
        await play.move(ann)

    before = await record(play, group)
    await play.wait(20)
    assert len(await record(play, group)) == len(before) + 2
