"""Faults that announce nothing: no process dies, and no connection is refused."""

import asyncio
import time
from contextlib import contextmanager

from core.lobby.state import HOUR
from tests.chaos.api_faults import is_a_message
from tests.chaos.journal import Broken
from tests.support.driver import buttons, having
from tg_bot.bot_api.health import NOT_GETTING_OUT
from tg_bot.playground.faults import Held, ServerError, Silence

BESIDE_A_CROWD = "Answers in every chat beside a noisy group"
BACKLOG_DRAINED = "From a webhook's return to answers in every chat"

CROWD, TAPS_EACH = 300, 3
HELD_SECONDS = 8


# The network


async def kill_the_poll(run):
    """Polls are short while games are busy, so it is the next one that dies."""
    faults = [Silence()]
    with _calls_meet(run, lambda call: call.method == "getUpdates" and faults and faults.pop()):
        await run.tg.until(lambda: not faults, 60)
    await run.answers_everywhere()


async def lose_the_network(run):
    with _calls_meet(run, lambda _: Silence()):
        await run.outage(run.random.uniform(5, 25))
    await run.answers_everywhere()


async def hold_calls(run):
    """Each is carried out in the end, so a second copy of its message would be the bot's fault."""
    with _calls_meet(run, lambda call: is_a_message(call) and Held(HELD_SECONDS)):
        await asyncio.sleep(1)
    await asyncio.sleep(HELD_SECONDS)


async def fail_every_send(run):
    warnings = run.fleet.output().count(NOT_GETTING_OUT)
    with _calls_meet(run, lambda call: is_a_message(call) and ServerError()):
        visitor = run.tg.add_person("Visitor")
        run.tg.say(visitor, visitor.chat, "/help")
        await run.outage(30)
    if run.fleet.output().count(NOT_GETTING_OUT) == warnings:
        raise Broken("no message got out for 30 s, and the log does not say so")
    await run.answers_everywhere()


@contextmanager
def _calls_meet(run, fault):
    run.api_faults.storm = fault
    yield
    run.api_faults.storm = None


# The webhook


async def refuse_the_webhook(run):
    """Long enough for Telegram's next retry to be a minute away."""
    run.fleet.is_reachable = False
    await run.outage(66)
    run.fleet.is_reachable = True
    await _drained(run)


async def cut_off_the_webhook(run):
    run.tg.webhook.is_cut_off = True
    await run.outage(run.random.uniform(2, 15))
    run.tg.webhook.is_cut_off = False
    await _drained(run)


async def _drained(run):
    since, waiting = time.monotonic(), run.tg.updates.peek(10_000)
    await run.answers_everywhere()
    try:
        await run.tg.until(lambda: not any(map(run.tg.updates.is_deliverable, waiting)), 45)
    except TimeoutError:
        raise Broken("updates were left to Telegram's back-off") from None
    run.journal.measure(BACKLOG_DRAINED, since)


# Redis's clock


async def step_the_clock(run):
    """Back an hour, and after a while right again."""
    run.redis.master.set_clock(-int(HOUR))
    await run.answers_everywhere()
    await asyncio.sleep(run.random.uniform(1, 10))
    with run.journal.crash():  # the wait after a 429 seems to be over
        run.redis.master.set_clock(0)
        run.journal.clock_leaps += 1
        await run.answers_everywhere()


# Other people


async def make_noise(run):
    tg = run.tg
    host, *crowd = (tg.add_person(f"Bystander {number}") for number in range(1 + CROWD))
    group = tg.add_group("Noisy", [host, *crowd], supergroup=True)
    tg.add_bot(group)
    tg.say(host, group, "/newgame")
    lobby = await tg.until(lambda: having(group, "⚙️"), 90)
    since, [settings] = time.monotonic(), buttons(lobby, "⚙️")
    for person in crowd * TAPS_EACH:
        tg.tap(person, lobby, settings)
    await run.answers_everywhere()
    run.journal.measure(BESIDE_A_CROWD, since)
