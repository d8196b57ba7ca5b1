"""Against computers: one message, no waiting, and one tap to the next game."""

import asyncio

import pytest

from core.lobby.state import DAY
from tests.support.driver import CHOICES, buttons, having, labels, last, saying
from tests.support.looking import hand_in
from tests.support.wire import read_press
from tg_bot.playground.faults import DropAfterEffect
from tg_bot.store.records import LOG, STATISTICS, log_id
from tg_bot.store.unit_of_work import UnitOfWork

FOUR_ZOMBIES = "dog pigeon miner chef"


@pytest.fixture(autouse=True)
def no_delay_is_set(settings):
    del settings["computer_delay_seconds"]


async def my_seat(play, person):
    return (await play.stored(person.chat)).match.seat_of(person.id)


@pytest.mark.parametrize("style", ["text", "picture"])
async def test_one_message_is_edited_from_the_deal_to_the_ending(start_bot, tg, style):
    play = await start_bot(board_style=style)
    ann = await play.alone(computers=4)
    game = last(ann.chat)
    tg.calls.clear()
    taps = 0
    while choices := buttons(game, *CHOICES):
        assert buttons(game, "⋯") and bool(game.photo and hand_in(game.photo)) is (
            style == "picture"
        )
        await play.press(ann, game, play.random.choice(choices))
        taps += 1

    assert "🏆" in game.text and last(ann.chat) is game and game.id == ann.chat.last_message_id
    assert sum(call.chat_id == ann.id for call in tg.calls) == taps
    lobby = await play.stored(ann.chat)
    log = await UnitOfWork(play.store).get(LOG, log_id(lobby.id, lobby.games))
    assert labels(game) == [
        "🔁 Play again",
        "⚙️ Settings",
        "🌍 Play with anyone",
        "📅 Today's deal",
        "🪜 The ladder",
        *["💡 Turning point"] * bool(log.turning_point),
        "📜 Game log",
    ]


async def test_my_move_and_the_computers_answers_are_told_in_my_next_turn(play):
    ann = await play.alone()
    await play.arrange(ann.chat, hands={await my_seat(play, ann): "bone"})
    await play.tap(ann, ann.chat, "🎒")
    heading, news, *_ = last(ann.chat).text.split("\n\n")
    assert heading == "Your turn · Against computers\nYou lay down the Bone"
    assert news.startswith("Since your last turn") and news.count("\n🤖") == 2


async def test_computers_still_pause_where_others_watch(play):
    group, (ann,) = await play.lobby(1)
    for sign in ("🤖", "🤖", "▶️"):
        await play.tap(ann, group, sign)
    while not having(ann.chat, *CHOICES):
        await play.wait(2)
    await play.move(ann)
    assert not (await play.stored(group)).match.on_turn.player.is_person


async def test_with_a_delay_set_the_one_message_shows_each_computers_move(start_bot):
    play = await start_bot(computer_delay_seconds=20)
    ann = await play.alone()
    game = last(ann.chat)
    while not buttons(game, *CHOICES):
        await play.wait(20)
    await play.move(ann)
    for moves in (0, 1):
        assert "Next: 🤖" in game.text and labels(game) == ["⋯ More"]
        assert game.text.partition("Since your last turn")[2].split("\n\n")[0].count("\n") == moves
        await play.wait(20)
    assert buttons(game, *CHOICES) and ann.chat.last_message_id == game.id


async def test_a_doubled_tap_leaves_the_next_turn_and_the_ending_their_buttons(play):
    ann = await play.alone()
    seat = await my_seat(play, ann)
    for table, left in (("", CHOICES), ("bat apple ticket cheese", ("🔁",))):
        await play.arrange(ann.chat, hands={seat: "bone"}, tables={seat: table})
        game = last(ann.chat)
        bone = buttons(game, "🎒")[0]
        taps = await asyncio.gather(*(play.press(ann, game, bone) for _ in range(2)))
        assert "out of date" in taps[1].text and buttons(game, *left) and not game.deleted


