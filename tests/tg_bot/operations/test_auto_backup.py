"""The backup that the bot keeps by itself, and what a stop leaves on disk."""

import gzip
import os
import re
import shlex
import shutil
import stat
from functools import partial

import pytest

from tests.support.driver import having
from tests.support.private_redis import ask
from tests.support.terminal import command, complaint
from tg_bot.problems import CannotRun
from tg_bot.store import compaction
from tg_bot.store.private_server import socket_url

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def data(tmp_path, settings, limits):
    """The bot has a private Redis here. A busy machine must not make its time short."""
    limits.update(last_backup_seconds=60, last_backup_within=60)
    settings |= {"redis_url": None, "data_dir": tmp_path / "my data"}
    return settings["data_dir"]


@pytest.fixture
def file(data, tg):
    return data / "backups" / f"{tg.bot_id}.json.gz"


@pytest.fixture
def look_often(limits):
    limits.update(backup_check_seconds=0.05, backup_pause_factor=0, between_backups=0.5)


@pytest.fixture
def second_start(start_bot, data, limits):
    """Zebediah and Annabel are in the backup, and the bot runs."""

    async def second_start(**later_limits):
        people = await (await start_bot()).people(2, names=("Zebediah", "Annabel"))
        await start_bot.stop()
        assert files_with(data, "Zebediah") == {"backups", "redis"}
        limits.update(later_limits)
        play = await start_bot()
        ask(socket_url(data), "CONFIG SET", "rdbcompression", "no")  # it could hide a name from us
        return play, people[0]

    return second_start


def files_with(data, name):
    """The folders that they are in."""
    return {
        file.relative_to(data).parts[0]
        for file in data.rglob("*")
        if file.is_file()
        and name.encode() in (gzip.decompress if file.suffix == ".gz" else bytes)(file.read_bytes())
    }


async def forget(play, person):
    await play.say(person, person.chat, "/forgetme")
    await play.tap(person, person.chat, "🗑")


async def obey(line, folder, settings):
    arguments = shlex.split(re.search("`zombie-bot (.*?)`", line)[1])
    code, output = await command(folder, *arguments, **settings)
    assert code == 0, output


def age(file, seconds):
    then = file.stat().st_mtime - seconds
    os.utime(file, (then, then))


async def test_a_damaged_file_is_cured_as_its_message_says(tmp_path, data, start_bot, settings):
    play = await start_bot()
    group, people = await play.game()
    await start_bot.stop()
    (log,) = (data / "redis").rglob("*.aof")
    log.write_bytes(log.read_bytes().replace(b"*3\r\n", b"?3\r\n", 1))

    line = await complaint(tmp_path, "run", **settings)
    shutil.move(re.search("move (.*) away", line)[1], tmp_path / "damaged")
    await obey(line, tmp_path, settings)
    await (await start_bot()).play_out(people)
    assert having(group, "🔁")


@pytest.mark.usefixtures("look_often")
async def test_it_is_kept_fresh_while_the_bot_runs_and_closed_to_others(start_bot, tg, file):
    def holds(name):
        return file.exists() and name.encode() in gzip.decompress(file.read_bytes())

    play = await start_bot()
    for name in ("Zebediah", "Annabel"):
        await play.people(1, names=(name,))
        await tg.until(partial(holds, name), 60)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.parametrize(("chosen", "is_kept"), [(None, False), ("true", True)])
async def test_another_redis_gets_one_if_asked(start_bot, redis_server, file, chosen, is_kept):
    await (await start_bot(redis_url=redis_server.url, auto_backup=chosen)).people(1)
    await start_bot.stop()
    assert file.exists() is is_kept


@pytest.mark.parametrize("is_empty", [True, False], ids=["empty", "cut in half"])
async def test_a_redis_that_has_lost_data_does_not_start_afresh(
    tmp_path, data, file, start_bot, settings, is_empty
):
    group, people = await (await start_bot()).game()
    await start_bot.stop()
    good, (log,) = file.read_bytes(), (data / "redis").rglob("*.aof")
    if is_empty:
        shutil.rmtree(data / "redis")
    else:
        os.truncate(log, log.stat().st_size // 2)

    with pytest.raises(CannotRun, match="has lost data") as refusal:
        await start_bot()
    assert f"FAILED  Backup: {refusal.value}" in (await command(tmp_path, "doctor", **settings))[1]
    assert file.read_bytes() == good
    await obey(str(refusal.value), tmp_path, settings)
    await (await start_bot()).play_out(people)
    assert having(group, "🔁")


async def test_a_cut_last_write_after_a_stop_is_no_loss(data, start_bot):
    await (await start_bot()).people(1)
    await start_bot.stop()
    (log,) = (data / "redis").rglob("*.aof")
    os.truncate(log, log.stat().st_size - 20)
    assert await (await start_bot()).people(1)


async def test_an_older_backup_can_be_restored_on_purpose(tmp_path, data, start_bot, settings):
    play = await start_bot()
    await play.people(1)
    assert (await command(tmp_path, "backup", "mine.gz", **settings))[0] == 0
    await play.people(1, names=("Zebediah",))
    await start_bot.stop()
    await obey("`zombie-bot restore --force mine.gz`", tmp_path, settings)
    await start_bot()
    await start_bot.stop()
    assert "backups" not in files_with(data, "Zebediah")


async def test_a_redis_emptied_under_the_bot_does_not_replace_it(
    second_start, start_bot, data, file
):
    play, zebediah = await second_start()
    good = file.read_bytes()
    ask(socket_url(data), "FLUSHALL")
    await play.people(1)
    await forget(play, zebediah)
    await start_bot.stop()
    assert file.read_bytes() == good


@pytest.mark.usefixtures("look_often")
async def test_one_that_cannot_be_replaced_goes_within_a_day_of_a_forgetting(
    second_start, data, file, tg, caplog
):
    play, zebediah = await second_start()
    ask(socket_url(data), "FLUSHALL")
    await tg.until(lambda: "cannot be replaced" in caplog.text, 60)
    await forget(play, zebediah)
    assert file.exists()
    age(file, compaction.COPY_SECONDS)
    await tg.until(lambda: "Deleted the backup" in caplog.text, 60)


async def test_a_stop_leaves_a_forgotten_name_in_no_file(second_start, start_bot, data):
    play, zebediah = await second_start(last_backup_seconds=0)  # it takes all the time there is
    for left in ("redis/damaged/appendonly.aof.1", "backups/draft-killed/backup"):
        (data / left).parent.mkdir()
        (data / left).write_text("Zebediah")
    url = socket_url(data)
    handled, _ = (ask(url, "XADD", "inbox", "*", "from", name) for name in ("Zebediah", "Annabel"))
    ask(url, "XDEL", "inbox", handled)
    await forget(play, zebediah)
    await start_bot.stop()
    assert files_with(data, "Zebediah") == set()
    assert files_with(data, "Annabel") == {"backups", "redis"}


@pytest.mark.parametrize("is_forgotten", [True, False])
async def test_when_time_is_short_it_is_deleted_only_for_a_forgotten_name(
    second_start, start_bot, data, file, is_forgotten
):
    play, zebediah = await second_start(last_backup_within=0.1)  # too short to start a process
    if is_forgotten:
        await forget(play, zebediah)
    await start_bot.stop()
    assert file.exists() is not is_forgotten
    assert files_with(data, "Zebediah") == (set() if is_forgotten else {"backups", "redis"})
