import gzip
import json
import stat

import pytest

from tests.driver import having, saying
from tests.servers import RedisServer
from tests.terminal import command, complaint
from tg_bot.operations.backups import restore_backup, write_backup
from tg_bot.problems import CannotRun
from tg_bot.settings import Settings


@pytest.fixture
def file(tmp_path):
    return tmp_path / "zombie.json.gz"


async def test_a_game_is_restored_into_an_empty_redis_and_played_on(
    tmp_path, file, start_bot, settings
):
    play = await start_bot()
    group, people = await play.game()
    for person in people:
        await play.move(person)
    before = await play.stored(group)
    assert (await command(tmp_path, "backup", file, **settings))[0] == 0
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    await start_bot.stop()

    with RedisServer(tmp_path / "empty") as empty:
        settings["redis_url"] = empty.url
        assert (await command(tmp_path, "restore", file, **settings))[0] == 0
        play = await start_bot()
        assert await play.stored(group) == before
        await play.wait(46)
        assert saying(people[0].chat, "⏰")
        await play.play_out(people)
        assert having(group, "🔁")
        await start_bot.stop()


async def test_data_is_overwritten_only_when_told_and_only_this_bots(
    tmp_path, file, start_bot, settings, redis_server
):
    play = await start_bot()
    group, people = await play.game()
    earlier = await play.stored(group)
    await write_backup(Settings(**settings), file)
    await play.move(people[0])
    later = await play.stored(group)
    await start_bot.stop()
    redis_server.client.set("zombie:1:person:1", "another bot's")

    assert "--force" in await complaint(tmp_path, "restore", file, **settings)
    assert await play.stored(group) == later
    assert (await command(tmp_path, "restore", file, "--force", **settings))[0] == 0
    assert await play.stored(group) == earlier
    assert redis_server.client.get("zombie:1:person:1") == "another bot's"
    await play.store.redis.connection_pool.disconnect()


async def test_a_bad_file_changes_nothing(file, play, settings):
    group, _ = await play.game()
    before = await play.stored(group)
    await write_backup(Settings(**settings), file)
    whole = file.read_bytes()

    def changed(**fields):
        return gzip.compress(json.dumps(json.loads(gzip.decompress(whole)) | fields).encode())

    bad_score = {"name": "timers", "type": "zset", "ttl": -1, "writes": [["soon", "lobby"]]}
    for content, words in (
        (b"", "not a whole backup"),
        (b"text", "not a whole backup"),
        (whole[: len(whole) // 2], "not a whole backup"),
        (changed(keys=[bad_score]), "not a whole backup"),
        (changed(format=999), "newer release"),
        (changed(prefix="zombie:1:"), "another bot's"),
    ):
        file.write_bytes(content)
        with pytest.raises(CannotRun, match=words):
            await restore_backup(Settings(**settings), file, overwrite=True)
    assert await play.stored(group) == before


async def test_an_empty_redis_does_not_replace_a_good_backup(tmp_path, file, settings):
    file.write_bytes(b"last night's")
    assert "holds nothing" in await complaint(tmp_path, "backup", file, **settings)
    assert file.read_bytes() == b"last night's"
