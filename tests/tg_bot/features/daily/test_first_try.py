"""Everybody has one try that counts, and comes to it without having seen the cards."""

import pytest

from core import Card
from core.challenges.progress import end_of
from tests.support.challenges import (
    KNOWN_DEAL,
    begin,
    card,
    challenge_lobby,
    give_up,
    make,
    make_par,
    moves_to_par,
    panel,
    results,
    take,
)
from tests.support.driver import buttons, last, texts
from tests.support.traces import traces_after_pacing
from tests.support.wire import Action
from tg_bot.features.daily import storage
from tg_bot.store.unit_of_work import UnitOfWork


async def forget(play, person):
    await begin(play, person, "/forgetme", "🗑")


@pytest.mark.parametrize("is_over", [True, False])
async def test_after_forgetme_another_try_is_practice_until_the_day_ends(
    day, play, redis_server, is_over
):
    ann, bob = await play.people(2)
    group = await play.group([ann, bob])
    await begin(play, ann)
    if is_over:
        await give_up(play, ann)

    for _ in ("after the try", "after practice"):
        await forget(play, ann)
        offer = await card(play, ann)
        assert "before /forgetme" in offer.text and "Your first try counts" not in offer.text
        assert not buttons(offer, "▶️", "📤")
        await play.tap(ann, offer, "🔁")
        await make(play, ann, moves_to_par(KNOWN_DEAL))
        assert "That was practice" in last(ann.chat).text and await results(play, day) == {}
    await play.say(ann, group, "/daily")
    assert "Ann" not in last(group).text

    redis_server.turn_to(1, hour=0.01)
    assert not redis_server.client.keys("*:tried:*")
    await make_par(play, ann)
    assert await results(play, day + 1) == {6: 1}


async def test_the_mark_names_nobody_without_the_token_and_ends_with_the_day(
    day, play, redis_server, tg
):
    (ann,) = await play.people(1)
    await begin(play, ann)
    await play.say(ann, ann.chat, "/forgetme")
    assert "a nameless mark stays" in last(ann.chat).text
    await play.tap(ann, ann.chat, "🗑")

    assert await traces_after_pacing(redis_server.client, ann) == []
    (key,) = redis_server.client.keys("*:tried:*")
    assert abs(redis_server.client.time()[0] + redis_server.client.ttl(key) - end_of(day)) <= 2
    assert await storage.has_tried(UnitOfWork(play.store), ann.id, day, tg.token.encode())
    assert not await storage.has_tried(UnitOfWork(play.store), ann.id, day, b"")


async def test_whoever_had_not_tried_today_leaves_no_mark(day, play, redis_server):
    (ann,) = await play.people(1)
    await begin(play, ann)
    redis_server.turn_to(1)
    await forget(play, ann)
    assert not redis_server.client.keys("*:tried:*")
    await make_par(play, ann)
    assert await results(play, day + 1) == {6: 1}


@pytest.mark.parametrize("runs_past_midnight", [False, True])
async def test_no_button_or_link_shows_the_cards_before_ones_own_try_is_over(
    day, play, redis_server, tg, runs_past_midnight
):
    ann, bob = await play.people(2)
    group = await play.group([ann, bob])
    await make_par(play, ann)
    await play.tap(ann, ann.chat, "🔁")
    await play.say(bob, group, "/daily")
    if runs_past_midnight:
        await begin(play, bob)
        redis_server.turn_to(1, hour=0.01)
    id, places = (await challenge_lobby(play, ann)).id, (await card(play, bob), last(group))
    seen = {*bob.chat.messages, *group.messages}

    for action in sorted(set(Action) - {Action.FORGET, Action.PLAY_DAILY, Action.CLIMB}):
        for game in (day,) if action is Action.PAR_LINE else (1, 2):
            for message in places:
                tap = await play.press(bob, message, f"{action}:{id}:{game}:0:")
                assert not any(one.symbol in (tap.text or "") for one in Card), action
    for action in ("log", "join", "here", "bell"):
        await play.say(bob, bob.chat, f"/start {action}_{id}1")

    sent = [m for chat in (bob.chat, group) for m in chat.messages if m not in seen]
    assert sent and not any(m.document or "Round" in (m.text or "") for m in sent)


async def test_leaving_asks_first_even_as_the_answer_to_which_game(day, play):
    ann = await play.alone()
    await begin(play, ann)
    await play.say(ann, ann.chat, "/leave")
    await play.tap(ann, last(ann.chat), "🚪", "📅")
    assert "It counts as a loss" in last(ann.chat).text

    await play.tap(ann, last(ann.chat), "↩️")
    assert not any("It counts as a loss" in text for text in texts(ann.chat))
    assert (await challenge_lobby(play, ann)).match and await results(play, day) == {}


async def test_a_page_says_that_it_is_practice_after_forgetme_and_plays_it(day, pages, play):
    (ann,) = await play.people(1)
    await begin(play, ann)
    await forget(play, ann)
    await play.say(ann, ann.chat, "/start")
    page = await pages.open(ann)
    offer = await panel(page, "daily")
    assert "before /forgetme" in offer["paragraphs"][2][0]
    await take(page, offer["rows"], "🔁")
    assert "practice" in page.state["title"]
