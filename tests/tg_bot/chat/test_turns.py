import asyncio

import pytest

from tests.support.driver import buttons, having, labels, last, saying
from tests.support.wire import read_press
from tg_bot.playground.faults import DropAfterEffect, ServerError


async def send_a_turn_twice(play):
    group, (first, second, _) = await play.game()
    await play.arrange(group, hands={0: "bone", 1: "bat"}, deck="apple")
    faults = [DropAfterEffect()]
    play.tg.fault = lambda call: faults.pop() if faults and call.chat_id == second.id else None
    await play.move(first)
    return second


@pytest.mark.quick
async def test_a_turn_holds_all_that_is_needed_to_decide(play):
    group, (first, second, third) = await play.game()
    await play.arrange(
        group,
        hands={0: "bat rat cockroaches apple bone"},
        tables={0: "bat flashlight dog", 1: "cheese umbrella ticket bouquet", 2: "cockroaches"},
    )
    turn = last(first.chat)

    assert turn.text.startswith("Your turn · Family · ⏳ ends in 90 s")
    assert "You\n🎒 2/5 🏏🔦   🧟 1/5 🧟🦴" in turn.text
    assert f"{second.first_name} ⚠️ one item from escaping\n🎒 4/5 🧀🌂🎫💐   🧟 0/5" in turn.text
    assert "You draw 🎒🦴 Bone.\nCan't be played now: 🎒🏏 Bat (you have one)." in turn.text
    assert labels(turn) == [
        "🎒🍏 Apple",
        "🎒🦴 Bone · drives off the Dog",
        f"🧟🧀 Rat · 🛑 stops {second.first_name}…",
        f"🧟🪳 Cockroaches → {second.first_name} · 🧟 0→1",
        "⋯ More",
    ]

    await play.tap(first, turn, "🧟🧀")
    assert labels(turn) == [
        f"🎯 {second.first_name} · 🛑 loses 🧀 · 4→3",
        f"🎯 {third.first_name} · 🧟 1→2",
        "↩️ Back",
        "⋯ More",
    ]
    await play.tap(first, turn, "↩️")
    await play.tap(first, turn, "🧟🧀")
    await play.tap(first, turn, "🎯", second.first_name)

    assert f"You send the Rat, and {second.first_name} loses the Cheese" in turn.text
    assert "Your hand: 🎒🏏 Bat, 🧟🪳 Cockroaches, 🎒🍏 Apple, 🎒🦴 Bone" in turn.text
    assert f"Next: {second.first_name}" in turn.text and labels(turn) == ["📋 Board"]
    assert f"{first.first_name} sends the Rat, and you lose the Cheese" in last(second.chat).text
    assert not last(second.chat).silent

    await play.tap(first, turn, "📋")
    assert f"👉 {second.first_name}" in last(first.chat).text


async def test_whoever_turns_is_told_and_then_gives_cards_away(play):
    group, (first, second, third, _) = await play.game(4)
    await play.arrange(
        group,
        hands={0: "rat"},
        tables={1: "dog pigeon miner chef", 2: "bone bat apple ticket"},
        deck="cheese",
    )
    await play.tap(first, first.chat, "🧟")
    await play.tap(first, first.chat, "🎯", "turns into a zombie")

    assert saying(group, f"🧟 {second.first_name} turns into a zombie! 3 survivors are left.")
    assert "You can't win now" in second.chat.messages[-2].text
    assert "Who gets 🎒🧀 Cheese?" in last(second.chat).text
    assert all(label.startswith("🎯") for label in labels(last(second.chat))[:-1])

    await play.tap(second, second.chat, "🎯", f"{third.first_name} · escapes and wins")
    assert f"🏆 {third.first_name}" in last(group).text
    assert f"the winning item): {second.first_name}" in last(group).text


async def test_a_zombies_card_that_fits_nowhere_is_discarded_without_waiting(play):
    group, (first, second, third) = await play.game()
    await play.arrange(
        group, hands={0: "bat"}, tables={0: "rat", 1: None, 2: "rat"}, deck="rat apple"
    )
    await play.move(first)
    assert play.on_turn([first, second, third]) is third
    assert f"{second.first_name} draws the Rat, but no table has room" in last(third.chat).text


