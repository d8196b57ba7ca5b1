"""After a game alone, in the chat and in the app. Today's deal makes the cards known."""

import pytest
from playwright.async_api import expect

from core import legal_moves, replay
from tests.support.browser import node_file
from tests.support.challenges import KNOWN_DEAL, begin, give_up, make, moves_to_par
from tests.support.driver import buttons, having, last
from tests.support.page_checks import OUT_OF_SIGHT, SERIOUS
from tests.support.pages import code_in
from tests.support.phones import phones_and_bot
from tests.support.pictures import opened
from tg_bot.store.codes import HALF

*_, (ONE_FROM_WINNING, _), _ = replay(KNOWN_DEAL.at_par)
STEP = len(ONE_FROM_WINNING.record) // 2
BLUNDER = next(move for move in legal_moves(ONE_FROM_WINNING) if move.card.is_zombie)
ADVICE = "💡 The hard computer's choice: 🎒🏏 Bat · escapes and wins"


async def miss_the_win(play):
    (ann,) = await play.people(1)
    await begin(play, ann)
    await make(play, ann, [*moves_to_par(KNOWN_DEAL)[:-1], BLUNDER])
    if not buttons(last(ann.chat), "📜"):
        await give_up(play, ann)
    return ann


async def test_the_ending_offers_it_as_a_picture(day, start_bot):
    play = await start_bot(board_style="picture")
    ann = await miss_the_win(play)
    await play.tap(ann, last(ann.chat), "💡", "Turning point")
    shown = last(ann.chat)
    assert shown.text.startswith("💡 Turning point · Round 6\n\n👆 Your move: 🧟")
    assert ADVICE in shown.text
    assert opened(shown.photo).width == 840


async def test_whoever_has_chosen_text_gets_the_tables_and_the_hand_in_words(day, start_bot):
    play = await start_bot(board_style="picture")
    ann = await miss_the_win(play)
    ending = last(ann.chat)
    await play.press(ann, ending, "turns::0:0:text")
    await play.tap(ann, ending, "💡")
    shown = last(ann.chat)
    assert not shown.photo and ADVICE in shown.text
    assert "one item from escaping" in shown.text and "Your hand: 🎒" in shown.text


async def test_nobody_else_gets_it(day, play):
    ann = await miss_the_win(play)
    (bob,) = await play.people(1, ["Bob"])
    (button,) = buttons(last(ann.chat), "💡")
    had = last(bob.chat)
    assert (await play.press(bob, had, button.data)).text and last(bob.chat) is had


async def test_a_game_with_no_move_of_ones_own_offers_none(day, play):
    (ann,) = await play.people(1)
    await begin(play, ann)
    await give_up(play, ann)
    ending = last(ann.chat)
    (log,) = buttons(ending, "📜")
    assert not buttons(ending, "💡")
    await play.press(ann, ending, log.data.replace("log", "turning", 1))
    assert last(ann.chat) is ending


async def test_a_game_among_people_offers_none(play):
    group, people = await play.game()
    await play.play_out(people)
    assert not any(having(chat, "💡") for chat in (group, *(one.chat for one in people)))


async def test_only_its_players_page_has_it(day, pages, play):
    ann = await miss_the_win(play)
    own = await pages.open(ann, code := code_in(ann.chat)[: 2 * HALF])
    point = own.state["result"]["turning_point"]
    assert (point["step"], point["lines"][1]) == (STEP, ADVICE)

    (bob,) = await play.people(1, ["Bob"])
    await begin(play, bob)
    await give_up(play, bob)
    watching = await pages.open(bob, code)
    await watching.until(lambda: watching.state["game"] == code)
    await watching.ask("replay", game=code)
    assert watching.state["result"]["turning_point"] is None
    assert not any("Your hand" in text or "hard computer" in text for text in watching.texts)


@pytest.mark.slow
async def test_the_app_opens_the_replay_at_that_step(day, start_bot):
    async with phones_and_bot(start_bot) as phones:
        ann, phone = await miss_the_win(phones.play), await phones.new()
        await phone.page.add_init_script(path=node_file("axe-core/axe.min.js"))
        await phone.page.goto(phones.link(ann), wait_until="commit")
        await expect(phone(".stepper")).to_contain_text("The game begins")
        await phone.button("Back").click()

        await phone.button("Turning point").click()
        await expect(phone(".stepper")).to_contain_text(ADVICE)
        await expect(phone(".stepper input")).to_have_value(str(STEP))
        assert await phone.page.evaluate(SERIOUS) + await phone.page.evaluate(OUT_OF_SIGHT) == []
        await phone.button("Next move").click()
        await expect(phone(".stepper")).to_contain_text(f"Move {STEP + 1} of")

        await phone.button("Back").click()
        await phone.button("Watch the replay").click()
        await expect(phone(".stepper")).to_contain_text("The game begins")
