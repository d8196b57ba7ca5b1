"""A backup is one moment, whatever is written while it is taken."""

import threading
from contextlib import contextmanager
from functools import partial
from itertools import count
from random import Random

import pytest
from redis.asyncio import Redis
from redis.exceptions import OutOfMemoryError

from tests.support.backups import take_backup
from tests.support.servers import RedisServer
from tg_bot.store import Store
from tg_bot.store.address import client_for, disconnect

pytestmark = pytest.mark.slow

IN_ONE_STEP = "read in one step"
take = partial(take_backup, batch=10, pause=0)


class History:
    """Numbered moves, each of which changes, makes and deletes keys at once."""

    def __init__(self, server, prefix, keys, seed):
        self._client, self._prefix, self._keys = server.client, prefix, keys
        self._random, self._moves = Random(seed), []
        with self._client.pipeline() as together:
            self._stage(together, {f"card:{n}": "dealt" for n in range(keys)})
            together.execute()

    def move(self):
        with self._client.pipeline() as together:
            self.stage_move(together)
            together.execute()

    def stage_move(self, together):
        one, other = self._random.sample(range(self._keys), 2)
        self._stage(together, {f"card:{one}": str(len(self._moves)), f"card:{other}": None})

    def _stage(self, together, changes):
        changes["moves"] = str(len(self._moves))
        self._moves.append(changes)
        for name, value in changes.items():
            if value:
                together.set(self._prefix + name, value)
            else:
                together.delete(self._prefix + name)

    def has_had(self, taken):
        saved, state = {key.name: key.writes[0][0] for key in taken.keys}, {}
        for changes in self._moves[: int(saved["moves"]) + 1]:
            state |= changes
        return saved == {name: value for name, value in state.items() if value}

    @contextmanager
    def going_on(self):
        def play():
            while not over.is_set():
                self.move()

        over, player = threading.Event(), threading.Thread(target=play)
        player.start()
        try:
            yield
        finally:
            over.set()
            player.join()


class Interrupted(Store):
    """Something happens just before and just after each script."""

    async def run(self, script, **request):
        self.meanwhile()
        reply = await super().run(script, **request)
        self.meanwhile()
        return reply


def interrupted(store, tg, meanwhile):
    store = Interrupted(store.redis, tg.bot_id)
    store.meanwhile = meanwhile
    return store


@pytest.mark.parametrize("keys", [5, 30, 200])
async def test_with_a_move_around_every_read(store, tg, redis_server, caplog, keys):
    for seed in range(20):
        redis_server.client.flushall()
        history = History(redis_server, store.prefix, keys, seed)
        assert history.has_had(await take(interrupted(store, tg, history.move))), seed
    assert IN_ONE_STEP not in caplog.text


async def test_with_a_move_in_the_very_instant_of_a_read(store, tg, redis_server):
    class Crowded(Redis):
        async def execute_command(self, *words, **options):
            if not words[0].startswith("EVAL") or random.random() < 0.3:
                return await super().execute_command(*words, **options)
            async with self.pipeline() as together:
                history.stage_move(together)
                return (await together.execute_command(*words).execute())[-1]

    random, history = Random(1), History(redis_server, store.prefix, 50, seed=1)
    await take(store)  # so that Redis knows the script
    crowded = Store(Crowded(connection_pool=store.redis.connection_pool), tg.bot_id)
    for _ in range(20):
        assert history.has_had(await take(crowded))


async def test_with_moves_as_fast_as_they_can_come(store, redis_server):
    history = History(redis_server, store.prefix, 300, seed=1)
    with history.going_on():
        backups = [await take(store) for _ in range(10)]
    assert all(map(history.has_had, backups))


async def test_with_a_redis_that_never_lets_it_catch_up(store, tg, redis_server, caplog):
    history = History(redis_server, store.prefix, 50, seed=1)
    assert history.has_had(await take(interrupted(store, tg, history.move), tries=0))
    assert IN_ONE_STEP in caplog.text


async def test_with_a_flush_half_way(store, tg, redis_server):
    History(redis_server, store.prefix, 50, seed=1)
    calls = count()
    store = interrupted(store, tg, lambda: next(calls) == 3 and redis_server.client.flushall())
    assert (await take(store)).keys == []


@pytest.mark.parametrize(
    ("rights", "is_tracked"), [("-@admin +client|id +client|tracking", True), ("-client", False)]
)
async def test_as_a_user_with_few_rights(tmp_path, tg, caplog, rights, is_tracked):
    with RedisServer(tmp_path) as server:
        is_6_0 = server.client.info()["redis_version"].startswith("6.0")
        channels = "" if is_6_0 else "resetchannels &zombie:*"
        rule = f"bot on >secret ~zombie:* {channels} +@all {rights}"
        server.client.execute_command("ACL SETUSER", *rule.split())
        store = Store(client_for(server.url.replace("//", "//bot:secret@"), 5), tg.bot_id)
        history = History(server, store.prefix, 50, seed=1)
        assert history.has_had(await take(interrupted(store, tg, history.move)))
        await disconnect(store.redis)
    assert (IN_ONE_STEP not in caplog.text) is is_tracked
    assert ("ACL" not in caplog.text) is is_tracked


async def test_from_a_redis_that_is_full(tmp_path, tg, caplog):
    with RedisServer(tmp_path) as server:
        store = Store(client_for(server.url, 5), tg.bot_id)
        history = History(server, store.prefix, 50, seed=1)
        server.client.config_set("maxmemory", 1)
        assert history.has_had(await take(store))
        await disconnect(store.redis)
        is_tracked = takes_subscribers(server)
    assert (IN_ONE_STEP not in caplog.text) is ("Redis is full" not in caplog.text) is is_tracked
    assert "ACL" not in caplog.text


def takes_subscribers(server):
    """Redis 8.8 does not when it is full."""
    try:
        with server.client.pubsub() as listener:
            listener.subscribe("any")
            return bool(listener.get_message(timeout=30))
    except OutOfMemoryError:
        return False


async def test_from_a_hosted_redis_that_has_no_client_command(tmp_path, tg, caplog):
    with RedisServer(tmp_path, "--rename-command", "CLIENT", "") as server:
        store = Store(client_for(server.url, 5), tg.bot_id)
        history = History(server, store.prefix, 50, seed=1)
        assert history.has_had(await take(store))
        await disconnect(store.redis)
    assert "does not offer it" in caplog.text and "ACL" not in caplog.text
