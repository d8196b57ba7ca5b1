"""Connections that stand outside the pool."""

import asyncio
from contextlib import ExitStack

import pytest

from tests.chaos.databases import SentinelRedis
from tg_bot.store import pubsub
from tg_bot.store.live_dump import tracking
from tg_bot.store.opening import open_store
from tg_bot.store.pubsub import Committed

pytestmark = pytest.mark.slow


async def test_under_sentinel_they_go_to_the_master(tmp_path):
    with ExitStack() as stack:
        redis = SentinelRedis(tmp_path, stack)
        await redis.ready()
        async with (
            open_store(redis.url, tmp_path, 1) as store,
            pubsub.subscribed(store),
            tracking(store),
        ):
            channels = set(redis.master.client.pubsub_channels("zombie:*"))
        assert channels == {"zombie:1:bulletins", "zombie:1:changes"}


async def test_a_quiet_subscription_lasts_and_passes_on_only_what_is_wanted(store):
    async with pubsub.subscribed(store) as subscription:
        waiting = asyncio.create_task(pubsub.next_about(subscription, {"mine"}, quiet=0.3))
        await asyncio.sleep(0.8)
        await pubsub.publish(store, "other", Committed(1))
        await store.command("PUBLISH", store.prefix + pubsub.CHANNEL, 'mine {"kind":"newer"}')
        await pubsub.publish(store, "mine", Committed(2))
        assert await waiting == ("mine", Committed(2))