async def test_a_hand_that_cannot_be_played_is_shown_to_everyone(play):
    group, (first, second, third) = await play.game()
    await play.arrange(
        group,
        hands={0: "apple", 1: "bone bone bat bat"},
        tables={1: "bone bat cheese"},
        deck="cheese ticket",
    )
    await play.move(first)
    cards = "🎒🦴 Bone, 🎒🦴 Bone, 🎒🏏 Bat, 🎒🏏 Bat, 🎒🧀 Cheese"

    assert cards in last(group).text
    assert f"you show and swap your hand: {cards}" in last(second.chat).text
    await play.tap(second, second.chat, "🎒🎫")
    assert cards in last(third.chat).text


@pytest.mark.quick
async def test_the_board_shows_a_hand_only_to_whoever_taps(play, tg):
    group, (_, second, _) = await play.game()
    await play.arrange(group, hands={1: "bone rat"})

    tap = await play.tap(second, group, "👀")
    assert (tap.text, tap.alert) == ("🎒🦴 Bone\n🧟🧀 Rat", True)
    assert "not playing" in (await play.tap(tg.add_person("Zed"), group, "👀")).text


@pytest.mark.quick
async def test_a_doubled_tap_plays_one_card(play):
    group, (first, *_) = await play.game()
    await play.arrange(group, hands={0: "bone bone bat"})
    turn = last(first.chat)
    bone = buttons(turn, "🎒🦴")[0]

    taps = await asyncio.gather(play.press(first, turn, bone), play.press(first, turn, bone))
    assert [tap.text for tap in taps] == [None, "That button is out of date."]
    assert (await play.stored(group)).match.game.record == "a0"
    assert labels(turn) == ["📋 Board"]


async def test_a_repeated_update_does_nothing_more(play, tg):
    group, (ann, *_) = await play.lobby()
    tap = await play.tap(ann, group, "🤖")
    message = await play.say(ann, group, "/help")
    tg.updates.repeat(tap.update_id)
    tg.updates.repeat(message.update_id)
    await play.settle()

    assert len((await play.stored(group)).players) == 4
    assert len(saying(group, "/newgame@")) == 1


async def tap_whose_answer_is_lost_and_then_repeated(play, tg, person, group, sign):
    faults, method = [ServerError()], "answerCallbackQuery"
    tg.fault = lambda call: faults.pop() if faults and call.method == method else None
    message = having(group, sign)
    tap = tg.tap(person, message, buttons(message, sign)[0])
    await play.settle()
    tg.updates.repeat(tap.update_id)
    await asyncio.wait_for(tap.answered.wait(), 30)
    assert not faults
    return tap


async def test_a_repeated_tap_brings_its_link_again(play, tg):
    group, _ = await play.lobby()
    newcomer = tg.add_person("Dan")
    tg.join(newcomer, group)
    tap = await tap_whose_answer_is_lost_and_then_repeated(play, tg, newcomer, group, "✋")
    assert "?start=" in tap.url


async def test_a_repeated_tap_brings_its_pop_up_again(play, tg):
    group, (first, *_) = await play.game()
    tap = await tap_whose_answer_is_lost_and_then_repeated(play, tg, first, group, "👀")
    assert tap.alert
    assert tap.text == (await play.tap(first, group, "👀")).text


async def test_a_repeated_tap_tells_of_no_second_change(play, tg):
    group, (ann, *_) = await play.lobby()
    tap = await tap_whose_answer_is_lost_and_then_repeated(play, tg, ann, group, "🔔")
    assert tap.text is None


async def test_an_update_that_reuses_an_old_id_is_new(play, tg):
    group, (ann, *_) = await play.lobby()
    tap = await play.tap(ann, group, "🤖")
    tg.updates.renumber(tap.update_id)
    await play.tap(ann, group, "🤖")
    assert len((await play.stored(group)).players) == 5


