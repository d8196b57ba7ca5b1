"""The ladder in a private chat."""

import pytest

from core.challenges.terms import STEPS
from tests.support.challenges import (
    begin,
    challenge_lobby,
    give_up,
    one_item_from_winning,
    progress,
)
from tests.support.driver import buttons, labels, last


async def win(play, person):
    await one_item_from_winning(play, person)
    await play.move(person)


async def test_the_card_does_not_call_a_step_under_way_the_next(play):
    (ann,) = await play.people(1)
    await begin(play, ann, "/ladder")
    await play.say(ann, ann.chat, "/ladder")
    assert "Under way: 1." in last(ann.chat).text and "Next:" not in last(ann.chat).text


async def test_each_win_offers_the_next_step_up_to_the_top(play):
    (ann,) = await play.people(1)
    await play.tap(ann, ann.chat, "🪜")
    assert last(ann.chat).text.count("🔒") == len(STEPS) - 1

    for number, step in STEPS.items():
        await play.tap(ann, last(ann.chat), "▶️", f"{number}. ")
        match = (await challenge_lobby(play, ann, "ladder")).match
        assert [seat.player.level for seat in match.seats] == [None, *step.rivals]
        assert match.game.rules == step.rules and f"🪜 {number}. " in last(ann.chat).text
        await win(play, ann)
        assert "Score" not in last(ann.chat).text

    assert "whole ladder" in last(ann.chat).text and not buttons(last(ann.chat), "▶️")
    await play.tap(ann, ann.chat, "🪜")
    upper = labels(last(ann.chat))[:-1]
    await play.tap(ann, last(ann.chat), "⋯")
    assert [*labels(last(ann.chat))[:-1], *upper] == [f"🔁 {number}" for number in STEPS]
    await play.say(ann, ann.chat, "/stats")
    assert "10 of 10 steps won" in last(ann.chat).text


@pytest.mark.quick
async def test_a_loss_opens_nothing_and_an_old_step_closes_nothing(play):
    (ann,) = await play.people(1)
    await begin(play, ann, "/ladder")
    first_seed = (await challenge_lobby(play, ann, "ladder")).match.game.seed
    await give_up(play, ann)
    assert (await progress(play, ann)).steps_won == 0

    await play.tap(ann, ann.chat, "🔁")
    assert (await challenge_lobby(play, ann, "ladder")).match.game.seed != first_seed
    await win(play, ann)
    await play.tap(ann, ann.chat, "▶️")
    await win(play, ann)
    await play.say(ann, ann.chat, "/ladder")
    assert labels(last(ann.chat)) == ["▶️ 3. The back yard", "🔁 1", "🔁 2"]
    await play.tap(ann, ann.chat, "🔁", "1")
    await win(play, ann)
    assert (await progress(play, ann)).steps_won == 2


@pytest.mark.parametrize("step", [0, 2, 11, 999_999_999])
async def test_a_forged_button_skips_no_step(play, step):
    (ann,) = await play.people(1)
    tap = await play.press(ann, last(ann.chat), f"ladder!::{step}:0:")
    assert "Win the steps below" in tap.text and not (await progress(play, ann)).ladder_lobby


async def test_a_step_under_way_is_gone_on_with(play):
    (ann,) = await play.people(1)
    await begin(play, ann, "/ladder")
    await play.move(ann)
    before = await challenge_lobby(play, ann, "ladder")
    await play.say(ann, ann.chat, "/ladder")
    await play.tap(ann, ann.chat, "▶️", "Play on")
    assert (
        await challenge_lobby(play, ann, "ladder") == before and "Your turn" in last(ann.chat).text
    )


async def test_the_first_step_teaches_to_its_end_and_the_second_does_not(play):
    (ann,) = await play.people(1)
    await begin(play, ann, "/ladder")
    assert "On your turn, play one card" in ann.chat.messages[-2].text
    assert "💡 Tap a card" in last(ann.chat).text
    await one_item_from_winning(play, ann)
    assert "💡 The card marked 🏁" in last(ann.chat).text

    await play.move(ann)
    await play.tap(ann, ann.chat, "▶️")
    assert "💡" not in last(ann.chat).text


async def test_both_are_one_tap_from_the_ending_of_an_ordinary_game_alone(day, play):
    ann = await play.alone()
    await give_up(play, ann)
    ending = last(ann.chat)
    for sign, words in (("📅", "Par is 6"), ("🪜", "1. First steps")):
        await play.tap(ann, ending, sign)
        assert words in last(ann.chat).text
