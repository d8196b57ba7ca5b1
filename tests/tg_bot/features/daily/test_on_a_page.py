"""Today's deal and the ladder over the Mini App's socket."""

from dataclasses import replace

import pytest

from core import Outcome, Victory
from core.challenges.progress import end_of
from core.lobby import match_view
from tests.support.challenges import (
    KNOWN_DEAL,
    begin,
    challenge_lobby,
    give_up,
    make_par,
    moves_to_par,
    offered,
    panel,
    progress,
    store_deals,
    take,
)
from tests.support.driver import last, texts
from tests.support.pages import settle
from tests.support.traces import traces
from tg_bot.screens.page.game_parts import board
from tg_bot.store.codes import game_code


async def make(page, moves):
    for move in moves:
        turn = page.state["board"]["turn_number"]
        assert (await page.move(move.card, move.target))["done"]
        await page.until(lambda turn=turn: page.state["board"]["turn_number"] > turn)


@pytest.mark.quick
async def test_a_try_and_practice_are_played_there_and_the_chat_is_spared(day, pages, play):
    (ann,) = await play.people(1)
    page = await pages.open(ann)
    card = await panel(page, "daily")
    assert card["next_deal_at"] == end_of(day) and "{time}" in card["paragraphs"][-1][0]

    await take(page, card["rows"], "▶️")
    await make(page, moves_to_par(KNOWN_DEAL))
    await settle(play, page)
    assert "⛳ You win in 6 rounds. That is par!" in page.state["result"]["remarks"]
    assert offered(page.state["onward"], "📤")["link"].startswith("https://t.me/share/url?")
    assert page.deeds == {}

    await take(page, page.state["onward"], "🔁")
    await settle(play, page)
    assert "practice" in page.state["title"]
    assert not any("📅" in text for text in texts(ann.chat))
    await page.close()
    await play.tg.until(lambda: "practice" in last(ann.chat).text, 20)


async def test_a_try_begun_in_the_chat_goes_on_there(day, pages, play):
    (ann,) = await play.people(1)
    await begin(play, ann)
    page = await pages.open(ann)
    card = await panel(page, "daily")
    answer = await page.ask("press", "pressed", data=offered(card["rows"], "▶️")["press"])

    assert answer["refusal"] is None and page.state["board"]["round"] == 1
    assert not (await page.do("add_computer"))["done"]
    assert (
        "counts as a loss"
        in next(c for c in page.state["controls"] if c["deed"] == "end")["warning"]
    )


async def test_the_ladder_and_the_reminder_are_there_too(day, pages, play):
    (ann,) = await play.people(1)
    page = await pages.open(ann)
    card = await panel(page, offered((await panel(page, "daily"))["rows"], "🔔")["press"])
    assert offered(card["rows"], "🔕")

    await take(page, (await panel(page, "ladder"))["rows"], "▶️")
    assert page.state["title"] == "🪜 1. First steps" and page.state["advice"].startswith("💡")


async def test_only_a_past_days_line_is_sent(day, pages, play):
    await store_deals(play.store, [-1])
    (ann,) = await play.people(1)
    page = await pages.open(ann)
    way = offered((await panel(page, "daily"))["rows"], "💡")
    for data in (f"par::{day}:0:", "ladder!::2:0:", "menu::0:0:", "nonsense"):
        assert (await page.ask("press", "pressed", data=data))["refusal"]
    assert not any(KNOWN_DEAL.line in text or '"steps"' in text for text in page.texts)

    final = (await page.ask("press", "par", data=way["press"]))["steps"][-1]
    assert final["happenings"][-1]["kind"] == "won" and final["happenings"][-1]["seat"] == 0


async def test_someone_with_no_private_chat_may_read_and_is_not_stored(
    day, pages, play, tg, redis_server
):
    fay = tg.add_person("Fay")
    page = await pages.open(fay)
    card = await panel(page, "daily")
    answer = await page.ask("press", "pressed", data=offered(card["rows"], "🔔")["press"])
    assert "write to you" in answer["refusal"]
    assert traces(redis_server.client, fay) == [] and not (await progress(play, fay)).last_try


async def test_a_spectator_is_offered_nothing_and_is_not_told_how_you_did(day, pages, play):
    ann, bob = await play.people(2)
    await make_par(play, bob)
    await begin(play, ann)
    page = await pages.open(ann)
    watching = await pages.open(bob, page.state["game"])
    await make(page, moves_to_par(KNOWN_DEAL))
    await watching.until(lambda: watching.state["result"])
    assert watching.state["onward"] == watching.state["result"]["remarks"] == []


async def test_an_ending_shows_the_round_that_is_scored(day, play):
    (ann,) = await play.people(1)
    await begin(play, ann)
    lobby = await challenge_lobby(play, ann)
    game = replace(lobby.match.game, turns_taken=21, outcome=Outcome(2, Victory.ESCAPED))
    seen = match_view(replace(lobby, match=replace(lobby.match, game=game)))
    assert board(seen, "abc")["round"] == 7


async def is_kept_from(pages, person, code):
    page = await pages.open(person, code)
    replay = await page.ask("replay", game=code)
    await page.close()
    if page.state["board"]:
        assert not replay["refusal"]
        return False
    assert "📅" in page.state["status"] and replay["refusal"] == page.state["status"]
    assert not any('"seats"' in text for text in page.texts)
    return True


async def test_todays_deal_is_shown_only_after_ones_own_try(day, pages, play):
    ann, bob = await play.people(2)
    await begin(play, ann)
    page = await pages.open(ann)
    first = page.state["game"]
    assert await is_kept_from(pages, bob, first)
    await make(page, moves_to_par(KNOWN_DEAL))
    await settle(play, page)
    assert await is_kept_from(pages, bob, first)
    assert (await page.ask("replay", game=first))["steps"]

    await take(page, page.state["onward"], "🔁")
    codes = first, page.state["game"]
    await begin(play, bob)
    assert [await is_kept_from(pages, bob, code) for code in codes] == [True, True]
    await give_up(play, bob)
    assert [await is_kept_from(pages, bob, code) for code in codes] == [False, False]


async def test_a_past_days_deal_is_shown_unless_ones_try_runs_on(day, pages, play, redis_server):
    ann, bob, cat = await play.people(3)
    await make_par(play, ann)
    lobby = await challenge_lobby(play, ann)
    redis_server.turn_to(0, hour=23.9)
    await begin(play, bob)
    redis_server.turn_to(1, hour=0.1)
    assert await is_kept_from(pages, bob, game_code(lobby.id, 1))
    assert not await is_kept_from(pages, cat, game_code(lobby.id, 1))


async def test_an_open_page_does_not_follow_into_the_next_days_deal(day, pages, play, redis_server):
    ann, bob = await play.people(2)
    for person in (ann, bob):
        await make_par(play, person)
    code = game_code((await challenge_lobby(play, ann)).id, 1)
    page = await pages.open(bob, code)
    assert page.state["result"]
    redis_server.turn_to(1)
    await begin(play, ann)
    await page.until(lambda: "📅" in page.state["status"])
    assert {frame["game"] for frame in page.all("state")} == {code, None}
