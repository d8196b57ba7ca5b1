"""The Redis behind a run: one durable server, or a master and its replica under Sentinel."""

import asyncio
import subprocess
import time
from contextlib import suppress

from redis import RedisError

from tests.chaos.journal import Broken
from tests.support.servers import RedisServer, redis_program
from tg_bot.store.records import LOBBY, LOG

# As the private Redis and the one in docker-compose.yml are set up.
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
MASTER_NAME = "zombie"
SENTINELS = 3
WAIT_SECONDS = 120


async def eventually(what, condition):
    """Wait for a condition that asks a server which may not be up yet."""
    give_up_at = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < give_up_at:
        with suppress(RedisError):
            if await asyncio.to_thread(condition):
                return
        await asyncio.sleep(0.05)
    raise Broken(f"waited in vain for {what}")


def records(server, prefix, kind):
    """Every record of a kind, by its id."""
    start = f"{prefix}{kind.key('')}"
    keys = server.client.keys(f"{start}*")
    texts = zip(keys, server.client.mget(keys) if keys else (), strict=True)
    return {key.removeprefix(start): kind.read(key, text) for key, text in texts if text}


def games(server, prefix):
    """Running and finished games, each as its lobby, by that lobby's id and its number."""
    lobbies = [*records(server, prefix, LOBBY).values()]
    lobbies += [log.lobby for log in records(server, prefix, LOG).values()]
    return {(lobby.id, lobby.games): lobby for lobby in lobbies if lobby.match}


class SingleRedis:
    def __init__(self, folder, stack, server=RedisServer):
        self.master = stack.enter_context(server(folder / "redis", *DURABLE))
        self.url = self.master.url

    async def ready(self):
        await eventually("Redis", self.master.client.ping)


class SentinelRedis:
    def __init__(self, folder, stack):
        self.master, self.replica = (
            stack.enter_context(RedisServer(folder / name, "--repl-diskless-sync-delay", "0"))
            for name in ("redis-a", "redis-b")
        )
        self.replica.client.replicaof("127.0.0.1", self.master.port)
        self._sentinels = [
            stack.enter_context(_Sentinel(folder / f"sentinel-{number}", self.master.port))
            for number in range(SENTINELS)
        ]
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self._sentinels)
        self.url = f"redis+sentinel://{hosts}/{MASTER_NAME}"

    async def ready(self):
        def knows_everyone(sentinel):
            replicas = sentinel.client.sentinel_slaves(MASTER_NAME)
            others = sentinel.client.sentinel_master(MASTER_NAME)["num-other-sentinels"]
            is_linked = any(
                r["flags"] == "slave" and r["master-link-status"] == "ok" for r in replicas
            )
            return is_linked and others == SENTINELS - 1

        await eventually("Sentinel", lambda: all(map(knows_everyone, self._sentinels)))

    async def cut_replication(self):
        """Everything written before this call is on the replica, and nothing after it returns."""
        master = self.master.client

        def is_replicated():
            return master.pipeline(transaction=False).incr("cuts").wait(1, 1000).execute()[1]

        await eventually("the replica to catch up", is_replicated)
        master.execute_command("ACL", "SETUSER", "default", "-psync", "-sync")
        master.client_kill_filter(_type="replica")

    async def lose_master(self):
        def has_switched(sentinel):
            return sentinel.client.sentinel_master(MASTER_NAME)["port"] == self.replica.port

        self.master.kill()
        await eventually("a new master", lambda: all(map(has_switched, self._sentinels)))
        self.master, self.replica = self.replica, self.master

    def replace_replica(self):
        self.replica.options += ("--replicaof", "127.0.0.1", str(self.master.port))
        self.replica.start()


class _Sentinel(RedisServer):
    def __init__(self, folder, master_port):
        super().__init__(folder)
        self._master_port = master_port

    def __enter__(self):
        self.folder.mkdir(parents=True)
        settings = self.folder / "sentinel.conf"
        settings.write_text(
            f"port {self.port}\nbind 127.0.0.1\n"
            f"sentinel monitor {MASTER_NAME} 127.0.0.1 {self._master_port} 2\n"
            f"sentinel down-after-milliseconds {MASTER_NAME} 3000\n"
            f"sentinel failover-timeout {MASTER_NAME} 10000\n"
        )
        self.process = subprocess.Popen(
            [redis_program(), settings, "--sentinel"], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        return self
