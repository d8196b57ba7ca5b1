"""Games side by side in one group."""

import asyncio

import pytest

from core.lobby.state import MINUTE
from tests.support.driver import buttons, having, labels, last, saying
from tests.support.nights import board_of, crowd, play_game, players, side_by_side, side_games
from tests.support.traces import traces_after_pacing
from tg_bot.store.records import LOBBY

NAMES = ("🏥 Hospital", "🏫 School", "🏭 Factory")


async def test_fifteen_make_three_games_of_five_that_carry_their_names(play):
    group, games = await side_by_side(play, 15)
    assert list(map(len, games)) == [5, 5, 5] and not having(group, "👥")
    for name, game in zip(NAMES, games, strict=True):
        assert game[0].first_name in board_of(group, name).text
        assert name in having(game[0].chat, "🎒", "🧟", "🎯").text
    await play_game(play, games[1])
    assert last(group).text.startswith("🏫 School\n\n🏆")
    assert len(await side_games(play, group)) == 2


async def test_two_taps_at_once_split_once(play):
    group, people = await crowd(play, 8)
    lobby = last(group)
    await asyncio.gather(play.tap(people[0], lobby, "👥"), play.tap(people[1], lobby, "🏆"))
    assert [game.games for game in await side_games(play, group)] == [1, 1]


async def test_a_person_plays_in_one_game(play):
    group, (first, _) = await side_by_side(play, 8)
    refused = await play.tap(first[0], board_of(group, NAMES[1]), "✋")
    assert "already playing" in refused.text

    await play.say(first[1], group, "/leave")
    await play.tap(first[1], board_of(group, NAMES[1]), "✋")
    assert (await play.stored(group)).queued(first[1].id)
    assert "back" in (await play.tap(first[1], board_of(group, NAMES[0]), "✋")).text
    assert not (await play.stored(group)).queued(first[1].id)


async def test_a_command_acts_on_the_senders_game(play):
    group, (_, second) = await side_by_side(play, 8)
    await play.say(second[1], group, "/pause")
    assert [bool(game.match.pause) for game in await side_games(play, group)] == [False, True]
    await play.say(second[2], second[2].chat, "/pause")
    assert not any(game.match.pause for game in await side_games(play, group))


async def test_a_bystander_and_an_admin_are_asked_which(play, tg):
    group, _ = await side_by_side(play, 8)
    dan = await play.bystander(group)
    await play.say(dan, group, "/board")
    question = last(group)
    assert labels(question) == ["📋 🏥 Hospital", "📋 🏫 School"]
    await play.tap(dan, question, "📋", "Hospital")
    assert question.deleted and last(group).text.startswith(NAMES[0])

    await play.say(dan, group, "/endgame")
    assert "not playing" in (await play.tap(dan, last(group), "🏳", "School")).text
    tg.promote(dan, group)
    await play.settle()
    await play.tap(dan, last(group), "🏳", "School")
    await play.tap(dan, last(group), "🏳")
    assert [game.name.name for game in await side_games(play, group)] == ["HOSPITAL"]

    await play.say(dan, group, "/settings")
    question = last(group)
    assert labels(question) == ["⚙️ 🏥 Hospital", "⚙️ The lobby"]
    await play.wait(2 * MINUTE)
    assert question.deleted


async def test_the_group_is_spared_turnings_lateness_and_new_boards(play):
    group, (first, second) = await side_by_side(play, 8)
    before = list(group.messages)
    await play.wait(46)
    await play.wait(23)
    assert len(saying(first[0].chat, "It's your turn")) == 1
    await play.say(second[0], second[0].chat, "/pause")
    while not saying(first[0].chat, "🏆"):
        assert group.messages == before
        if player := play.on_turn(first):
            await play.move(player)
            await play.wait(20)
    assert not saying(group, "survivors are left")


async def test_a_kept_out_player_stays_out_of_every_game(play):
    group, (game, _) = await side_by_side(play, 8)
    host = play.tg.people[(await side_games(play, group))[0].host]
    victim = next(one for one in game if one is not host and one.first_name != "Guest01")
    await play.remove(host, group, victim.first_name)
    await play.say(victim, group, "/join")
    await play.tap(admin := await play.host(group), having(group, "🤖"), "⚙️")
    await play.tap(admin, group, "❌", victim.first_name)
    await play.tap(admin, group, "🚫")
    for name in NAMES[:2]:
        assert "lets you back" in (await play.tap(victim, board_of(group, name), "✋")).text


