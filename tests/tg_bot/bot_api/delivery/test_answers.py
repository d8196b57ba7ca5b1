"""Telegram has carried a call out, and the library cannot parse its answer."""

import pytest

from tests.support.driver import CHOICES, having, saying
from tg_bot.playground.faults import Reworded

# The first keeps the message's id, and the library raises on it. The others have none.
WITHOUT_A_DATE = Reworded(lambda message: {k: v for k, v in message.items() if k != "date"})
WITHOUT_AN_ID = [Reworded(lambda _: {"photo": [{"file_id": 1}]}), Reworded(lambda _: "sent")]


def reword(tg, chat, fault, methods=("send", "edit")):
    def choose(call):
        return fault if call.chat_id == chat.id and call.method.startswith(methods) else None

    tg.fault = choose
    tg.calls.clear()


def sends(tg, chat):
    return sum(call.chat_id == chat.id and call.method.startswith("send") for call in tg.calls)


@pytest.mark.parametrize("style", ["text", pytest.param("picture", marks=pytest.mark.slow)])
async def test_a_turn_is_sent_once_and_closed_in_place(start_bot, tg, style):
    play = await start_bot(board_style=style)
    group, (first, second, _) = await play.game()
    await play.arrange(group, hands={0: "bone"})
    reword(tg, second.chat, WITHOUT_A_DATE)
    await play.move(first)
    turn = having(second.chat, *CHOICES)
    assert sends(tg, second.chat) == 1 and bool(turn.photo) == (style == "picture")

    for seconds in (45, 22.5, 22.5):
        await play.wait(seconds)
    assert not having(second.chat, *CHOICES) and saying(second.chat, "⌛ Time ran out")


async def test_a_board_is_still_edited_in_place(play, tg):
    group, (first, second, _) = await play.game()
    reword(tg, group, WITHOUT_A_DATE)
    await play.say(first, group, "/board")
    board = having(group, "👀")
    await play.move(first)
    assert f"Now playing: {second.first_name}" in board.text and sends(tg, group) == 1


@pytest.mark.parametrize("fault", WITHOUT_AN_ID, ids=["an object", "a string"])
async def test_a_turn_with_no_id_is_sent_once_and_its_clock_runs(play, tg, fault):
    group, (first, second, third) = await play.game()
    await play.arrange(group, hands={0: "bone"})
    reword(tg, second.chat, fault)
    await play.move(first)
    await play.wait(39)
    assert sends(tg, second.chat) == 1

    for seconds in (6, 22.5, 22.5):
        await play.wait(seconds)
    assert having(third.chat, *CHOICES)


async def test_a_board_with_no_id_stays_as_it_is_and_the_next_is_a_new_message(play, tg):
    group, (first, second, _) = await play.game()
    old = having(group, "👀")
    reword(tg, group, WITHOUT_AN_ID[0])
    await play.say(first, group, "/board")
    assert old.deleted and sends(tg, group) == 1

    stranded = having(group, "👀")
    reword(tg, group, None)
    await play.move(first)
    assert [call.method for call in tg.calls if call.chat_id == group.id] == ["sendMessage"]
    assert f"Now playing: {second.first_name}" in having(group, "👀").text
    assert f"Now playing: {first.first_name}" in stranded.text
