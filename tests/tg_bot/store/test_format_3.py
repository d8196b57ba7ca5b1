"""What format 3 adds, and what it keeps from a replica that would not understand it."""

from dataclasses import replace

import pytest

from tests.support.driver import CHOICES, having, last, saying
from tests.tg_bot.store.test_format_2 import stored
from tests.tg_bot.store.test_formats import saved, set_the_stage
from tg_bot.content import DeferredRender, Screen, Subject
from tg_bot.store import backup
from tg_bot.store.formats import NewerFormat
from tg_bot.store.outgoing import OUTGOING, REPORT, Act, Outgoing, Report, Trouble
from tg_bot.store.records import LOG

NEW_MESSAGES = [
    *(
        Outgoing(1, "a", Act.SHOW, DeferredRender(s, "en"))
        for s in (Subject.TURN, Subject.DEAL, Subject.HAND)
    ),
    Outgoing(1, "a", Act.SWEEP),
]


def as_the_first_release_reads(kind):
    return replace(kind, migrations=(), format_for=None)


def test_a_logs_changes_of_rating_are_read_back_and_an_older_log_has_none():
    changes = stored(LOG, "3/mid-game.json").ratings
    assert [change.before for change in changes] == [1000] * 3
    assert sorted(change.after > 1000 for change in changes) == [False, False, True]
    assert stored(LOG, "1/mid-game.json").ratings == stored(LOG, "2/mid-game.json").ratings == ()


@pytest.mark.parametrize("outgoing", NEW_MESSAGES)
def test_an_older_replica_leaves_a_new_kind_of_post_alone_rather_than_drop_it(outgoing):
    for kind, value in ((OUTGOING, outgoing), (REPORT, Report(Trouble.CLOSED, outgoing, 0))):
        assert kind.read("", kind.write(value)) == value
        with pytest.raises(NewerFormat):
            as_the_first_release_reads(kind).read("", kind.write(value))


def test_any_other_post_stays_open_to_it():
    outgoing = Outgoing(1, "a", Act.SHOW, Screen("Hello"))
    assert as_the_first_release_reads(OUTGOING).read("", OUTGOING.write(outgoing)) == outgoing


async def test_a_choice_of_text_and_the_trails_are_read_back(play, tg):
    group, people = await set_the_stage(play)
    assert await backup.restore(play.store, saved(3, "mid-game"), overwrite=True)
    for person in people:
        await play.say(person, person.chat, "/hand")
    assert [bool(last(person.chat).photo) for person in people] == [True, False, True]

    await play.say(people[0], group, "/endgame")
    await play.tap(people[0], group, "🏳")
    swept = {c.chat_id for c in tg.calls if min(c.params.get("message_ids", [1000])) < 1000}
    assert swept == {person.id for person in people}
    assert not any(having(person.chat, *CHOICES) for person in people) and saying(group, "stopped")