@pytest.mark.quick
async def test_foreign_and_forged_taps_change_nothing_and_say_why(play, tg):
    group, (first, second, _) = await play.game()
    await play.arrange(group, hands={0: "bone rat"}, tables={1: "rat"})
    (stranger,) = await play.people(1, names=["Zed"])
    elsewhere = await play.group([stranger])
    turn, board, own = last(first.chat), last(group), last(second.chat)
    bone = buttons(turn, "🎒")[0].data
    stem, id = bone.rpartition(":")[0], read_press(bone).lobby
    before, shown = await play.stored(group), len(first.chat.history) + len(group.history)

    for person, message, data, why in [
        (second, turn, bone, "not for you"),
        (second, own, bone, "not your turn"),
        (stranger, board, bone, "not playing"),
        (stranger, last(stranger.chat), bone, "not in"),
        (stranger, last(elsewhere), f"join:{id}:1:0:", "not for you"),
        (first, turn, f"{stem}:bat.0", "can't be played"),
        (first, turn, f"{stem}:bone.1", "can't be played"),
        (first, turn, f"{stem}:rat.1", "can't be played"),
        (first, turn, f"{stem}:rat.99", "can't be played"),
        (first, turn, f"{stem}:rat.-1", "don't know"),
        (first, turn, f"{stem}:dragon.0", "don't know"),
        (first, turn, f"card:{id}:1:0:apple", "can't be played"),
        (first, turn, f"move:{id}:1:7:bone.0", "out of date"),
        (first, turn, f"move:{id}:2:0:bone.0", "out of date"),
        (first, turn, "move:AAAAAAAAAAAA:1:0:bone.0", "no such game"),
        (first, turn, "🧟" * 10, "don't know"),
        (first, board, "solo::0:0:", "don't know"),
        (second, board, f"heli:{id}:1:0:", "can't be called"),
        (second, board, f"skip:{id}:1:0:", "still has time"),
    ]:
        assert why in (await play.press(person, message, data)).text, data

    assert await play.stored(group) == before
    assert len(first.chat.history) + len(group.history) == shown


async def test_a_second_copy_of_a_turn_is_removed_when_the_first_is_tapped(play):
    second = await send_a_turn_twice(play)
    copy, original = second.chat.messages[-2:]
    assert copy.text == original.text

    await play.tap(second, copy, "🎒🏏")
    assert original.deleted and "You lay down the Bat" in copy.text


async def test_a_stale_tap_takes_the_buttons_off_a_leftover(play):
    second = await send_a_turn_twice(play)
    leftover, turn = second.chat.messages[-2:]
    await play.tap(second, turn, "🎒🏏")

    assert "out of date" in (await play.tap(second, leftover, "🎒🏏")).text
    assert labels(leftover) == ["📋 Board"]


async def test_when_redis_has_lost_a_move_the_awaited_turn_comes_again(play):
    group, (first, second, _) = await play.game()
    earlier = await play.stored(group)
    await play.move(first)
    await play.put(earlier)

    await play.press(second, last(second.chat), last(second.chat).buttons[0])
    assert play.on_turn([first, second]) is first


@pytest.mark.parametrize(
    ("names", "usernames", "expected"),
    [
        (["Alex", "Alex", "Alex"], [None, None, None], {"Alex (1)", "Alex (2)", "Alex (3)"}),
        (["Alex", "Alex", "Kim"], ["tall", "short", None], {"Alex (tall)", "Alex (short)", "Kim"}),
    ],
)
async def test_namesakes_are_told_apart(play, tg, names, usernames, expected):
    people = [tg.add_person(n, username=u) for n, u in zip(names, usernames, strict=True)]
    for person in people:
        await play.say(person, person.chat, "/start")
    group = await play.group(people)
    await play.gather(group, people)
    await play.tap(people[0], group, "▶️")
    await play.arrange(group, hands={0: "rat"})
    first = play.on_turn(people)
    await play.tap(first, first.chat, "🧟")

    targets = {b.text[2:].split(" · ")[0] for b in buttons(having(first.chat, "🎯"), "🎯")}
    assert len(targets) == 2 and targets < expected


@pytest.mark.parametrize("style", ["text", "picture"])
async def test_odd_names_and_titles_stay_text_and_break_no_limit(start_bot, tg, style):
    play = await start_bot(board_style=style)
    names = ["<b>Bold", "A & B &amp;", "👩‍👩‍👧" * 12, "\u202eevil\u200f", "{name} {0}", "ㅤ", "محمد"]
    people = [tg.add_person(name, "W" * 64 if "👧" in name else None) for name in names]
    for person in people:
        await play.say(person, person.chat, "/start")
    group = await play.group(people, "</b><i>" + "Ж" * 121)
    await play.gather(group, people)

    lobby = last(group).text
    assert "1. <b>Bold 👑\n2. A & B &amp;" in lobby
    assert "4. evil\n5. {name} {0}\n6. Player\n7. \u2068محمد\u2069" in lobby
    await play.tap(people[0], group, "▶️")
    assert "</b><i>ЖЖЖ" in last(people[0].chat).text
    await play.play_out(people)
    await play.say(people[0], group, "/top")
    assert "<b>Bold" in last(group).text
    assert not [reason for reason in tg.refusals if "not modified" not in reason]
