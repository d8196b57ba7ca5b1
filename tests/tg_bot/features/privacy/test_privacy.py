"""The ways in which /forgetme could miss something. `tests/evening` tries them at random."""

import json

import pytest

from tests.support.backups import take_backup
from tests.support.driver import buttons, having, last, saying
from tests.support.groups import call_subscribers
from tests.support.traces import traces, traces_after_pacing
from tg_bot.app import ROUTES
from tg_bot.features.privacy import forgetting
from tg_bot.playground.faults import ServerError
from tg_bot.service.context import Context
from tg_bot.store.records import LOBBY, LOGS_KEPT
from tg_bot.store.unit_of_work import LostRace, UnitOfWork


async def asked(play, person):
    """The question, and its 🗑."""
    await play.say(person, person.chat, "/forgetme")
    question = having(person.chat, "🗑")
    return question, buttons(question, "🗑")[0]


async def forget(play, person):
    await play.press(person, *await asked(play, person))


@pytest.mark.parametrize("hand_first", [True, False])
async def test_a_hand_raised_in_the_same_poll_leaves_no_seat(play, tg, redis_server, hand_first):
    group, _ = await play.lobby(2)
    dan, lobby = await play.bystander(group), having(group, "✋")
    taps = [(lobby, buttons(lobby, "✋")[0]), await asked(play, dan)]
    tg.updates.hold()
    for message, button in taps if hand_first else reversed(taps):
        tg.tap(dan, message, button)
    tg.updates.release()
    await play.settle()
    assert await traces_after_pacing(redis_server.client, dan) == []
    assert "Dan" not in having(group, "✋").text


async def test_a_seat_taken_while_they_are_being_forgotten_makes_that_begin_again(start_bot):
    play = await start_bot()
    group, _ = await play.lobby(2)
    dan, work = await play.bystander(group), UnitOfWork(play.store)
    await forgetting.forget(Context(work, start_bot.app.setup), dan.id)
    await play.tap(dan, group, "🔔")
    with pytest.raises(LostRace):
        await work.commit()


async def test_a_hand_raised_before_the_farewell_has_come_takes_no_seat(
    start_bot, tg, redis_server
):
    play = await start_bot(rate_private_per_second=10)  # a failure's pace lasts as long as a burst
    group, _ = await play.lobby(2)
    dan, lobby = await play.bystander(group), having(group, "✋")
    question, is_held = await asked(play, dan), [True]
    tg.fault = lambda call: ServerError() if is_held and call.chat_id == dan.id else None
    await tg.tap(dan, *question).answered.wait()
    tap = tg.tap(dan, lobby, buttons(lobby, "✋")[0])
    await tap.answered.wait()
    is_held.clear()
    await play.settle()
    assert "out of date" in tap.text and await traces_after_pacing(redis_server.client, dan) == []


async def test_a_message_that_came_with_the_bin_is_forgotten_with_them(play, tg, redis_server):
    (ann,) = await play.people(1)
    question = await asked(play, ann)
    tg.updates.hold()
    tg.tap(ann, *question)
    tg.say(ann, ann.chat, "/play")
    tg.updates.release()
    await play.settle()
    assert "forgotten" in last(ann.chat).text
    assert await traces_after_pacing(redis_server.client, ann) == []


@pytest.mark.quick
async def test_a_subscribers_notice_that_still_waits_its_turn_is_not_sent(start_bot):
    play = await start_bot()
    group, (ann, *_) = await play.lobby()
    await play.tap(ann, group, "🔔")
    work = UnitOfWork(play.store)
    context = Context(work, start_bot.app.setup)
    await call_subscribers(context, await play.stored(group))
    await forgetting.forget(context, ann.id)
    sent = len(ann.chat.history)
    await work.commit()
    await play.settle()
    assert len(ann.chat.history) == sent


async def test_a_second_tap_on_the_bin_or_on_any_dead_button_stores_nothing(play, redis_server):
    _, (ann, *_) = await play.game()
    turn = last(ann.chat)
    old_buttons = [(turn, turn.buttons[0]), bin := await asked(play, ann)]
    old_buttons += [(bin[0], buttons(bin[0], "↩️")[0]), (turn, "nonsense")]
    await play.press(ann, *bin)
    for message, button in old_buttons:
        await play.press(ann, message, button)
        assert await traces_after_pacing(redis_server.client, ann) == []


