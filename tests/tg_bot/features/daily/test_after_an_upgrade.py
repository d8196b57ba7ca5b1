"""A deal was found against computers that have since changed."""

from dataclasses import replace

import pytest

from core.challenges.progress import FirstTry, Progress, Score
from tests.support.challenges import (
    KNOWN_DEAL,
    OUTDATED_DEAL,
    card,
    make,
    moves_to_par,
    progress,
    results,
    store_deals,
)
from tests.support.driver import buttons, last
from tg_bot.features.daily import storage
from tg_bot.features.daily.storage import DEAL
from tg_bot.store.records import PROGRESS
from tg_bot.store.unit_of_work import UnitOfWork


@pytest.fixture
async def day(store):
    return await store_deals(store, (-1, 0, 1), OUTDATED_DEAL)


async def stored(play, day):
    return await UnitOfWork(play.store).get(DEAL, day)


async def test_today_and_tomorrow_keep_their_cards_and_get_a_par_that_can_be_made(day, play, tg):
    (ann,) = await play.people(1)
    offer = await card(play, ann)
    await tg.until(lambda: buttons(offer, "▶️"), 60)
    assert "Par is 9 rounds" in offer.text
    today = await stored(play, day)
    assert today == replace(OUTDATED_DEAL, par=9, line=today.line)

    await play.tap(ann, offer, "▶️")
    await make(play, ann, moves_to_par(today))
    assert "That is par!" in last(ann.chat).text

    await play.wait(61)
    while await stored(play, day + 1) != today:
        await play.wait(0.1)
    assert await stored(play, day - 1) == OUTDATED_DEAL


async def test_a_finished_result_stands_and_yesterdays_line_still_replays(day, play, tg):
    (ann,) = await play.people(1)
    work, score = UnitOfWork(play.store), Score(8, won=True)
    await work.get(PROGRESS, ann.id)
    work.put(PROGRESS, ann.id, Progress(last_try=FirstTry(day, score), streak=1))
    storage.count_result(work, day, score)
    await work.commit()

    offer = await card(play, ann)
    assert "first try counts" not in offer.text
    await tg.until(lambda: "Par is" in offer.text, 60)
    assert "You win in 8 rounds. That beats par, which is 9!" in offer.text
    assert (await progress(play, ann)).score_on(day) == score and await results(play, day) == {8: 1}
    await play.tap(ann, offer, "💡")
    assert "Round 8" in last(ann.chat).text and "Ann packs a full bag" in last(ann.chat).text


async def test_a_deal_whose_line_holds_is_left_alone(play):
    day = await store_deals(play.store)
    (ann,) = await play.people(1)
    assert "Par is 6" in (await card(play, ann)).text and await stored(play, day) == KNOWN_DEAL
