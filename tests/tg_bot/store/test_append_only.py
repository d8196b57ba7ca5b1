"""The private Redis's files after a power cut, and after worse."""

import re
import shlex
import stat
import subprocess
from pathlib import Path

import pytest

from tests.support.moments import SAVED
from tests.support.private_redis import answers, appended_to, ask, copies, process_at
from tests.support.servers import redis_program
from tg_bot.limits import Limits
from tg_bot.problems import CannotRun
from tg_bot.store import append_only
from tg_bot.store.private_server import private_redis

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("only_the_server_under_test")]

SERVER = Path(redis_program())
SELECT = b"*2\r\n$6\r\nSELECT\r\n$1\r\n0\r\n"
TAILS = [bytes(100), b"*2\r\n$6\r\nSEL"]
MOVE = "redis.call('SET', 'turn', ARGV[1]) redis.call('SET', 'board', ARGV[1])"


async def three_moves(data_dir):
    """The file, and its length after each move."""
    async with private_redis(data_dir) as url:
        lengths = []
        for move in ("first", "second", "third"):
            ask(url, "EVAL", MOVE, 0, move)
            lengths.append(appended_to(data_dir).stat().st_size)
    return appended_to(data_dir), lengths


@pytest.mark.parametrize(
    ("lost", "zeros", "move"),
    [(0, 4096, "third"), (0, 200_000, "third"), (3, 0, "second"), (14, 0, "second")]
    + [(lost, lost, "second") for lost in (1, 20, 60)],
)
async def test_a_damaged_tail_is_kept_cut_off_and_told_of(tmp_path, caplog, lost, zeros, move):
    file, lengths = await three_moves(tmp_path)
    damaged = file.read_bytes()[: lengths[-1] - lost] + bytes(zeros)
    file.write_bytes(damaged)
    async with private_redis(tmp_path) as url:
        assert ask(url, "MGET", "turn", "board") == [move, move]
        ask(url, "EVAL", MOVE, 0, "fourth")
    async with private_redis(tmp_path) as url:
        assert ask(url, "MGET", "turn", "board") == ["fourth", "fourth"]

    (copy,), (warning,) = copies(tmp_path), caplog.records
    assert copy.read_bytes() == damaged
    assert not copy.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
    assert "damaged tail" in warning.message and warning.copy == str(copy)


async def test_zeros_are_not_taken_for_the_end_of_a_value(tmp_path):
    async with private_redis(tmp_path) as url:
        ask(url, "SET", "game", "running")
        ask(url, "SET", "game", "finished")
    file = appended_to(tmp_path)
    file.write_bytes(file.read_bytes()[:-5] + bytes(5))
    async with private_redis(tmp_path) as url:
        assert ask(url, "GET", "game") == "running"


async def test_wherever_the_power_is_cut_exactly_the_whole_moves_stay(tmp_path):
    file, lengths = await three_moves(tmp_path)
    written = file.read_bytes()
    for end in range(lengths[0], len(written)):
        for zeros in (0, len(written) - end):
            file.write_bytes(written[:end] + bytes(zeros))
            append_only.cut_damaged_tail(tmp_path / "redis", str(SERVER))
            assert file.read_bytes() == written[: max(n for n in lengths if n <= end)]


@pytest.fixture
def snapshots():
    """Redis 6.2's. One ends in 0xFF and a checksum, whose bytes here would mislead a reader."""
    looks = ("zero", "star", "mark", "plain")
    return {look: (SAVED / "redis-6" / f"{look}.rdb").read_bytes() for look in looks}


def single_file(data_dir, content):
    file = data_dir / "redis" / "appendonly.aof"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    return file


@pytest.mark.parametrize("later", [b"", SELECT], ids=len)
@pytest.mark.parametrize("tail", TAILS, ids=len)
async def test_the_single_file_of_redis_6_is_mended_after_its_snapshot(
    tmp_path, snapshots, later, tail
):
    single_file(tmp_path, snapshots["zero"] + later + tail)
    async with private_redis(tmp_path) as url:
        assert ask(url, "STRLEN", "game") == 12
    assert len(copies(tmp_path)) == 1


@pytest.mark.parametrize("later", [b"", SELECT], ids=len)
@pytest.mark.parametrize("tail", [b"", *TAILS], ids=len)
def test_a_snapshot_stays_whole_whatever_its_last_bytes(tmp_path, snapshots, later, tail):
    for snapshot in snapshots.values():
        file = single_file(tmp_path, snapshot + later + tail)
        append_only.cut_damaged_tail(file.parent, str(SERVER))
        assert file.read_bytes() == snapshot + later


