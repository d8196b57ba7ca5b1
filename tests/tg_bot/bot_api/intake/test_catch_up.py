"""No deadline acts before the bot has heard what Telegram holds."""

import asyncio

import pytest

from tests.support.driver import CHOICES, buttons, having, saying
from tests.support.servers import free_port, refusing_writes
from tests.support.waiting import until_polled_twice
from tg_bot.bot_api.intake.catch_up import hear
from tg_bot.limits import Limits
from tg_bot.playground.faults import Hang, Latency, ServerError, Silence
from tg_bot.store import intake_progress
from tg_bot.store.inbox import receive
from tg_bot.store.intake_progress import Backlog
from tg_bot.store.replicas import Replica


async def at_the_last_stage(play, hand="bone"):
    """Returns the game's group, and the turn of a player who has 22.5 s left."""
    group, (late, *_) = await play.game()
    await play.arrange(group, hands={0: hand})
    await play.wait(45)
    await play.wait(22.5)
    return group, having(late.chat, *CHOICES)


def tap(tg, turn):
    return tg.tap(turn.chat.person, turn, buttons(turn, *CHOICES)[0])


async def was_their_own_move(play, group):
    match = (await play.stored(group)).match
    return bool(match.game.record) and not match.seats[0].missed


@pytest.mark.slow
async def test_a_tap_behind_a_dead_poll_is_heard_before_the_deadline_acts(play, tg):
    group, turn = await at_the_last_stage(play)
    await until_polled_twice(tg)
    tg.updates.abandon_poll()
    tap(tg, turn)
    await play.wait(22.5)
    assert await was_their_own_move(play, group)


@pytest.mark.slow
async def test_so_is_one_behind_several_batches_of_other_updates(play, tg):
    group, turn = await at_the_last_stage(play)
    await until_polled_twice(tg)
    tg.updates.abandon_poll()
    tg.latency = Latency(call=0.1)
    for _ in range(1000):
        tg.updates.push({"something_new": {}})
    tap(tg, turn)
    await play.wait(22.5)
    assert await was_their_own_move(play, group)


@pytest.mark.slow
async def test_so_is_a_pause_from_the_group(play, tg):
    group, turn = await at_the_last_stage(play)
    await until_polled_twice(tg)
    tg.updates.abandon_poll()
    tg.say(turn.chat.person, group, "/pause")
    await play.wait(22.5)
    match = (await play.stored(group)).match
    assert match.pause and not match.game.record


@pytest.mark.slow
async def test_a_card_heard_at_the_deadline_leaves_time_for_its_target_but_only_once(play, tg):
    group, turn = await at_the_last_stage(play, hand="dog")
    await until_polled_twice(tg)
    tg.updates.abandon_poll()
    tap(tg, turn)
    await play.wait(22.5)
    assert buttons(turn, "🎯")

    for _ in range(10):
        await play.wait(3)
        if buttons(turn, *CHOICES):
            await play.press(turn.chat.person, turn, turn.buttons[-1 if buttons(turn, "🎯") else 0])
    assert (await play.stored(group)).match.seats[0].missed


@pytest.mark.slow
@pytest.mark.parametrize("fault", [Silence(), ServerError(502), Hang(0)], ids=repr)
async def test_nobody_is_moved_for_while_telegram_cannot_be_asked(start_bot, limits, tg, fault):
    limits["asking_seconds"] = 0.1
    play = await start_bot()
    group, turn = await at_the_last_stage(play)
    tg.fault = lambda call: fault if call.method == "getUpdates" else None
    for _ in range(3):
        await play.wait(22.5)
    assert buttons(turn, *CHOICES) and not (await play.stored(group)).match.game.record


@pytest.mark.slow
async def test_a_dead_poll_is_given_up_with_no_deadline_near(play, tg):
    [person] = await play.people(1)
    await until_polled_twice(tg)
    tg.updates.abandon_poll()
    await play.say(person, person.chat, "/help")
    assert saying(person.chat, "/rules")


async def test_a_replica_that_does_not_poll_has_the_poller_ask(play, store):
    replica, now = Replica(store, polling=True), await intake_progress.clock(store)
    store.limits = Limits(asking_seconds=30)
    assert await hear(store, replica, now)


@pytest.mark.slow
async def test_a_tap_in_a_webhooks_back_off_is_fetched_before_the_deadline_acts(
    start_bot, tg, webhook
):
    play = await start_bot(**webhook)
    group, turn = await at_the_last_stage(play)
    tg.webhook.first_pause, tg.webhook.forward_to = 60, f"http://127.0.0.1:{free_port()}"
    tap(tg, turn)
    await tg.until(lambda: tg.webhook.last_error)
    await asyncio.sleep(0.2)  # for the retry that comes at once
    tg.webhook.forward_to = None
    await play.wait(22.5)
    assert await was_their_own_move(play, group)


