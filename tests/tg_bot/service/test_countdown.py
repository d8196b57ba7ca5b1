"""The time on screen ends when the turn does."""

import pytest

from core.lobby import Moment, deadlines
from core.lobby.deadlines import allow_for_outage, countdown
from core.lobby.state import DAY
from tests.core.lobbies import ANN, BOB, CAT, NOW, later, playing
from tests.support.driver import CHOICES, having, last
from tg_bot.playground.faults import ServerError

SLACK = 10  # a slow machine's, far less than any of the mistakes that these tests look for


def seconds_left(tg, message):
    (time,) = (entity for entity in message.content.entities if entity.kind == "date_time")
    assert time.time_format == "r"
    return pytest.approx(time.unix_time - tg.clock.now(), abs=SLACK)


def test_it_counts_from_when_the_turn_was_shown_and_allows_for_a_postponement():
    lobby = playing(ANN, BOB, CAT)
    assert countdown(lobby).ends_at == NOW.wall + 90
    assert countdown(deadlines.start_clock(lobby, NOW.clock + 7)).ends_at == NOW.wall + 97
    assert countdown(deadlines.postpone(lobby, later(100))).ends_at > NOW.wall + 120
    assert [countdown(lobby, later(passed)).seconds for passed in (0, 1, 31)] == [90, 90, 60]
    assert countdown(playing(ANN, BOB, CAT, turn_seconds=None)) is None


def test_an_outage_moves_it_and_a_hiccup_does_not():
    lobby = playing(ANN, BOB, CAT)
    after = allow_for_outage(lobby, Moment(NOW.clock + 10, NOW.wall + 610))
    assert countdown(after).ends_at == NOW.wall + 690
    assert deadlines.due_at(after, 0) == deadlines.due_at(lobby, 0)
    assert allow_for_outage(lobby, Moment(NOW.clock + 10, NOW.wall + 11)) == lobby


async def test_the_turn_the_reminder_and_the_mention_count_down_to_the_same_moment(play, tg):
    group, (late, *_) = await play.game()
    turn = last(late.chat)
    assert seconds_left(tg, turn) == 90

    await play.wait(45)
    await play.wait(22.5)
    assert [seconds_left(tg, one) for one in (turn, last(late.chat), last(group))] == [22.5] * 3


async def test_choosing_a_card_gives_no_more_time(play, tg):
    group, (first, *_) = await play.game()
    await play.arrange(group, hands={0: "rat"})
    await play.wait(30)
    await play.tap(first, first.chat, "🧟")
    assert seconds_left(tg, last(first.chat)) == 60


async def test_a_turn_that_was_held_up_shows_its_whole_time(play, tg):
    group, (first, second, _) = await play.game()
    await play.arrange(group, hands={0: "bone"})
    tg.fault = lambda call: ServerError() if call.chat_id == second.id else None
    tg.tap(first, last(first.chat), last(first.chat).buttons[0])
    await tg.until(lambda: tg.refusals)
    await play.skip(40)
    tg.fault = None
    await play.settle()
    assert seconds_left(tg, last(second.chat)) == 90


async def test_a_new_pace_redraws_it(play, tg):
    group, (first, *_) = await play.game()
    host = await play.host(group)
    await play.tap(host, group, "⚙️")
    await play.tap(host, group, "⏳", "1 day")
    assert seconds_left(tg, last(first.chat)) == DAY and "ends in 1 day" in last(first.chat).text
    await play.tap(host, group, "⏳", "No limit")
    assert "⏳" not in last(first.chat).text


@pytest.mark.parametrize(("pace", "is_redrawn"), [(90, True), (DAY, False)])
async def test_after_an_outage_it_is_redrawn_if_that_would_be_noticed(
    start_bot, redis_server, tg, pace, is_redrawn
):
    play = await start_bot(turn_seconds=pace)
    _, (first, *_) = await play.game()
    turn = having(first.chat, *CHOICES)
    await start_bot.stop()
    # Redis's time cannot be moved on, so the deadline clock loses what an outage would cost it.
    key, lost = f"{play.store.prefix}clock", 60_000
    value, beat = map(int, redis_server.client.get(key).split())
    redis_server.client.set(key, f"{value - lost} {beat - lost}")

    play = await start_bot()
    await play.wait(1)
    assert bool(turn.edit_date) is is_redrawn
    assert seconds_left(tg, turn) == pace + 60 * is_redrawn
