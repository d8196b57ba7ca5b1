"""What format 5 adds: lines, games side by side, cups, and a group's own settings."""

from dataclasses import replace

import pytest

from core.lobby import GroupSettings, Player
from core.results.ratings import Standing
from tests.support.driver import last, saying
from tests.support.nights import CROWD, play_game, players, side_games
from tests.tg_bot.store.test_format_3 import as_the_first_release_reads
from tests.tg_bot.store.test_formats import saved, set_the_stage
from tg_bot.store import backup
from tg_bot.store.formats import NewerFormat
from tg_bot.store.records import GROUP, LOBBY, Group


async def test_a_saved_cup_goes_on_to_its_champion(play):
    people = [play.tg.add_person(name) for name in CROWD[:8]]
    group = play.tg.add_group("Family", people)
    for chat in (group, *(person.chat for person in people)):
        chat.bot_status, chat.last_message_id = "member", 1000
    assert await backup.restore(play.store, saved(5, "cup"), overwrite=True)
    for person in people:
        await play.say(person, person.chat, "/hand")

    for _ in ("the second heat", "the final"):
        (game,) = await side_games(play, group)
        await play_game(play, players(play, game))
    assert "wins the cup" in last(group).text


async def test_a_game_stored_by_the_first_release_gets_a_line_and_a_game_beside_it(play, tg):
    group, old_hands = await set_the_stage(play)
    assert await backup.restore(play.store, saved(1, "mid-game"), overwrite=True)
    guests = await play.people(8, CROWD)
    for guest in guests:
        tg.join(guest, group)
        await play.say(guest, group, "/join")
    await play.tap(guests[0], group, "▶️", "another")
    for person in old_hands:
        await play.say(person, person.chat, "/hand")

    await play_game(play, old_hands)
    await play_game(play, guests)
    assert saying(group, "🛒 Mall\n\n🏆") and saying(group, "🏥 Hospital\n\n🏆")


async def test_an_older_replica_leaves_alone_whatever_it_would_lose(play):
    group, _ = await play.lobby()
    lobby = await play.stored(group)
    assert as_the_first_release_reads(LOBBY).read("", LOBBY.write(lobby)) == lobby
    for kind, newer in (
        (LOBBY, replace(lobby, line=(Player(9),))),
        (LOBBY, replace(lobby, parent="x")),
        (LOBBY, replace(lobby, settings=replace(lobby.settings, countdown=120))),
        (LOBBY, replace(lobby, group_settings=GroupSettings(admins_start=True))),
        (GROUP, Group(-1, group_settings=GroupSettings(tidy_replies=True))),
        (GROUP, Group(-1, standings={1: Standing(cups=1)})),
    ):
        with pytest.raises(NewerFormat):
            as_the_first_release_reads(kind).read("", kind.write(newer))