async def test_someone_who_leaves_the_group_leaves_their_game(play, tg):
    group, (_, game) = await side_by_side(play, 8)
    tg.leave(game[2], group)
    await play.settle()
    assert game[2] not in players(play, (await side_games(play, group))[1])
    assert not (await play.stored(group)).takes_part(game[2].id)


async def test_all_games_move_to_the_supergroup_and_count_in_its_top(play, tg):
    group, games = await side_by_side(play, 8)
    moved = tg.migrate(group)
    await play.settle()
    assert board_of(moved, NAMES[0]) and board_of(moved, NAMES[1])
    for game in games:
        await play_game(play, game)
    await play.say(games[0][0], moved, "/top")
    assert last(moved).text.count("1 game") == 8


@pytest.mark.parametrize("trouble", ["removed", "muted"])
async def test_every_board_returns_with_the_bot(play, tg, trouble):
    group, games = await side_by_side(play, 8)
    tg.remove_bot(group) if trouble == "removed" else tg.restrict_bot(group)
    await play.settle()
    assert all(saying(game[0].chat, "I can't post in this group") for game in games)
    old = [board_of(group, name) for name in NAMES[:2]]
    tg.add_bot(group) if trouble == "removed" else tg.restrict_bot(group, True, True)
    await play.settle()
    assert not set(old) & {board_of(group, name) for name in NAMES[:2]}


async def test_all_games_of_a_deleted_topic_move_together(play, tg):
    people = await play.people(8)
    group = await play.group(people, forum=True)
    topic = tg.add_topic(group, "Cards")
    await play.gather(group, people, topic)
    await play.tap(people[0], group, "👥")
    mover = players(play, (await side_games(play, group, topic))[0])[0]
    tg.delete_topic(group, topic)
    await play.move(mover)
    await play.say(mover, group, "/board")
    assert [board_of(group, name).topic for name in NAMES[:2]] == [None, None]


@pytest.mark.parametrize("who", ["playing", "finished", "winner"])
async def test_forgetme_leaves_no_trace_in_any_game_or_the_cup(play, redis_server, who):
    group, (first, second) = await side_by_side(play, 8, "🏆")
    await play_game(play, first)
    winner = play.tg.people[(await play.stored(group)).cup.finalists[0].id]
    loser = next(one for one in first if one is not winner)
    person = {"playing": second[1], "finished": loser, "winner": winner}[who]
    await play.say(person, person.chat, "/forgetme")
    await play.tap(person, person.chat, "🗑")
    assert await traces_after_pacing(redis_server.client, person) == []
    assert person.first_name not in saying(group, "The cup")[0]

    await play_game(play, second)
    assert len(players(play, (await side_games(play, group))[0])) == 4


async def test_a_game_whose_record_is_damaged_frees_its_place(play, start_bot, redis_server):
    start_bot.expected_errors = ("set aside a corrupt record",)
    group, (first, second) = await side_by_side(play, 8, "🏆")
    lost = (await side_games(play, group))[0]
    redis_server.client.set(play.store.prefix + LOBBY.key(lost.id), "rubbish")
    play.tg.say(first[0], group, "/board")
    await play.tg.until(lambda: saying(group, "no winner"))
    assert saying(group, "damaged")

    await play_game(play, second)
    (final,) = await side_games(play, group)
    assert set(players(play, final)) == set(second)
    await play.say(first[0], group, "/join")
    assert "1. " + first[0].first_name in having(group, "🚪").text


async def test_names_and_records_serve_again_the_next_time(play):
    group, games = await side_by_side(play, 8)
    old_ending = None
    for _ in range(2):
        for game in await side_games(play, group):
            await play_game(play, players(play, game))
        old_ending = old_ending or last(group)
        await play.tap(games[0][0], old_ending, "🔁")
        await play.tap(games[0][0], group, "👥")
    assert [game.games for game in await side_games(play, group)] == [3, 3]
    assert buttons(old_ending, "📜")
    await play.tap(games[0][0], old_ending, "📜")
    assert "Game log · 🏫 School" in last(games[0][0].chat).text
