"""A fault excuses what it kept from the bot, and no more."""

import time
from random import Random
from types import SimpleNamespace

from tests.chaos import faults
from tests.chaos.journal import Journal
from tests.chaos.players import Players
from tests.driver import buttons, having


async def test_a_delay_holds_up_a_tap_that_waited_but_not_one_that_was_taken(play, tg):
    [ann] = await play.people(1)
    run = SimpleNamespace(tg=tg, journal=Journal(), random=Random(1))
    players = Players(tg, run.journal, run.random, [ann], None, hasty=False, patience=0)
    welcome = having(ann.chat, "🤖")
    tap = players.tap(ann, welcome, buttons(welcome, "🤖")[0])
    await play.settle()
    tg.repeat(tap.update_id)
    players.tap(ann, welcome, buttons(welcome, "🤖")[0])

    began = time.monotonic()
    await faults.delay_updates(run)

    taken, waiting = map(run.journal.reached_telegram, players.touches)
    assert taken < began < waiting
