"""An upgrade comes at an awkward moment, and people play on with the buttons that they have."""

import pytest

from tests.support.driver import CHOICES, buttons, having, last, saying
from tests.support.moments import restore_moment
from tests.support.nights import CROWD, board_of, play_game, players, side_games

pytestmark = pytest.mark.slow


async def play_to_a_winner(play, group, people):
    assert not saying(group, "🏆")
    assert await play.play_out(people)
    assert "🏆" in last(group).text


async def test_messages_that_were_waiting_arrive(tg, store, start_bot):
    group, (ann, bob, cat) = await restore_moment(tg, store, "waiting")
    board, mention, bobs_turn = having(group, "👀"), last(group), having(bob.chat, "🎯")
    assert "Now playing: Bob" in board.text and "everyone is waiting" in mention.text
    assert not having(ann.chat, *CHOICES)
    play = await start_bot()
    await play.settle()

    assert "You → Ann: 🧟🎧 Rocker" in bobs_turn.text and not buttons(bobs_turn, *CHOICES)
    assert mention.deleted
    assert "Now playing: Ann" in board.text and not board.deleted
    assert len(saying(group, "Ann turns into a zombie! 2 survivors")) == 1
    assert len(saying(ann.chat, "You can't win now")) == 1
    assert "Who gets 🧟🍏 Doctor?" in having(ann.chat, "🎯").text
    await play_to_a_winner(play, group, [ann, bob, cat])


async def test_a_report_and_a_tap_that_were_waiting_take_effect(tg, store, start_bot):
    """Cat had blocked the bot, and Ann had tapped 📋."""
    group, (ann, bob, cat) = await restore_moment(tg, store, "waiting")
    assert not saying(group, "I can't write to you") and not having(ann.chat, "👀")
    play = await start_bot()
    await play.settle()

    assert len(saying(group, "Cat, I can't write to you")) == 1
    assert "Now playing: Ann" in having(ann.chat, "👀").text
    await play.say(cat, cat.chat, "/start")
    await play.tap(ann, ann.chat, "🎯", "Bob")
    assert play.on_turn([ann, bob, cat]) is cat
    await play_to_a_winner(play, group, [ann, bob, cat])


async def test_a_second_vote_on_the_old_question_ends_the_game(tg, store, start_bot):
    group, (ann, bob, cat) = await restore_moment(tg, store, "vote")
    question = having(group, "🏳")
    assert "1 of 2" in question.text
    play = await start_bot()

    await play.tap(cat, question, "🏳")
    assert question.deleted
    assert "no winner" in having(group, "🔁").text
    assert not play.on_turn([ann, bob, cat])

    await play.tap(ann, group, "🔁")
    await play.tap(ann, group, "▶️")
    await play_to_a_winner(play, group, [ann, bob, cat])


async def test_a_game_with_an_open_vote_is_played_on(tg, store, start_bot):
    group, people = await restore_moment(tg, store, "vote")
    question, board = having(group, "🏳"), having(group, "👀")
    play = await start_bot()

    await play_to_a_winner(play, group, people)
    assert not having(group, "🏳") and (question.deleted or not question.buttons)
    assert "Game over" in board.text


async def test_the_old_settings_panel_and_private_board_work(tg, store, start_bot):
    group, (ann, bob, cat) = await restore_moment(tg, store, "vote")
    panel, cats_board = having(group, "⏳"), having(cat.chat, "👀")
    play = await start_bot()

    await play.tap(ann, panel, "⏳", "No limit")
    assert buttons(panel, "⏳ Pace: no time limit")
    await play.tap(ann, panel, "✅")
    assert panel.deleted

    peek = await play.tap(cat, cats_board, "👀")
    assert peek.alert and peek.text.startswith(("🎒", "🧟"))
    await play.say(cat, cat.chat, "/board")
    assert cats_board.deleted and having(cat.chat, "👀"), "the new board replaces the old"
    await play_to_a_winner(play, group, [ann, bob, cat])


async def test_the_old_buttons_end_a_pause_and_take_a_seat_back(tg, store, start_bot):
    group, people = await restore_moment(tg, store, "paused")
    ann, bob, cat = people
    board, pause, autopilot = having(group, "👀"), having(cat.chat, "▶️"), having(bob.chat, "🙋")
    play = await start_bot()
    await play.wait(600)
    assert "Cat pauses the game" in board.text and not play.on_turn(people)

    await play.tap(cat, pause, "▶️")
    assert pause.deleted and not having(ann.chat, "▶️")
    assert play.on_turn(people) is ann and "Bob 💤" in having(group, "👀").text

    await play.tap(bob, autopilot, "🙋")
    assert "💤" not in having(group, "👀").text
    await play.move(ann)
    await play.move(cat)
    assert play.on_turn(people) is bob
    await play_to_a_winner(play, group, people)


async def test_a_game_begun_under_format_6_plays_on_with_its_old_buttons(tg, store, start_bot):
    group, people = await restore_moment(tg, store, "begun-game", version=6)
    (mover,) = (person for person in people if having(person.chat, *CHOICES))
    board, turn = having(group, "👀"), having(mover.chat, *CHOICES)
    pause = buttons(board, "⏸")[0]
    play = await start_bot()

    assert (await play.tap(mover, board, "👀")).text.startswith(("🎒", "🧟"))
    await play.move(mover, turn)
    assert play.on_turn(people) not in (mover, None)
    await play.press(mover, board, pause)
    assert "pauses the game" in having(group, "👀").text
    await play.tap(mover, group, "▶️")
    await play_to_a_winner(play, group, people)
    assert "Game over" in board.text


async def test_a_cup_begun_under_format_6_plays_on_with_its_old_buttons(tg, store, start_bot):
    group, people = await restore_moment(tg, store, "begun-cup", version=6, names=CROWD[:8])
    turns = {person: turn for person in people if (turn := having(person.chat, *CHOICES))}
    boards = [board_of(group, name) for name in ("🏥", "🏫")]
    (bracket,) = (message for message in group.messages if message.text.startswith("🏆 The cup"))
    play = await start_bot()

    heats = [players(play, game) for game in await side_games(play, group)]
    for heat, board in zip(heats, boards, strict=True):
        mover = play.on_turn(heat)
        assert (await play.tap(mover, board, "👀")).text.startswith(("🎒", "🧟"))
        await play.move(mover, turns[mover])
        assert play.on_turn(heat) not in (mover, None)
    for heat in heats:
        await play_game(play, heat)
    assert all("Game over" in board.text for board in boards)

    (final,) = await side_games(play, group)
    await play_game(play, players(play, final))
    assert "wins the cup" in last(group).text
    assert bracket.deleted or "wins the cup" in bracket.text
