"""From one lobby to a champion, and all that can get in the way."""

from core.lobby.night import GameName
from core.lobby.state import MINUTE
from tests.support.driver import buttons, last, saying
from tests.support.nights import board_of, play_game, players, side_by_side, side_games
from tg_bot.screens.pictures import draw_champion


def bracket(group):
    (text,) = saying(group, "🏆 The cup")
    return text


async def stop(play, group, name, admin):
    await play.tap(admin, board_of(group, name), "🏳")
    await play.tap(admin, last(group), "🏳")


async def test_fifteen_play_three_games_and_a_final_and_the_champion_is_marked(play, start_bot):
    group, games = await side_by_side(play, 15, "🏆")
    for game in games:
        await play_game(play, game)
        await start_bot.stop()
        play = await start_bot()
    (final,) = await side_games(play, group)
    assert final.name is GameName.FINAL and len(final.match.seats) == 4
    assert bracket(group).count("🥇") == 3

    await play_game(play, players(play, final))
    champion = last(group).text.split("🥇 ")[1].split()[0]
    assert f"{champion} wins the cup!" in bracket(group)
    await play.say(games[0][0], group, "/top")
    (marked,) = [line for line in last(group).text.splitlines() if "🏆" in line]
    assert champion in marked and "2 games" in marked and marked.endswith("· 🏆")
    assert not (await play.stored(group)).cup


async def test_the_champion_gets_a_picture_of_their_own(start_bot, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        "tg_bot.screens.ending.draw_champion",
        lambda *args: drawn.append(args) or draw_champion(*args),
    )
    play = await start_bot(board_style="picture")
    group, games = await side_by_side(play, 8, "🏆")
    for game in games:
        await play_game(play, game)
    assert not drawn
    await play_game(play, players(play, (await side_games(play, group))[0]))
    assert drawn and last(group).photo and "wins the cup" in last(group).text


async def test_a_finalist_waits_for_the_final_and_one_who_leaves_is_replaced(play):
    group, (first, second) = await side_by_side(play, 8, "🏆")
    await play_game(play, first)
    winner = play.tg.people[(await play.stored(group)).cup.finalists[0].id]
    assert "place in the final" in (await play.tap(winner, last(group), "🔁")).text
    await play.say(winner, group, "/leave")

    await play_game(play, second)
    finalists = players(play, (await side_games(play, group))[0])
    assert len(finalists) == 4 and winner not in finalists


async def test_a_stopped_heat_has_no_winner_and_the_cup_goes_on(play):
    group, (first, second) = await side_by_side(play, 8, "🏆")
    admin = next(one for one in first + second if one.first_name == "Guest01")
    await stop(play, group, "🏥", admin)
    assert "Hospital · no winner" in bracket(group)
    await play_game(play, second)

    await stop(play, group, "🏆 Final", admin)
    assert "no champion" in bracket(group)
    await play.tap(admin, group, "🔁")
    assert buttons(await play.menu(admin, group), "🏆"), "the next cup can begin"


async def test_with_every_heat_stopped_there_is_no_final(play):
    group, games = await side_by_side(play, 8, "🏆")
    admin = next(one for game in games for one in game if one.first_name == "Guest01")
    for name in ("🏥", "🏫"):
        await stop(play, group, name, admin)
    assert "no champion" in bracket(group) and not await side_games(play, group)
    assert len((await play.stored(group)).queue) == 8


async def test_a_final_that_everyone_has_walked_away_from_ends_by_itself(play):
    group, games = await side_by_side(play, 8, "🏆")
    for game in games:
        await play_game(play, game)
    for _ in range(60):
        await play.wait(MINUTE)
    assert "no champion" in bracket(group) and not await side_games(play, group)
