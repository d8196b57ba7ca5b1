"""A forgotten name leaves the private Redis's files within a day."""

import asyncio
import os
from contextlib import asynccontextmanager

import pytest

from tests.support.private_redis import appended_to, ask, copies, process_at
from tg_bot.limits import Limits
from tg_bot.store import compaction
from tg_bot.store.opening import open_store
from tg_bot.store.private_server import socket_url

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("only_the_server_under_test")]

HOUR = 3600


@asynccontextmanager
async def running_redis(data_dir):
    async with open_store(None, data_dir, 1, limits=Limits(rewrite_check_seconds=0.05)):
        yield socket_url(data_dir)


def forget_zebediah(url):
    ask(url, "MSET", "person:1", "Zebediah", "person:2", "Ann")
    ask(url, "DEL", "person:1")


def files(data_dir):
    return [file for file in (data_dir / "redis").rglob("*") if file.is_file()]


def is_on_disk(data_dir):
    try:
        return any(b"Zebediah" in file.read_bytes() for file in files(data_dir))
    except FileNotFoundError:  # in the middle of a rewrite
        return True


def let_pass(data_dir, seconds):
    for file in files(data_dir):
        then = file.stat().st_mtime - seconds
        os.utime(file, (then, then))


@pytest.mark.parametrize("seconds", [compaction.REWRITE_SECONDS, -365 * 24 * HOUR])
async def test_it_is_cleared_while_the_bot_runs_even_if_the_clock_goes_back(tmp_path, tg, seconds):
    async with running_redis(tmp_path) as url:
        forget_zebediah(url)
        assert is_on_disk(tmp_path)
        let_pass(tmp_path, seconds)
        await tg.until(lambda: not is_on_disk(tmp_path), 30)
    async with running_redis(tmp_path) as url:
        assert ask(url, "KEYS", "person:*") == ["person:2"]


async def test_the_hours_add_up_over_restarts(tmp_path, tg):
    for _ in range(2):
        async with running_redis(tmp_path) as url:
            forget_zebediah(url)
            await asyncio.sleep(0.2)
        assert is_on_disk(tmp_path)
        let_pass(tmp_path, compaction.REWRITE_SECONDS * 0.6)
    async with running_redis(tmp_path):
        await tg.until(lambda: not is_on_disk(tmp_path), 30)


async def test_the_files_of_an_earlier_release_are_cleared_at_once(tmp_path, tg):
    async with running_redis(tmp_path) as url:
        forget_zebediah(url)
    (tmp_path / "redis" / "rewritten").unlink()
    (tmp_path / "redis" / "temp-rewriteaof-bg-77.aof").write_text("Zebediah")
    async with running_redis(tmp_path):
        await tg.until(lambda: not is_on_disk(tmp_path), 30)


async def test_the_copy_of_a_damaged_file_is_gone_a_day_after_the_name_was_forgotten(tmp_path, tg):
    async with running_redis(tmp_path) as url:
        forget_zebediah(url)
    with appended_to(tmp_path).open("ab") as file:
        file.write(bytes(100))
    let_pass(tmp_path, compaction.REWRITE_SECONDS - 60)
    async with running_redis(tmp_path):
        await asyncio.sleep(0.2)
        assert len(copies(tmp_path)) == 1
        let_pass(tmp_path, 24 * HOUR - compaction.REWRITE_SECONDS)
        await tg.until(lambda: not is_on_disk(tmp_path), 30)


async def test_a_rewrite_that_fails_is_told_of_and_tried_again(tmp_path, tg, caplog):
    async with running_redis(tmp_path) as url:
        forget_zebediah(url)
        ask(url, "CONFIG SET", "rdb-key-save-delay", 60_000_000)
        let_pass(tmp_path, compaction.REWRITE_SECONDS)
        await tg.until(process_at(url).children, 30)
        ask(url, "CONFIG SET", "rdb-key-save-delay", 0)
        process_at(url).children()[0].kill()
        await tg.until(lambda: not is_on_disk(tmp_path), 30)
    assert "cannot be cleared" in caplog.text