@pytest.mark.slow
async def test_so_is_one_whose_delivery_hangs_with_no_error(start_bot, tg, webhook):
    play = await start_bot(**webhook)
    group, turn = await at_the_last_stage(play)
    tg.webhook.is_cut_off = True
    tap(tg, turn)
    await asyncio.sleep(0.2)
    tg.webhook.is_cut_off = False
    await play.wait(22.5)
    assert await was_their_own_move(play, group)


@pytest.mark.slow
async def test_a_start_after_an_outage_ends_the_back_off(start_bot, tg, webhook):
    play = await start_bot(**webhook)
    [person] = await play.people(1)
    await start_bot.stop()
    tg.webhook.first_pause = 60
    tg.say(person, person.chat, "/help")
    await tg.until(lambda: tg.webhook.last_error)
    await (await start_bot(**webhook)).settle()
    assert len(saying(person.chat, "/rules")) == 1


@pytest.mark.slow
async def test_telegram_is_asked_to_come_again_soon_while_redis_is_away(
    start_bot, tg, webhook, redis_server
):
    play, person = await start_bot(**webhook), tg.add_person("Ann")
    tg.webhook.first_pause = 60
    with refusing_writes(redis_server):
        tg.say(person, person.chat, "/help")
        await tg.until(lambda: tg.webhook.last_error)
        await asyncio.sleep(0.2)
    await play.settle()
    assert saying(person.chat, "/rules") and not tg.counts["deleteWebhook"]


async def pass_time(store, seconds):
    """As if Redis's clock had once stepped back by this much, which moves `steady` on."""
    key = f"{store.prefix}time"
    shift = int((await store.command("GET", key) or "0 0").split()[0])
    await store.command("SET", key, f"{shift + seconds * 1000} 0")


async def state_after(store, seconds, pending, error, delivery=False):
    await pass_time(store, seconds)
    if delivery:
        await receive(store, [(1, {"update_id": 1})], by_webhook=True)
    return (await intake_progress.judge_backlog(store, pending, error))[0]


async def test_a_backlog_holds_deadlines_until_150_s_after_deliveries_resume(store):
    assert await state_after(store, 0, pending=5, error=1) is Backlog.STUCK
    assert await state_after(store, 3600, pending=5, error=2) is Backlog.STUCK
    assert await state_after(store, 1, pending=1, error=2, delivery=True) is Backlog.DRAINING
    assert await state_after(store, 140, pending=1, error=3) is not Backlog.CLEAR
    assert await state_after(store, 11, pending=1, error=4) is Backlog.CLEAR
    assert await state_after(store, 5, pending=2, error=5) is Backlog.STUCK, "a new outage"


async def test_an_old_error_does_not_make_a_passing_update_a_backlog(store):
    assert await state_after(store, 0, pending=0, error=7) is Backlog.CLEAR
    assert await state_after(store, 60, pending=1, error=7) is Backlog.UNSURE
    assert await state_after(store, 1, pending=0, error=7) is Backlog.CLEAR


async def test_replicas_restart_deliveries_once_in_ten_seconds_between_them(store):
    restarts = []
    for seconds in (0, 1, 5, 5):
        await pass_time(store, seconds)
        restarts.append((await intake_progress.judge_backlog(store, 1, 7))[1])
    assert restarts == [True, False, False, True]


@pytest.mark.parametrize(("pending", "restarts"), [(20, False), (50, True), (80, True)])
async def test_a_backlog_that_stops_shrinking_is_restarted_though_others_are_delivered(
    store, pending, restarts
):
    """Deliveries that hang report no error for a minute, and their people's later taps wait too."""
    await state_after(store, 0, pending=90, error=1)
    await state_after(store, 1, pending=50, error=0, delivery=True)
    await pass_time(store, 10)
    await receive(store, [(1, {"update_id": 2})], by_webhook=True)
    assert await intake_progress.judge_backlog(store, pending, 0) == (Backlog.DRAINING, restarts)


async def test_a_replica_that_freezes_gets_even_a_backlog_that_was_given_up_restarted(store):
    await state_after(store, 0, pending=1, error=1)
    await state_after(store, 1, pending=1, error=0, delivery=True)
    assert await state_after(store, 151, pending=1, error=0, delivery=True) is Backlog.CLEAR
    frozen, other = Replica(store, polling=False), Replica(store, polling=False)
    await frozen.beat(hearing=True)
    await pass_time(store, 9)
    await other.beat(hearing=True)
    assert await intake_progress.judge_backlog(store, 1, 0) == (Backlog.STUCK, True)
    for replica in (frozen, other):
        await replica.aclose()
