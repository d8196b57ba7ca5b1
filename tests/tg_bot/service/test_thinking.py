"""The hard computer's process hangs or dies."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys

import psutil
import pytest

from core import new_game, view
from core.computers import Level, choose
from tests.support.driver import last
from tg_bot.service.thinking import Thinker

pytestmark = pytest.mark.slow

WARNING = "hard computer's process"
PATIENCE = 10  # seconds, so that a process has time to start on a busy machine


@pytest.fixture
def thinkers():
    """Lists the processes that this test has made to think."""
    before = set(multiprocessing.active_children())
    return lambda: [child.pid for child in set(multiprocessing.active_children()) - before]


@pytest.fixture
def thinker():
    thinker = Thinker(PATIENCE)
    yield thinker
    thinker.close()


@pytest.fixture
def tricky():
    """A position in which the hard computer and the normal one differ."""
    views = (view(game, game.turn) for game in (new_game(4, seed) for seed in range(99)))
    return next(v for v in views if choose(v, Level.HARD, 1) != choose(v, Level.NORMAL, 1))


@pytest.mark.parametrize("blow", [signal.SIGSTOP, signal.SIGKILL])
async def test_the_game_goes_on(thinkers, limits, start_bot, caplog, blow):
    limits["think_seconds"] = PATIENCE
    play = await start_bot()
    group, (ann,) = await play.lobby(1)
    for _ in range(2):
        await play.tap(ann, group, "🤖")
    await play.tap(ann, group, "⚙️")
    await play.tap(ann, group, "🤖", "Bolt: normal")
    await play.tap(ann, group, "▶️")
    while not thinkers():
        await play.move(ann)
    (struck,) = thinkers()
    os.kill(struck, blow)

    await play.play_out([ann])
    assert "🏆" in last(group).text and WARNING in caplog.text
    await play.tg.until(lambda: not psutil.pid_exists(struck), 30)


async def test_the_next_move_is_a_hard_one_again(thinkers, thinker, tricky, caplog):
    assert await thinker(tricky, Level.HARD, 1) == choose(tricky, Level.HARD, 1)
    os.kill(*thinkers(), signal.SIGSTOP)
    moves = await asyncio.gather(*(thinker(tricky, Level.HARD, 1) for _ in range(9)))
    assert set(moves) == {choose(tricky, Level.NORMAL, 1)}
    assert await thinker(tricky, Level.HARD, 1) == choose(tricky, Level.HARD, 1)
    assert len(caplog.records) == caplog.text.count(WARNING) == 1


async def test_processes_that_keep_failing_get_a_rest(tricky, caplog):
    thinker = Thinker(seconds=0)
    for _ in range(5):
        assert await thinker(tricky, Level.HARD, 1) == choose(tricky, Level.NORMAL, 1)
    assert caplog.text.count(WARNING) == 2


async def test_one_that_hangs_does_not_outlive_the_bot(thinkers, thinker, tricky, tg):
    await thinker(tricky, Level.HARD, 1)
    (hanging,) = thinkers()
    os.kill(hanging, signal.SIGSTOP)
    thinker.close()
    await tg.until(lambda: not psutil.pid_exists(hanging), 30)


KILLED_AFTER_A_HARD_MOVE = """
import asyncio, os, signal
from core import new_game, view
from core.computers import Level
from tg_bot.service.thinking import Thinker

game, think = new_game(3, seed=1), Thinker(60)
asyncio.run(think(view(game, game.turn), Level.HARD, 1))
os.kill(os.getpid(), signal.SIGKILL)
"""


def test_a_kill_leaves_no_stray_warning_in_the_log(monkeypatch):
    monkeypatch.delenv("PYTHONWARNINGS", raising=False)
    bot = subprocess.run([sys.executable, "-c", KILLED_AFTER_A_HARD_MOVE], capture_output=True)
    assert bot.returncode == -signal.SIGKILL and b"resource_tracker" not in bot.stderr
