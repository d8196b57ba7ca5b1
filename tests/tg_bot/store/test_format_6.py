"""What format 6 adds: today's deal and the ladder."""

from dataclasses import replace

import pytest

from core.challenges.terms import Climb
from tests.support.challenges import challenge_lobby, make, moves_to_par
from tests.support.driver import last
from tests.tg_bot.store.test_format_3 import as_the_first_release_reads
from tests.tg_bot.store.test_formats import saved, set_the_stage
from tg_bot.features.daily.storage import DEAL, REMINDER
from tg_bot.store import backup
from tg_bot.store.formats import NewerFormat
from tg_bot.store.records import LOBBY, LOG, Log
from tg_bot.store.unit_of_work import UnitOfWork


async def test_a_saved_try_counts_for_its_day_and_a_saved_step_goes_on(play):
    _, (ann, bob, cat) = await set_the_stage(play)
    assert await backup.restore(play.store, saved(6, "challenges"), overwrite=True)
    day = (await challenge_lobby(play, bob)).challenge.day
    deal = await UnitOfWork(play.store).get(DEAL, day)
    assert await UnitOfWork(play.store).get(REMINDER, ann.id)

    for person in (bob, cat):
        await play.say(person, person.chat, "/hand")
    await make(play, bob, moves_to_par(deal)[3:])
    assert "That is par!" in last(bob.chat).text and "You beat 0%" in last(bob.chat).text
    assert await play.play_out([cat]) and "1. First steps" in last(cat.chat).text


async def test_an_older_replica_leaves_a_challenge_alone(play):
    lobby = replace(await play.stored((await play.alone()).chat), challenge=Climb(1))
    for kind, newer in ((LOBBY, lobby), (LOG, Log(lobby))):
        assert kind.write(newer).startswith('{"format":6,')
        with pytest.raises(NewerFormat):
            as_the_first_release_reads(kind).read("", kind.write(newer))
