"""`saved/<format>/` holds what a release with that format really stored. It is never rewritten."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.driver import having, last
from tg_bot.store import backup, records
from tg_bot.store.formats import FORMAT, KEPT, Corrupt, Kind, NewerFormat, Recent
from tg_bot.store.records import PERSON, Person

SAVED = Path(__file__).parent / "saved"
KINDS = {kind.name: kind for kind in vars(records).values() if isinstance(kind, Kind)}


async def set_the_stage(play):
    """The same people and group as when the fixtures were saved."""
    people = [play.tg.add_person(name) for name in ("Ann", "Bob", "Cat")]
    group = play.tg.add_group("Family", people)
    for chat in (group, *(person.chat for person in people)):
        chat.bot_status, chat.last_message_id = "member", 1000
    return group, people


def saved(version, name):
    return backup.Backup.model_validate_json((SAVED / str(version) / f"{name}.json").read_text())


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
async def test_a_saved_game_is_played_to_its_end(play, version):
    group, people = await set_the_stage(play)
    assert await backup.restore(play.store, saved(version, "mid-game"), overwrite=True)
    for person in people:
        await play.say(person, person.chat, "/hand")

    assert await play.play_out(people)
    assert "🏆" in last(group).text and last(group).text.count("\n") >= 3, "with its highlights"
    await play.say(people[0], group, "/top")
    assert last(group).text.count("2 games") == 3


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
async def test_a_saved_lobby_keeps_its_settings_and_score(play, version):
    group, people = await set_the_stage(play)
    assert await backup.restore(play.store, saved(version, "lobby"), overwrite=True)
    await play.say(people[0], group, "/newgame")
    for person in people:  # it has been idle since it was saved
        await play.tap(person, group, "✋")

    lobby = having(group, "✋").text
    assert "· 1 win" in lobby and "🤖 Bolt · easy" in lobby and "🚁 Helicopter" in lobby
    await play.tap(people[0], group, "▶️")
    assert await play.play_out(people)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_every_kind_of_saved_record_is_read_whole(version):
    found = set()
    for key in saved(version, "mid-game").keys:
        if kind := KINDS.get(key.name.partition(":")[0]):
            text = key.writes[0][0]
            again = kind.write(kind.read(key.name, text))
            assert version < FORMAT or json.loads(again) == json.loads(text)
            found.add(kind.name)
    assert found == KINDS.keys()


def test_a_record_passes_through_every_later_migration_in_order():
    def then(word):
        return lambda kind, data: data | {"name": f"{data['name']} {word} {kind}"}

    second = replace(PERSON, migrations=[then("one")])
    third = replace(PERSON, migrations=[then("one"), then("two")])
    assert third.read(1, PERSON.write(Person(1, "Ann"))).name == "Ann one person two person"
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


def test_a_value_is_reused_only_for_the_same_text_and_only_while_recent():
    recent, ann = Recent(), Person(1, "Ann")
    text = recent.write(PERSON, 1, ann)
    assert recent.read(PERSON, 1, text) is ann
    assert recent.read(PERSON, 1, text.replace("Ann", "Anna")).name == "Anna"

    recent.write(PERSON, 1, ann)
    for id in range(2, KEPT + 2):
        recent.write(PERSON, id, Person(id))
    read_again = recent.read(PERSON, 1, text)
    assert read_again == ann and read_again is not ann
