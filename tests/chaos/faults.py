"""What can happen to the bot, its Redis and its updates. Each ends once the cause is gone."""

import asyncio
import signal
import time
from contextlib import suppress

from core import notation
from core.lobby.state import HOUR
from tests.chaos import databases
from tests.chaos.journal import Broken, Failover, Span

KILL_TAKEOVER = "Takeover after a kill"
FREEZE_TAKEOVER = "Takeover after a freeze"
SIGTERM_EXIT = "Exit after SIGTERM"
FAILOVER = "From the master's death to answers in every chat"

# Just short of the time for which Telegram keeps messages.
DOWNTIME = 23 * HOUR


# The bot


async def kill_bot(run):
    bot = run.random.choice(run.fleet.bots)
    with run.journal.crash():
        since = time.monotonic()
        await _kill(run, bot)
        if len(run.fleet.bots) > 1:
            await run.answers_everywhere()
            run.journal.measure(KILL_TAKEOVER, since)
        elif run.random.random() < 0.1:  # and again, while it starts
            bot.start()
            await asyncio.sleep(run.random.uniform(0.5, 2))
            await _kill(run, bot)
        await run.fleet.start(bot)


async def freeze_bot(run):
    """It wakes after the others have taken over, still believing that its work is its own."""
    bot = run.random.choice(run.fleet.bots)
    with run.journal.crash():
        since = time.monotonic()
        run.fleet.freeze(bot)
        await run.answers_everywhere()
        run.journal.measure(FREEZE_TAKEOVER, since)
        await asyncio.sleep(run.random.uniform(0, 3))
        run.journal.thaws.append(time.monotonic())
        run.fleet.thaw(bot)


async def restart_bots_in_turn(run):
    for bot in run.fleet.bots:
        with run.journal.crash():  # a call that hangs is not waited for
            since = time.monotonic()
            if status := await run.fleet.stop(bot, signal.SIGTERM):
                raise Broken(f"after SIGTERM the bot ended with status {status}")
            run.journal.measure(SIGTERM_EXIT, since)
        await run.fleet.start(bot)


async def stay_down_for_a_day(run):
    """Taps expire, ids start again lower, and all that is left comes in one burst."""
    with run.journal.crash():
        for bot in run.fleet.bots:
            await _kill(run, bot)
        await asyncio.sleep(1)
        _repeat(run, 200)
        run.tg.clock.advance(DOWNTIME)
        run.tg.updates.renumber(run.tg.updates.last_id // 2)
        run.journal.excuse(run.journal.still_unanswered())
        # Redis's own time cannot be moved, so the last heartbeat is moved back instead.
        redis, key = run.redis.master.client, f"{run.store.prefix}clock"
        value, beat = redis.get(key).split()
        redis.set(key, f"{value} {int(beat) - DOWNTIME * 1000}")
        await run.fleet.start(*run.fleet.bots)


async def _kill(run, bot):
    await run.fleet.stop(bot, signal.SIGKILL)
    run.journal.counts["bot kills"] += 1


# Redis


async def kill_redis(run, away=0.3):
    with run.journal.crash():
        run.redis.master.kill()
        run.journal.counts["Redis kills"] += 1
        await run.outage(away)
        run.redis.master.start()
        await run.redis.ready()
        await run.answers_everywhere()


async def kill_redis_for_a_minute(run):
    await kill_redis(run, away=60)


async def cut_the_power(run):
    with run.journal.crash():
        run.redis.master.kill()
        run.journal.counts["Redis kills"] += 1
        for bot in run.fleet.bots:
            await _kill(run, bot)
        run.redis.master.start()
        await run.redis.ready()
        await run.fleet.start(*run.fleet.bots)


async def fill_redis(run):
    await _refuse_writes(run, "maxmemory")


async def make_redis_read_only(run):
    await _refuse_writes(run, "min-replicas-to-write")


async def _refuse_writes(run, setting):
    with run.journal.crash():
        run.redis.master.client.config_set(setting, 1)
        await run.outage(run.random.uniform(1, 4))
        run.redis.master.client.config_set(setting, 0)


async def fail_over(run):
    """The master dies with writes that its replica never got, and we note exactly which."""
    redis, journal, prefix = run.redis, run.journal, run.store.prefix
    await redis.ready()
    with journal.crash():
        span, at_risk = Span(), journal.still_unanswered()
        await redis.cut_replication()
        await asyncio.sleep(run.random.uniform(0.1, 1))
        redis.master.client.client_pause(60_000, all=False)
        kept, lost = databases.games(redis.replica, prefix), databases.games(redis.master, prefix)
        journal.failovers.append(Failover(span, kept, lost))
        journal.counts["moves lost in failovers"] += _moves(lost) - _moves(kept)
        since = time.monotonic()
        await redis.lose_master()
        span.end = time.monotonic()
        journal.excuse(at_risk)
        await run.answers_everywhere()
        journal.measure(FAILOVER, since)
        run.play_on(since=span.start)
        redis.replace_replica()


def _moves(games):
    return sum(notation.count_moves(lobby.match.game.record) for lobby in games.values())


# Updates


async def repeat_updates(run):
    _repeat(run, run.random.randint(10, 100))


async def delay_updates(run):
    """Those that were waiting already, as for a bot that is starting, are held up too."""
    run.tg.updates.hold()
    await asyncio.sleep(run.random.uniform(0.5, 2))
    run.tg.updates.release()
    held = {update.id for update in run.tg.updates.peek(len(run.tg.updates))}
    taps = (tap for tap in run.journal.still_unanswered() if tap.update_id in held)
    run.journal.released_at |= dict.fromkeys(taps, time.monotonic())


def _repeat(run, count):
    for back in run.random.sample(range(3 * count), count):
        with suppress(KeyError):  # from before the first, or before the ids started again
            run.tg.updates.repeat(run.tg.updates.last_id - back)
