import asyncio
import gzip
import json
import os
import stat

import pytest

from tests.support.backups import take_backup
from tests.support.driver import having, saying
from tests.support.moments import SAVED
from tests.support.servers import RedisServer
from tests.support.terminal import command, complaint
from tg_bot.operations.backup_files import restore_backup, write_backup
from tg_bot.problems import CannotRun
from tg_bot.settings import Settings
from tg_bot.store import Store, StoreAway, backup
from tg_bot.store.unit_of_work import UnitOfWork

pytestmark = pytest.mark.slow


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


@pytest.mark.parametrize("was_started", [False, True])
async def test_an_empty_redis_does_not_replace_a_good_backup(
    tmp_path, file, settings, start_bot, was_started
):
    if was_started:
        await (await start_bot()).settle()
    file.write_bytes(b"last night's")
    assert "holds nothing" in await complaint(tmp_path, "backup", file, **settings)
    assert file.read_bytes() == b"last night's"


async def test_a_file_that_is_bad_only_at_its_end_changes_nothing(file, store, settings):
    await store.command("MSET", f"{store.prefix}one", "saved", f"{store.prefix}two", "saved")
    await write_backup(Settings(**settings), file)
    await store.command("SET", f"{store.prefix}one", "later")
    whole = file.read_bytes()
    text = gzip.decompress(whole)
    spoilt = (text[:-2], text + b"]", text.replace(b'"two"', b'"one"'), text[:-4] + text[-3:])
    for content in (whole[:-4], whole[:-8] + bytes(8), *map(gzip.compress, spoilt)):
        file.write_bytes(content)
        with pytest.raises(CannotRun, match="not a whole backup"):
            await restore_backup(Settings(**settings), file, overwrite=True)
    assert await store.command("GET", f"{store.prefix}one") == "later"


def contents(taken):
    return {key.name: (key.type, key.ttl >= 0, sorted(key.writes)) for key in taken.keys}


@pytest.mark.parametrize("between_keys", [b"", b"\n"])
async def test_an_old_backup_is_restored_from_a_pipe(tmp_path, store, settings, between_keys):
    old = (SAVED / "1" / "mid-game.json").read_bytes().replace(b"\n", between_keys)
    os.mkfifo(pipe := tmp_path / "pipe")
    sending = asyncio.to_thread(pipe.write_bytes, gzip.compress(old))
    (code, _), _ = await asyncio.gather(command(tmp_path, "restore", pipe, **settings), sending)
    saved = backup.Backup.model_validate_json(old)
    saved.keys = [key for key in saved.keys if key.writes]  # an empty inbox is not made
    restored = contents(await take_backup(store))
    assert code == 0
    assert {key.name: restored.get(key.name) for key in saved.keys} == contents(saved)


async def test_keys_of_every_kind_come_back_whole_through_many_steps(
    file, store, settings, redis_server
):
    client, words = redis_server.client, [f'слово "{n}"\n' * 100 for n in range(200)]
    client.set(f"{store.prefix}text", "".join(words), ex=1000)
    client.sadd(f"{store.prefix}playing", *words)
    client.hset(f"{store.prefix}slots:1", mapping={word: word.upper() for word in words})
    client.zadd(f"{store.prefix}ready:bulk", {word: n / 3 for n, word in enumerate(words)})
    for word in words:
        client.xadd(f"{store.prefix}inbox:0", {"chat": word})
    client.hset(f"{store.prefix}heard", "up_to", 10**15)
    before = await take_backup(store)
    assert await write_backup(Settings(**settings), file) == 5

    client.sadd(f"{store.prefix}playing", "later")
    client.set(f"{store.prefix}later", 1)
    await restore_backup(Settings(**settings), file, overwrite=True)
    assert contents(await take_backup(store)) == contents(before)
    assert client.dbsize() == 5
    assert client.zscore(f"{store.prefix}ready:bulk", words[1]) == 1 / 3
    assert [fields["chat"] for _, fields in client.xrange(f"{store.prefix}inbox:0")] == words


async def restore_write_by_write(store, taken):
    return await backup.restore_keys(store, taken.keys, overwrite=True, step_characters=1)


class CutShort(Store):
    steps = 5

    async def run(self, script, **request):
        self.steps -= 1
        if not self.steps:
            raise InterruptedError
        return await super().run(script, **request)


async def test_nothing_plays_on_half_a_restore_and_it_can_be_run_again(
    tmp_path, file, start_bot, settings, store, tg, caplog
):
    play = await start_bot()
    group, people = await play.game()
    await start_bot.stop()
    await write_backup(Settings(**settings), file)
    with pytest.raises(InterruptedError):
        await restore_write_by_write(CutShort(store.redis, tg.bot_id), await take_backup(store))

    with pytest.raises(StoreAway, match="zombie-bot restore"):
        await UnitOfWork(store).fetch()
    assert "restore has not finished" in await complaint(tmp_path, "backup", file, **settings)
    play = await start_bot()
    assert any("zombie-bot restore" in getattr(record, "cause", "") for record in caplog.records)

    await restore_backup(Settings(**settings), file, overwrite=False)
    await play.play_out(people)
    assert having(group, "🔁")


async def test_of_two_restores_at_once_the_later_one_counts(store):

    def of(word):
        keys = [
            backup.Key(name=f"{word}:{n}", type="string", ttl=-1, writes=[[word]])
            for n in range(100)
        ]
        return backup.Backup(format=1, prefix=store.prefix, keys=keys)

    earlier = asyncio.create_task(restore_write_by_write(store, of("earlier")))
    while not await backup.is_half_restored(store):
        assert not earlier.done()
    assert await restore_write_by_write(store, of("later"))
    with pytest.raises(StoreAway, match="another restore"):
        await earlier
    assert contents(await take_backup(store)) == contents(of("later"))
