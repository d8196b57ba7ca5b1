"""Every refusal that the server's source has for our calls, and those that it may gain."""

import pytest

from core.lobby import Presence
from tests.support.driver import CHOICES, having, saying
from tg_bot.playground.errors import bad_request, forbidden

pytestmark = pytest.mark.slow

UNKNOWN = [bad_request("NOT_INVENTED_YET"), forbidden("the user has had enough")]


def refuse(tg, chat, refusal, *methods):
    def fault(call):
        if call.chat_id == chat.id and call.method.startswith(methods or ""):
            raise refusal

    tg.fault = fault


async def seat_of(play, group, person):
    match = (await play.stored(group)).match
    return match.seats[match.seat_of(person.id)]


@pytest.fixture
async def play(start_bot):
    start_bot.expected_errors = ("Telegram rejects a message",)
    return await start_bot()


@pytest.mark.parametrize("refusal", UNKNOWN, ids=str)
async def test_a_turn_that_is_refused_for_no_known_reason_comes_again(play, tg, refusal):
    group, (first, second, _) = await play.game()
    refuse(tg, second.chat, refusal)
    await play.move(first)
    tg.fault = None
    await play.wait(46)
    assert having(second.chat, *CHOICES) and not saying(group, "I can't write to you")
    assert (await seat_of(play, group, second)).presence is Presence.HERE


async def test_turns_that_stay_refused_hold_nobody_up_for_ever_and_cost_no_seat(play, tg):
    group, (first, second, third) = await play.game()
    refuse(tg, second.chat, UNKNOWN[1])
    for _ in range(2):
        await play.move(first)
        await play.wait(46)
        assert not play.on_turn([first, third])
        await play.wait(46)
        await play.move(third)
    seat = await seat_of(play, group, second)
    assert (seat.presence, seat.missed) == (Presence.HERE, 0)


@pytest.mark.parametrize("refusal", UNKNOWN, ids=str)
async def test_an_unknown_refusal_frees_no_seat_in_a_lobby(play, tg, refusal):
    group, (_, bob, _) = await play.lobby()
    refuse(tg, bob.chat, refusal)
    await play.say(bob, bob.chat, "/help")
    assert (await play.stored(group)).player(bob.id)


@pytest.mark.parametrize("reason", ["Logged out", "FROZEN_METHOD_INVALID"])
async def test_a_refusal_of_the_bot_itself_is_waited_out(play, tg, reason):
    _, (first, second, _) = await play.game()
    left = [bad_request(reason)]

    def fault(call):
        if left and call.chat_id == second.id:
            raise left.pop()

    tg.fault = fault
    await play.move(first)
    assert not left and having(second.chat, *CHOICES)


@pytest.mark.parametrize(
    "refusal",
    [
        bad_request("have no write access to the chat"),
        bad_request("CHAT_SEND_PLAIN_FORBIDDEN"),
        bad_request("CHANNEL_PRIVATE"),
        bad_request("can't access the chat"),
        forbidden("CHANNEL_PUBLIC_GROUP_NA"),
        forbidden("bot is not a member of the supergroup chat"),
        forbidden("the group chat was deleted"),
        UNKNOWN[1],
    ],
    ids=str,
)
async def test_players_are_told_of_each_way_in_which_a_group_closes(play, tg, refusal):
    group, (first, *_) = await play.game()
    refuse(tg, group, refusal)
    await play.move(first)
    assert saying(first.chat, "I can't post in this group")


@pytest.mark.parametrize("reason", ["message not found", "message media can't be edited"])
async def test_a_board_that_cannot_be_edited_is_sent_anew(play, tg, reason):
    group, (first, second, _) = await play.game()
    refuse(tg, group, bad_request(reason), "edit")
    await play.move(first)
    assert f"Now playing: {second.first_name}" in having(group, "👀").text