async def test_a_tap_on_a_second_copy_makes_it_the_one_message(play, tg):
    faults = [DropAfterEffect()]
    tg.fault = lambda c: (
        faults.pop() if faults and "Your turn" in c.params.get("text", "") else None
    )
    ann = await play.alone()
    stray, game = ann.chat.messages[-2:]
    await play.move(ann, game)
    await play.press(ann, stray, stray.buttons[0])
    assert game.deleted and read_press(stray.buttons[0].data).turn >= 3


async def test_turning_is_told_in_the_one_message_which_then_offers_the_result(play):
    ann = await play.alone(computers=3)
    seat = await my_seat(play, ann)
    following, *others = ((seat + step) % 4 for step in (1, 2, 3))
    tables = {seat: FOUR_ZOMBIES, following: "apple", **dict.fromkeys(others, "rat")}
    # The next computer can play nothing but its rat, and only on Ann.
    await play.arrange(ann.chat, {seat: "bouquet", following: "rat"}, tables, deck="apple")
    skip = f"result:{(await play.stored(ann.chat)).id}:1:0:"
    assert not having(ann.chat, "⏩")
    assert "Only a zombie" in (await play.press(ann, last(ann.chat), skip)).text

    await play.tap(ann, ann.chat, "🎒")
    game = last(ann.chat)
    assert "You turn into a zombie!" in game.text and "You can't win now" in game.text
    assert labels(game)[-2:] == ["⏩ To the result", "⋯ More"]


@pytest.mark.parametrize("delay", [{}, {"computer_delay_seconds": 20}])
async def test_a_zombie_skips_to_the_result_which_counts_once(start_bot, delay):
    play = await start_bot(**delay)
    ann = await play.alone(computers=3)
    while not having(ann.chat, *CHOICES):
        await play.wait(20)
    seat = await my_seat(play, ann)
    await play.arrange(ann.chat, hands={seat: "rat"}, tables={seat: None})
    game = last(ann.chat)
    skip = buttons(game, "⏩")[0]

    await play.press(ann, game, skip)
    assert (
        "🏆 🤖" in game.text and "finish as a zombie" in game.text and "Autopilot" not in game.text
    )
    assert "No game" in (await play.press(ann, game, skip)).text
    assert (await UnitOfWork(play.store).get(STATISTICS, ann.id)).games == 1


async def test_a_zombie_among_people_cannot_skip(play):
    group, (first, *_) = await play.game()
    await play.arrange(group, hands={0: "rat"}, tables={0: None})
    lobby, turn = await play.stored(group), last(first.chat)
    assert not buttons(turn, "⏩", "🏳")
    assert "Only a zombie" in (await play.press(first, turn, f"result:{lobby.id}:1:0:")).text
    assert "don't know" in (await play.press(first, turn, f"again!:{lobby.id}:1:0:")).text


async def stopped(play):
    ann = await play.alone()
    for _ in ("asks", "ends"):
        await play.tap(ann, ann.chat, "🏳")
    assert "The game is stopped" in last(ann.chat).text and not saying(ann.chat, "Your turn")
    return ann, last(ann.chat)


@pytest.mark.parametrize("idle", [0, 8 * DAY])
async def test_one_tap_deals_again_even_after_a_long_while(play, idle):
    ann, ending = await stopped(play)
    await play.wait(idle)
    await play.tap(ann, ending, "🔁")
    assert buttons(last(ann.chat), *CHOICES) and not having(ann.chat, "▶️")
    assert "already on" in (await play.tap(ann, ending, "🔁")).text


async def test_the_endings_settings_come_with_the_lobby(play):
    ann, ending = await stopped(play)
    await play.tap(ann, ending, "⚙️")
    for sign in ("⚡", "❌", "✅"):
        await play.tap(ann, ann.chat, sign)
    await play.tap(ann, ending, "🔁")
    assert "Waiting for 1 more" in last(ann.chat).text, "too few are left to deal at once"
    for sign in ("🤖", "▶️"):
        await play.tap(ann, ann.chat, sign)
    assert "0/4" in last(ann.chat).text


async def test_a_rematch_button_that_was_already_sent_still_reopens_the_lobby(play):
    ann, ending = await stopped(play)
    await play.press(ann, ending, f"again:{(await play.stored(ann.chat)).id}:1:0:")
    assert buttons(last(ann.chat), "▶️")
