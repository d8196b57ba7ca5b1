"""`saved/<format>/` holds what a release with that format really stored. It is never rewritten."""

import json
from dataclasses import replace

import pytest

from tests.support.driver import having, last
from tests.support.moments import restore_saved, saved
from tg_bot.features.subscriptions.storage import CALLING
from tg_bot.store import records
from tg_bot.store.formats import FORMAT, Corrupt, Kind, NewerFormat
from tg_bot.store.outgoing import REPORT
from tg_bot.store.page_presence import PAGE_PRESENCE
from tg_bot.store.records import GROUP, LOBBY, PERSON, Person

KINDS = {kind.name: kind for kind in vars(records).values() if isinstance(kind, Kind)}


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
@pytest.mark.slow
async def test_a_saved_game_is_played_to_its_end(play, version):
    group, people = await restore_saved(play, version, "mid-game")
    for person in people:
        await play.say(person, person.chat, "/hand")

    assert await play.play_out(people)
    assert "🏆" in last(group).text and last(group).text.count("\n") >= 3, "with its highlights"
    await play.say(people[0], group, "/top")
    assert last(group).text.count("2 games") == 3


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
@pytest.mark.slow
async def test_a_saved_lobby_keeps_its_settings_and_score(play, version):
    group, people = await restore_saved(play, version, "lobby")
    await play.say(people[0], group, "/newgame")
    for person in people:  # it has been idle since it was saved
        await play.tap(person, group, "✋")

    lobby = having(group, "✋").text
    assert "· 1 win" in lobby and "🤖 Bolt · easy" in lobby and "🚁 Helicopter" in lobby
    await play.tap(people[0], group, "▶️")
    assert await play.play_out(people)


def holds(new, old):
    """All that it did, and perhaps more fields."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], part) for name, part in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_every_kind_of_saved_record_is_read_whole(version):
    found = set()
    for key in saved(version, "mid-game").keys:
        if kind := KINDS.get(key.name.partition(":")[0]):
            text = key.writes[0][0]
            again = json.loads(kind.write(kind.read(key.name, text)))
            assert again["format"] == (FORMAT if kind.migrations else 1)
            assert holds(again["data"], json.loads(text)["data"]), key.name
            assert version < FORMAT or again["data"] == json.loads(text)["data"]
            found.add(kind.name)
    assert found >= KINDS.keys() - {"progress", "preferences"}  # a group game needs neither


def record(data):
    return json.dumps({"format": 1, "data": data})


def written(kind, value):
    return json.loads(kind.write(value))["data"]


@pytest.mark.parametrize(
    ("kind", "stored_name", "name", "value"),
    [
        (GROUP, "annex", "overflow", -2),
        (GROUP, "bells", "subscribers", (7,)),
        (GROUP, "rings", "calls", 3),
        (GROUP, "has_standing_bells", "has_standing", True),
        (GROUP, "rung_at", "called_at", (1.5,)),
        (CALLING, "ring", "call", 3),
        (CALLING, "rung", "sent", 100),
        (CALLING, "standing_ring", "standing_call", 2),
    ],
    ids=lambda part: getattr(part, "name", str(part)),
)
def test_a_renamed_field_keeps_its_stored_name(kind, stored_name, name, value):
    required = {"id": -1} if kind is GROUP else {"lobby": "a", "ring": 1}
    read = kind.read("", record(required | {stored_name: value}))
    assert getattr(read, name) == value
    assert json.dumps(written(kind, read)[stored_name]) == json.dumps(value)


def test_a_groups_settings_keep_their_stored_name():
    group = GROUP.read("", record({"id": -1, "customs": {"admins_start": True}}))
    assert group.group_settings.admins_start and written(GROUP, group)["customs"]["admins_start"]


def test_a_lobbys_group_settings_keep_their_stored_name():
    (key,) = (key for key in saved(7, "lobby").keys if key.name.startswith("lobby:"))
    data = json.loads(key.writes[0][0])["data"] | {"customs": {"admins_start": True}}
    lobby = LOBBY.read("", record(data))
    assert lobby.group_settings.admins_start and written(LOBBY, lobby)["customs"]["admins_start"]


def test_open_pages_keep_their_stored_name():
    pages = [{"person": 7, "since": 1, "heard_at": 2}]
    presence = PAGE_PRESENCE.read("", record({"attendees": pages}))
    assert presence.people == {7}
    assert written(PAGE_PRESENCE, presence)["attendees"][0]["person"] == 7


def test_pages_stored_while_a_board_was_behind_are_read_and_that_board_is_not_parked():
    pages = [{"person": 7, "since": 1, "heard_at": 2, "stamp": 3}]
    data = {"attendees": pages, "stamps": 3, "board_at": 1, "board_is_behind": True}
    presence = PAGE_PRESENCE.read("", json.dumps({"format": 1, "data": data}))
    assert (presence.of(7).stamp, presence.stamps, presence.board_is_parked) == (3, 3, False)


def test_a_reports_message_keeps_its_stored_name():
    message = {"chat": 7, "slot": "turn", "act": "show"}
    report = REPORT.read("", record({"trouble": "closed", "post": message, "at": 1}))
    assert report.outgoing.chat == 7 and written(REPORT, report)["post"]["chat"] == 7


def test_a_record_passes_through_every_later_migration_in_order():
    def then(word):
        return lambda kind, data: data | {"name": f"{data['name']} {word} {kind}"}

    first = replace(PERSON, migrations=[])
    second = replace(PERSON, migrations=[then("one")])
    third = replace(PERSON, migrations=[then("one"), then("two")])
    assert third.read(1, first.write(Person(1, "Ann"))).name == "Ann one person two person"
    assert third.read(1, second.write(Person(1, "Ann"))).name == "Ann two person"
    with pytest.raises(NewerFormat):
        second.read(1, third.write(Person(1)))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "null",
        '{"format":"x"}',
        '{"format":0,"data":{"id":1}}',
        '{"format":1,"data":{"id":"secret"}}',
        "[" * 100_000,
    ],
    ids=lambda text: text[:30],
)
def test_an_unreadable_record_is_corrupt_and_is_not_quoted(text):
    with pytest.raises(Corrupt) as error:
        PERSON.read(1, text)
    assert "secret" not in str(error.value)