async def test_a_snapshot_that_breaks_off_is_left_alone(tmp_path, snapshots):
    single_file(tmp_path, damaged := snapshots["plain"][:-14] + bytes(100))
    with pytest.raises(CannotRun, match="zombie-bot restore"):
        async with private_redis(tmp_path):
            pass
    assert appended_to(tmp_path).read_bytes() == damaged


@pytest.mark.parametrize("zeros", [0, 100])
@pytest.mark.parametrize(
    ("sound", "spoilt"),
    [
        (b"*3\r\n$3\r\nSET\r\n$4\r\nturn\r\n$6\r\nsecond\r\n", bytes(35)),
        (b"$6\r\nsecond", b"$6000\r\nsec"),
        (b"$6\r\nsecond", b"?6\r\nsecond"),
    ],
)
async def test_damage_before_the_tail_is_refused_and_left_alone(tmp_path, sound, spoilt, zeros):
    file, _ = await three_moves(tmp_path)
    damaged = file.read_bytes().replace(sound, spoilt, 1) + bytes(zeros)
    file.write_bytes(damaged)
    with pytest.raises(CannotRun, match=r"damaged at byte \d+.*zombie-bot restore.*aof --fix"):
        async with private_redis(tmp_path):
            pass
    assert file.read_bytes() == damaged and not copies(tmp_path)


@pytest.mark.parametrize("spoilt", [b"$6000\r\nsec", b"$2\r\nsecond", b"$6\r\n" + bytes(8)])
async def test_damage_in_a_lone_command_before_others_is_refused(tmp_path, spoilt):
    async with private_redis(tmp_path) as url:
        for move in ("first", "second", "third"):
            ask(url, "SET", "turn", move)
    file = appended_to(tmp_path)
    file.write_bytes(damaged := file.read_bytes().replace(b"$6\r\nsecond", spoilt))
    with pytest.raises(append_only.Damaged):
        append_only.cut_damaged_tail(tmp_path / "redis", str(SERVER))
    assert file.read_bytes() == damaged


async def test_the_fix_that_is_named_works(tmp_path):
    file, _ = await three_moves(tmp_path / "my data")
    file.write_bytes(file.read_bytes().replace(b"$6\r\nsecond", b"?6\r\nsecond", 1))
    with pytest.raises(CannotRun) as refusal:
        async with private_redis(tmp_path / "my data"):
            pass
    program, *arguments = shlex.split(re.search("`(redis-check.*)`", str(refusal.value))[1])
    fix = [SERVER.with_name(program), *arguments]
    subprocess.run(fix, input=b"y\n", check=True)  # noqa: ASYNC221
    async with private_redis(tmp_path / "my data") as url:
        assert ask(url, "GET", "turn") == "first"


@pytest.mark.parametrize("part", ["*.base.rdb", "*.manifest"])
async def test_a_damaged_snapshot_or_manifest_is_refused_with_the_fix(tmp_path, part):
    await three_moves(tmp_path)
    if not (files := list(tmp_path.rglob(part))):
        pytest.skip("this Redis has a single file")
    files[0].write_bytes(files[0].read_bytes()[:30] + bytes(30))
    with pytest.raises(CannotRun, match=r"It says: .*zombie-bot restore"):
        async with private_redis(tmp_path):
            pass


async def test_a_server_that_dies_in_a_write_is_mended_while_the_bot_runs(tmp_path, tg, caplog):
    async with private_redis(tmp_path) as url:
        ask(url, "SET", "game", "running")
        with appended_to(tmp_path).open("ab") as file:
            file.write(b"*3\r\n$3\r\nSET\r\n$4\r\nga")
        process_at(url).kill()
        await tg.until(lambda: copies(tmp_path) and answers(url), 30)
        assert ask(url, "GET", "game") == "running"
    assert "Starting it again" in caplog.text and "damaged tail" in caplog.text


async def test_one_that_cannot_come_back_says_why_once_and_returns_when_it_can(
    tmp_path, tg, caplog
):
    async with private_redis(tmp_path, limits=Limits(redis_retry_seconds=0)) as url:
        ask(url, "SET", "game", "running")
        file, lock = appended_to(tmp_path), tmp_path / "redis" / "server.lock"
        sound = file.read_bytes()
        file.write_bytes(b"?" + sound[1:])
        process_at(url).kill()
        tries = set()  # each opens the lock anew
        await tg.until(lambda: tries.add(lock.stat().st_mtime_ns) or len(tries) > 3, 30)
        file.write_bytes(sound)
        await tg.until(lambda: answers(url), 30)
    assert caplog.text.count("Starting it again") == caplog.text.count("damaged at byte 0") == 1
