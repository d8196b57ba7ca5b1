"""A fault excuses what it kept from the bot, and no more."""

import time
from random import Random
from types import SimpleNamespace

import pytest

from tests.chaos import faults
from tests.chaos.api_faults import ApiFaults
from tests.chaos.journal import Journal
from tests.chaos.players import Players
from tests.support.driver import buttons, having
from tg_bot.playground.faults import Call, Held, ServerError, Silence


@pytest.mark.slow
async def test_a_delay_holds_up_a_tap_that_waited_but_not_one_that_was_taken(play, tg):
    [ann] = await play.people(1)
    run = SimpleNamespace(tg=tg, journal=Journal(), random=Random(1))
    players = Players(tg, run.journal, run.random, [ann], None, hasty=False, patience=0)
    welcome = having(ann.chat, "🤖")
    tap = players.send_tap(ann, welcome, buttons(welcome, "🤖")[0])
    await play.settle()
    tg.updates.repeat(tap.update_id)
    players.send_tap(ann, welcome, buttons(welcome, "🤖")[0])

    began = time.monotonic()
    await faults.delay_updates(run)

    taken, waiting = map(run.journal.reached_telegram, players.taps)
    assert taken < began < waiting


@pytest.mark.parametrize(
    ("calls", "unexplained"),
    [
        ({40: None}, 40),
        ({0: Silence(), 20: Silence(), 40: None}, 0),
        ({0: ServerError(), 1: None, 40: None}, 39),
        ({0: ServerError(), 40: None}, 30),
        ({-5: Held(8), 3: None, 40: None}, 37),
    ],
    ids=str,
)
def test_a_spoilt_call_explains_the_wait_until_its_chats_next_and_no_more(calls, unexplained):
    journal, ann, bob = Journal(), 1, 2
    api_faults = ApiFaults(journal, Random(1), share=0)
    for at, fault in calls.items():
        api_faults.storm = lambda _, fault=fault: fault
        api_faults(Call("sendMessage", {}, ann, at))
    assert journal.seconds_undelayed(0, 40, ann) == unexplained
    assert journal.seconds_undelayed(0, 40, bob) == 40
