"""The Redis that the bot runs for itself."""

import asyncio
import os
import signal
import stat
import sys
from pathlib import Path

import psutil
import pytest
import redis

from tests.support.private_redis import answers, ask, process_at
from tests.support.servers import environment
from tg_bot.limits import Limits
from tg_bot.problems import CannotRun
from tg_bot.store.private_server import private_redis

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("only_the_server_under_test")]


@pytest.mark.parametrize("name", ["data", 'Мои игры 100% "#1"?', "очень длинное имя/" * 8])
async def test_it_stops_on_exit_and_has_its_data_the_next_time(tmp_path, name):
    async with private_redis(tmp_path / name) as url:
        ask(url, "SET", "game", "running")
        server = process_at(url)
    assert not server.is_running()
    async with private_redis(tmp_path / name) as url:
        assert ask(url, "GET", "game") == "running"


@pytest.mark.parametrize("name", ["data", "long" * 30])
async def test_it_is_closed_to_others(tmp_path, name):
    (tmp_path / name / "redis").mkdir(mode=0o755, parents=True)
    async with private_redis(tmp_path / name) as url:
        assert process_at(url).net_connections("inet") == []
        socket = Path(ask(url, "CONFIG GET", "unixsocket")["unixsocket"])
        for path in (tmp_path / name / "redis", socket.parent, socket):
            assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)


async def test_it_comes_back_after_a_kill_with_all_that_it_confirmed(tmp_path, tg, caplog):
    async with private_redis(tmp_path) as url:
        ask(url, "SET", "game", "running")
        killed = process_at(url)
        killed.send_signal(signal.SIGKILL)

        def is_back():
            try:
                return process_at(url) != killed
            except redis.ConnectionError:
                return False

        await tg.until(is_back, 30)
        assert ask(url, "GET", "game") == "running"
        assert ask(url, "CONFIG GET", "appendfsync") == {"appendfsync": "always"}
    assert "Starting it again" in caplog.text


async def test_it_is_shared_until_its_last_user_leaves(tmp_path, monkeypatch):
    folder = tmp_path / ("long" * 30)
    async with private_redis(folder) as bots:
        server = process_at(bots)
        monkeypatch.setenv("TMPDIR", str(tmp_path))
        async with private_redis(folder) as backups:
            assert process_at(backups) == server
        assert ask(bots, "PING")
    assert not server.is_running()


async def test_ctrl_c_while_it_starts_leaves_no_server(tmp_path):
    async def use():
        async with private_redis(tmp_path):
            await asyncio.Event().wait()

    before = set(psutil.Process().children())
    starting = asyncio.create_task(use())
    await asyncio.sleep(0)
    (server,) = set(psutil.Process().children()) - before
    starting.cancel()
    await asyncio.wait([starting])
    assert not server.is_running()


async def test_a_locale_that_is_not_installed_does_not_stop_it(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    async with private_redis(tmp_path) as url:
        assert ask(url, "PING")


async def test_damaged_files_are_left_alone_and_the_line_points_to_its_log(tmp_path):
    async with private_redis(tmp_path) as url:
        ask(url, "SET", "game", "running")
    (damaged,) = (tmp_path / "redis").rglob("*.aof")
    damaged.write_text("rubbish\r\n" * 9)
    with pytest.raises(CannotRun, match=r"does not start\. See .*redis\.log.*damaged at byte 0"):
        async with private_redis(tmp_path):
            pass
    assert damaged.read_text().startswith("rubbish")


async def test_it_comes_back_when_its_socket_is_taken_away(tmp_path, tg, caplog):
    async with private_redis(tmp_path, limits=Limits(redis_socket_seconds=0.2)) as url:
        ask(url, "SET", "game", "running")
        socket = Path(ask(url, "CONFIG GET", "unixsocket")["unixsocket"])
        await asyncio.to_thread(socket.unlink)
        await tg.until(lambda: answers(url), 30)
        assert ask(url, "GET", "game") == "running"
    assert "lost its socket" in caplog.text


async def test_a_server_that_quits_is_quoted(tmp_path):
    (tmp_path / "redis" / "redis.sock").mkdir(parents=True)
    with pytest.raises(CannotRun, match=r"It says: .*[Uu]nix.*socket") as refusal:
        async with private_redis(tmp_path):
            pass
    assert "redis-check-aof" not in str(refusal.value)


COUNT_STARTS = """
import asyncio, pathlib, sys
from tg_bot.store.opening import open_store

async def main():
    async with open_store(None, pathlib.Path(sys.argv[1]), 1) as store:
        print(await store.command("INCR", "starts"))

asyncio.run(main())
"""


@pytest.mark.parametrize("name", ["Игры 100%".encode(), "Игры".encode("koi8-r")])
async def test_a_folder_in_any_letters_is_the_same_under_any_locale(tmp_path_factory, name):
    folder = os.fsencode(tmp_path_factory.mktemp("x")) + b"/" + name
    for number, locale in enumerate(["C.UTF-8", "C"], 1):
        settings = environment(lc_all=locale, pythonutf8=0, pythoncoerceclocale=0)
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", COUNT_STARTS, folder, env=settings, stdout=asyncio.subprocess.PIPE
        )
        assert (await process.communicate())[0] == b"%d\n" % number


async def test_one_that_hangs_is_refused_with_the_fix(tmp_path):
    async with private_redis(tmp_path) as url:
        (server := process_at(url)).suspend()
        try:
            with pytest.raises(CannotRun, match=r"not answered.*kill .*redis\.pid"):
                async with private_redis(tmp_path, limits=Limits(redis_start_seconds=0)):
                    pass
        finally:
            server.resume()
