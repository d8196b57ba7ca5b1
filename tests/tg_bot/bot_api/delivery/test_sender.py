"""A message arrives, whatever happens to the calls that carry it."""

from dataclasses import replace

import pytest

from tests.support.driver import having, saying
from tg_bot.bot_api.client import make_bot
from tg_bot.bot_api.delivery.sender import Sender
from tg_bot.content import Screen
from tg_bot.playground.faults import DropAfterEffect, FloodWait, Hang, Held, ProxyPage, ServerError
from tg_bot.store.outbox import Outbox, Rates
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.replicas import LEASE_SECONDS
from tg_bot.store.unit_of_work import UnitOfWork


def fail_sends(tg, chat, *faults):
    left = list(faults)

    def fault(call):
        is_send = call.method.startswith("send") and call.chat_id == chat.id
        return left.pop(0) if left and is_send else None

    tg.fault = fault
    return left


@pytest.mark.slow
@pytest.mark.parametrize("fault", [ServerError(), ProxyPage(), Hang(0.1)], ids=repr)
async def test_a_send_that_fails_is_tried_again(play, tg, fault):
    _, people = await play.game()
    left = fail_sends(tg, people[1].chat, fault, fault)
    await play.move(people[0])
    assert not left
    assert len(saying(people[1].chat, "Your turn")) == 1


async def test_a_send_whose_answer_is_lost_is_repeated_and_either_copy_plays(play, tg):
    _, people = await play.game()
    fail_sends(tg, people[1].chat, DropAfterEffect())
    await play.move(people[0])
    first, _ = (message for message in people[1].chat.messages if "Your turn" in message.text)
    await play.move(people[1], first)
    assert play.on_turn(people) is people[2]


@pytest.mark.slow
async def test_a_429_holds_up_one_chat_for_as_long_as_told(play, tg):
    held, other = await play.people(2)
    fail_sends(tg, held.chat, FloodWait(2))
    tg.calls.clear()
    tg.say(held, held.chat, "/help")
    await tg.until(lambda: tg.refusals)
    await play.say(other, other.chat, "/help")
    refused, passed, repeated = (call for call in tg.calls if call.method == "sendMessage")
    assert (refused.chat_id, passed.chat_id, repeated.chat_id) == (held.id, other.id, held.id)
    assert repeated.at - refused.at >= 2


@pytest.mark.slow
async def test_a_picture_that_cannot_be_uploaded_goes_as_text(start_bot, tg):
    tg.fault = lambda call: ServerError() if call.method == "sendPhoto" else None
    group, _ = await (await start_bot(board_style="picture")).game()
    board = having(group, "👀")
    assert not board.photo
    assert "0/5" in board.text


@pytest.mark.parametrize(("frozen_for", "is_called"), [(0, True), (LEASE_SECONDS, False)])
@pytest.mark.parametrize(
    ("act", "target"),
    [
        (Act.SHOW, {}),
        (Act.SHOW, {"inline_message": "elsewhere"}),
        (Act.SET_BUTTONS, {"message": 1}),
        (Act.REMOVE, {"message": 1}),
    ],
    ids=str,
)
async def test_a_replica_that_wakes_from_a_freeze_makes_no_call_for_what_it_had_borrowed(
    tg, store, act, target, frozen_for, is_called
):
    chat, work = tg.add_person("Ann").chat, UnitOfWork(store)
    chat.bot_status = "member"
    work.enqueue(Outgoing(chat.id, "turn", act, Screen("Your turn"), **target))
    await work.commit()
    bot, outbox = make_bot(tg.token, tg.url, proxy=None), Outbox(store, "me", Rates())
    ((loan, outgoing),), _ = await outbox.exchange([], room=1)

    loan = replace(loan, asked_at=loan.asked_at - frozen_for)
    receipt = await Sender(bot, outbox, draw=None).deliver(loan, outgoing)
    await bot.request.shutdown()
    assert bool(tg.calls) == receipt.settled == is_called


@pytest.mark.slow
async def test_a_call_that_telegram_holds_is_made_once_and_costs_the_player_no_time(play, tg):
    group, (first, second, _) = await play.game()
    await play.arrange(group, hands={0: "bone"})
    tg.fault = lambda call: Held(8) if call.chat_id == second.id else None
    sent = len(second.chat.messages)
    await play.move(first)
    tg.fault = None
    assert len(second.chat.messages) == sent + 1
    await play.wait(39)
    assert not saying(second.chat, "⏰")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "order"),
    [("/stats", ["other", "turn", "other"]), ("/hand", ["turn", "turn", "other"])],
)
async def test_a_turn_passes_a_message_that_has_hung_once_and_is_not_passed_itself(
    start_bot, limits, tg, first, order
):
    limits["seconds_in_front"] = 1
    play = await start_bot()
    _, (ann, _, _) = await play.game()
    left = fail_sends(tg, ann.chat, Hang(2))
    tg.calls.clear()
    tg.say(ann, ann.chat, first)
    await tg.until(lambda: not left)
    await play.say(ann, ann.chat, "/hand" if first == "/stats" else "/stats")
    sent = (call.params["text"] for call in tg.calls if call.method == "sendMessage")
    assert ["turn" if "Your turn" in text else "other" for text in sent] == order
