"""Every kind of Redis that REDIS_URL can name."""

import asyncio
import re
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from functools import partial
from urllib.parse import quote

import pytest

from tests.support.certificates import make_certificate
from tests.support.driver import having
from tests.support.proxies import relay_to
from tests.support.servers import RedisServer, free_port, redis_program
from tg_bot.problems import CannotRun
from tg_bot.store.opening import open_store

pytestmark = pytest.mark.slow

PASSWORD = "hunter2@/#?%"
ENCODED = quote(PASSWORD, safe="")
# As docs/operations.md gives them.
RIGHTS = "~zombie:* resetchannels &zombie:* +@all -@admin"
RIGHTS_ON_6_0 = "~zombie:* +@all -@admin"


@pytest.fixture
def plays_on(start_bot):
    async def plays_on(url):
        play = await start_bot(redis_url=url)
        group, people = await play.game()
        await play.move(people[0])
        assert having(group, "🃏")
        assert play.on_turn(people) is people[1]
        await start_bot.stop()

    return plays_on


@pytest.fixture
def refusal(tmp_path):
    async def refusal(url):
        with pytest.raises(CannotRun) as problem:
            async with open_store(url, tmp_path, bot_id=1):
                pass
        assert "hunter2" not in str(problem.value)
        assert "\n" not in str(problem.value)
        return str(problem.value)

    return refusal


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


def tls_options(certificate, port):
    file, key = certificate
    files = ("--tls-cert-file", file, "--tls-key-file", key, "--tls-ca-cert-file", file)
    return ("--tls-port", str(port), *files, "--tls-auth-clients", "no", "--tls-replication", "yes")


@contextmanager
def sentinel(folder, master_port, certificate=None):
    """Yields its port. It calls the master `games`, and its own password is `hunter2s`."""
    port, file = free_port(), folder / "sentinel.conf"
    file.write_text(
        f'dir "{folder}"\nbind 127.0.0.1\nrequirepass hunter2s\n'
        f"sentinel monitor games 127.0.0.1 {master_port} 1\n"
        f'sentinel auth-pass games "{PASSWORD}"\n'
    )
    listen = ("--port", "0", *tls_options(certificate, port)) if certificate else ("--port", port)
    command = [redis_program(), file, "--sentinel", *map(str, listen)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.01)
            yield port
        finally:
            process.kill()


async def test_a_password_and_a_database(tmp_path, plays_on, refusal):
    with RedisServer(tmp_path, password=PASSWORD) as server:
        address = f"127.0.0.1:{server.port}"
        await plays_on(f"redis://:{ENCODED}@{address}/3")
        assert list(server.client.info("keyspace")) == ["db3"]
        assert "refuses the password" in await refusal(server.url)
        assert "refuses the password" in await refusal(f"redis://:hunter2@{address}")
        assert "database's number" in await refusal(f"redis://:{ENCODED}@{address}/99")


async def test_a_user_with_only_the_rights_that_the_docs_list(tmp_path, plays_on, refusal):
    with RedisServer(tmp_path) as server:
        is_6_0 = server.client.info()["redis_version"].startswith("6.0.")
        rights = RIGHTS_ON_6_0 if is_6_0 else RIGHTS
        server.client.execute_command(*f"ACL SETUSER bot on >hunter2 {rights}".split())
        url = server.url.replace("//", "//bot:hunter2@")
        await plays_on(url)
        assert server.client.execute_command("ACL", "LOG") == []
        server.client.execute_command("ACL", "SETUSER", "bot", "-@scripting")
        assert "Check the user's rights" in await refusal(url)


async def test_tls_with_a_certificate_of_ones_own(tmp_path, certificate, plays_on, refusal):
    port = free_port()
    with RedisServer(tmp_path, *tls_options(certificate, port)):
        await plays_on(f"rediss://127.0.0.1:{port}?ssl_ca_certs={certificate[0]}")
        assert "ssl_ca_certs" in await refusal(f"rediss://127.0.0.1:{port}")
        await plays_on(f"rediss://127.0.0.1:{port}?ssl_cert_reqs=none")
        wrong_name = f"rediss://localhost:{port}?ssl_ca_certs={certificate[0]}"
        assert "host name" in await refusal(wrong_name)
        assert "rediss:// for TLS" in await refusal(f"redis://127.0.0.1:{port}")