async def test_someone_forgotten_can_come_back_at_once(play):
    group, (ann, bob) = await play.lobby(2)
    menu = having(ann.chat, "💌")
    for person in (ann, bob):
        await forget(play, person)
    await play.follow(bob, (await play.tap(bob, group, "✋")).url)
    await play.tap(ann, menu, "💌")
    assert (await play.tap(ann, group, "✋")).text == "You're in!"
    assert [player.name for player in (await play.stored(group)).players] == ["Bob", "Ann"]


async def test_the_messages_left_in_their_chat_are_no_longer_remembered(play, redis_server):
    (ann,) = await play.people(1)
    await play.say(ann, ann.chat, "/language")
    await forget(play, ann)
    assert await traces_after_pacing(redis_server.client, ann) == []


async def test_the_oldest_log_is_reached_while_a_game_runs(play, redis_server):
    group, (ann, bob, _) = await play.lobby()
    for _ in range(LOGS_KEPT):
        await play.tap(ann, group, "▶️")
        await play.say(ann, group, "/endgame")
        await play.tap(ann, group, "🏳")
        await play.tap(ann, group, "🔁")
    await play.tap(ann, group, "▶️")
    await forget(play, bob)
    assert await traces_after_pacing(redis_server.client, bob) == []


async def test_what_was_set_aside_goes_too_and_other_peoples_stays(
    start_bot, redis_server, monkeypatch
):
    async def fails(request):
        raise ZeroDivisionError

    real = ROUTES.commands.handler
    monkeypatch.setattr(
        ROUTES.commands,
        "handler",
        lambda name, *more: fails if name == "top" else real(name, *more),
    )
    start_bot.expected_errors = [
        "set aside a corrupt record",
        "set aside an update that keeps failing",
    ]
    play, redis = await start_bot(), redis_server.client
    group, people = await play.game()
    ann, bob, _ = people
    await play.play_out(people)
    key = play.store.prefix + LOBBY.key((await play.stored(group)).id)
    redis.set(key, f'{{"name":"{ann.first_name}"')
    await play.say(bob, group, "/newgame")
    for person in (ann, bob):
        await play.say(person, group, "/top")
    assert sum(":aside:" in key for key in traces(redis, ann)) == 2

    await forget(play, ann)
    assert saying(ann.chat, "forgotten") and await traces_after_pacing(redis, ann) == []
    assert sum(":aside:" in key for key in traces(redis, bob)) == 1


async def everything_stored(play):
    return json.dumps((await take_backup(play.store)).model_dump(), ensure_ascii=False)


async def test_forgetme_leaves_no_trace_and_the_others_play_on(play, tg):
    others = await play.people(2)
    (gone,) = await play.people(1, names=["Zebediah"], username="zeb_the_great")
    group = await play.group([*others, gone])
    await play.gather(group, [gone, *others])
    await play.tap(gone, group, "▶️")
    await play.play_out([gone, *others])
    await play.tap(gone, group, "🔁")
    await play.tap(gone, group, "🔔")
    await play.tap(gone, group, "▶️")
    await play.say(gone, gone.chat, "/play")
    await play.tap(gone, gone.chat, "🤖")
    await play.tap(gone, gone.chat, "▶️")

    await play.say(gone, gone.chat, "/forgetme")
    await play.tap(gone, gone.chat, "↩️")
    assert "Zebediah" in await everything_stored(play)
    await play.say(gone, gone.chat, "/forgetme")
    await play.tap(gone, gone.chat, "🗑")
    assert "I have forgotten you" in last(gone.chat).text

    keys = (await take_backup(play.store)).keys
    records = json.dumps([key.model_dump() for key in keys if "pace:" not in key.name])
    assert "Zebediah" not in records and "zeb_the_great" not in records
    assert str(gone.id) not in records
    assert "Zebediah" not in saying(group, "Now playing")[0]

    await play.play_out(others)
    await play.say(others[0], group, "/top")
    assert last(group).text.count("2 games") == 2 and "🥉" not in last(group).text
    await play.say(gone, gone.chat, "/stats")
    assert "haven't finished a game" in last(gone.chat).text