async def test_tls_with_a_root_that_only_certifi_has(tmp_path, certificate, plays_on, monkeypatch):
    monkeypatch.setattr("certifi.where", lambda: certificate[0])
    port = free_port()
    with RedisServer(tmp_path, *tls_options(certificate, port)):
        await plays_on(f"rediss://127.0.0.1:{port}")


async def test_sentinels_with_passwords_of_which_one_is_down(tmp_path, plays_on, refusal):
    with (
        RedisServer(tmp_path, password=PASSWORD) as master,
        sentinel(tmp_path, master.port) as port,
    ):
        hosts = f"127.0.0.1:{free_port()},127.0.0.1:{port}"
        url = f"redis+sentinel://:{ENCODED}@{hosts}/games/2?sentinel_password=hunter2s"
        await plays_on(url)
        assert list(master.client.info("keyspace")) == ["db2"]
        assert "sentinel_password" in await refusal(f"{url}x")
        assert "master's name" in await refusal(url.replace("/games/", "/other/"))
        assert "refuses the password" in await refusal(url.replace(ENCODED, "hunter2"))
        assert "redis+sentinel://" in await refusal(f"redis://:hunter2s@127.0.0.1:{port}")


async def test_a_sentinel_over_tls(tmp_path, certificate, plays_on):
    master = free_port()
    with (
        RedisServer(tmp_path, *tls_options(certificate, master), password=PASSWORD),
        sentinel(tmp_path, master, certificate) as port,
    ):
        options = f"sentinel_password=hunter2s&ssl_ca_certs={certificate[0]}"
        await plays_on(f"rediss+sentinel://:{ENCODED}@127.0.0.1:{port}/games?{options}")


async def test_a_cluster_is_refused(tmp_path, refusal, redis_server):
    if redis_server.client.info()["redis_version"].startswith("6."):
        pytest.skip("Redis 6 cannot be told a free port for its cluster's bus")
    with RedisServer(tmp_path, "--cluster-enabled", "yes", *bus_port()) as server:
        assert "Cluster is not supported" in await refusal(server.url)


@pytest.mark.parametrize(("version", "is_too_old"), [("5.0.14", True), ("6.0.16", False)])
async def test_the_oldest_redis_is_that_of_ubuntu_22_04(
    redis_server, refusal, plays_on, version, is_too_old
):
    def claim(found):
        return f"redis_version:{version}".encode().ljust(len(found[0]), b"0")[: len(found[0])]

    async def claiming_the_version(reader, writer):
        await relay_to(
            redis_server.port, reader, writer, partial(re.sub, rb"redis_version:[\d.]+", claim)
        )

    async with await asyncio.start_server(claiming_the_version, "127.0.0.1") as relay:
        url = f"redis://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
        if is_too_old:
            assert "too old. Install Redis 6.0 or later" in await refusal(url)
        else:
            await plays_on(url)


def bus_port():
    """Left alone it is the server's port plus 10,000, which may be taken or too high."""
    return "--cluster-port", str(free_port())


@pytest.mark.parametrize(
    "url",
    [
        "redis://:hunter2",
        "redis://:1/hunter2@{closed}",
        "redis://:1#hunter2@{closed}",
        "redis://{closed}/games",
        "redis://{closed}?colour=green",
        "rediss://{closed}?ssl_cert_reqs=perhaps",
        "redis+sentinel://{closed}",
        "redis+sentinel://{closed},/games",
        "redis+sentinel://{closed}/games/first",
        "redis+sentinel://{closed}/games?colour=green",
        "redis+sentinel://{closed}/games?sentinel_password=a@hunter2",
    ],
)
async def test_a_url_that_makes_no_sense_is_shown_a_good_one(refusal, url):
    assert "It must look like" in await refusal(url.format(closed=f"127.0.0.1:{free_port()}"))
