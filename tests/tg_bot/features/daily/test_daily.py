"""Today's deal in a private chat."""

import asyncio
import json

import pytest

from core import Card
from core.challenges.progress import LOSS, Score, end_of
from core.results.statistics import Statistics
from tests.support.challenges import (
    KNOWN_DEAL,
    begin,
    card,
    challenge_lobby,
    give_up,
    make,
    make_par,
    moves_to_par,
    progress,
    results,
)
from tests.support.driver import CHOICES, buttons, having, labels, last, saying
from tests.support.traces import everything_in, traces, traces_after_pacing
from tg_bot.features.daily.storage import DEAL
from tg_bot.service import thinking
from tg_bot.store.formats import FORMAT
from tg_bot.store.records import PROGRESS, STATISTICS
from tg_bot.store.unit_of_work import UnitOfWork


@pytest.mark.quick
async def test_a_newcomer_makes_par_with_buttons_alone(day, play):
    (ann,) = await play.people(1)
    await play.tap(ann, ann.chat, "📅")
    offer = last(ann.chat)
    assert "Par is 6 rounds" in offer.text and "Your first try counts" in offer.text
    assert f'<tg-time unix="{end_of(day)}" format="wDt">' in offer.html

    await play.tap(ann, offer, "▶️")
    assert offer not in ann.chat.messages and "par 6 · Round 1" in last(ann.chat).text
    await make(play, ann, moves_to_par(KNOWN_DEAL))

    ending = last(ann.chat)
    assert "You win in 6 rounds. That is par!" in ending.text
    assert "Nobody else has finished" in ending.text and "in a row: 1" in ending.text
    assert [label[0] for label in labels(ending)] == list("📤🔁🌍📅🪜💡📜")
    assert (await challenge_lobby(play, ann)).is_vacant
    assert await results(play, day) == {6: 1}


async def test_the_same_moves_give_everybody_the_same_game(day, play):
    games = []
    for person in await play.people(2):
        await begin(play, person)
        play.random.seed(7)
        for _ in range(4):
            await play.move(person)
        games.append((await challenge_lobby(play, person)).match.game)
    assert games[0] == games[1] and games[0].round == 5


async def test_only_the_first_try_counts(day, play):
    (ann,) = await play.people(1)
    await begin(play, ann)
    await play.tap(ann, ann.chat, "🏳")
    assert "It counts as a loss" in last(ann.chat).text
    await play.tap(ann, ann.chat, "🏳")
    assert "No win this time. Par is 6." in last(ann.chat).text

    await play.tap(ann, ann.chat, "🔁")
    assert "practice" in last(ann.chat).text
    await make(play, ann, moves_to_par(KNOWN_DEAL))
    assert "That was practice" in last(ann.chat).text and not buttons(last(ann.chat), "📤")
    assert "No win this time" in (await card(play, ann)).text
    assert await results(play, day) == {LOSS: 1}
    assert await UnitOfWork(play.store).get(STATISTICS, ann.id) == Statistics(games=1, unfinished=1)


async def test_every_other_way_out_is_a_loss_too(day, play, tg):
    ann, bob = await play.people(2)
    for person in (ann, bob):
        await begin(play, person)
    await play.say(ann, ann.chat, "/leave")
    assert "It counts as a loss" in last(ann.chat).text and await results(play, day) == {}
    await play.tap(ann, last(ann.chat), "🏳")
    tg.block(bob)
    await play.settle()
    assert await results(play, day) == {LOSS: 1}, "Bob may yet come back"

    await play.wait(31 * 24 * 3600)
    assert await results(play, day) == {LOSS: 2}


async def test_two_taps_at_once_and_a_late_one_deal_one_game(day, play, tg):
    (ann,) = await play.people(1)
    offer = await card(play, ann)
    (start,) = buttons(offer, "▶️")
    for _ in range(2):
        tg.tap(ann, offer, start)
    await play.settle()
    await play.move(ann)
    await play.press(ann, last(ann.chat), start.data)

    lobby = await challenge_lobby(play, ann)
    assert (lobby.games, lobby.challenge.counts, lobby.match.game.round) == (1, True, 2)
    assert len([one for one in ann.chat.messages if buttons(one, *CHOICES)]) == 1
    assert (await progress(play, ann)).streak == 1


async def test_the_share_beaten_is_of_the_others_and_moves_as_they_finish(day, play):
    ann, bob, cat, dan = await play.people(4)
    await make_par(play, ann)
    for person in (bob, cat):
        await begin(play, person)
        await give_up(play, person)
    await make_par(play, dan)

    assert "You beat 0%" in last(cat.chat).text and "You beat 66%" in last(dan.chat).text
    assert "Nobody else" in last(ann.chat).text and "You beat 66%" in (await card(play, ann)).text


async def test_what_is_shared_spoils_nothing_and_leads_to_the_deal(day, play, tg):
    ann, bob = await play.people(1) + [tg.add_person("Bob")]
    await make_par(play, ann)
    [share] = buttons(last(ann.chat), "📤")
    shared = await play.send_inline(ann, tg.add_direct_chat(ann, bob), share.inline_query)

    assert shared.text.splitlines()[1:] == ["🟩🟩🟩🟩🟩🟩🏆", "⛳ 6/6 🔥 1"]
    assert not any(one.symbol in shared.text for one in Card)
    await play.follow(bob, shared.keyboard[0][0].url)
    assert "Par is 6 rounds" in last(bob.chat).text


async def test_an_ending_and_what_it_shares_stay_true_as_others_finish(day, play):
    ann, bob, cat = await play.people(3)
    await begin(play, ann)
    await give_up(play, ann)
    await make_par(play, bob)
    ending = last(bob.chat)
    await make_par(play, cat)

    now = await card(play, bob)
    assert "You beat 100% of those who finished before you." in ending.text
    assert "You beat 50% of the day's other players so far." in now.text
    assert buttons(ending, "📤")[0].url == buttons(now, "📤")[0].url


async def test_a_try_under_way_at_midnight_counts_for_its_day(day, play, redis_server):
    ann, bob = await play.people(2)
    moves = moves_to_par(KNOWN_DEAL)
    await begin(play, ann)
    await make(play, ann, moves[:2])
    redis_server.turn_to(1, hour=0.01)

    offer = await card(play, ann)
    assert "First finish your try" in offer.text and not buttons(offer, "💡")
    (way,) = buttons(await card(play, bob), "💡")
    assert "once its day and your try are over" in (await play.press(ann, offer, way.data)).text
    await play.press(ann, offer, f"daily!::{day + 1}:0:")
    assert (await challenge_lobby(play, ann)).challenge.day == day

    await play.tap(ann, last(ann.chat), "▶️")
    await make(play, ann, moves[2:])
    assert (await results(play, day), await results(play, day + 1)) == ({6: 1}, {})
    await play.tap(ann, await card(play, ann), "💡")
    assert "Round 6" in last(ann.chat).text and "Ann packs a full bag" in last(ann.chat).text
    assert last(ann.chat).html.count("<b>") == 1 + len(moves)


@pytest.mark.parametrize(
    ("later", "words"), [(0, "once its day"), (1, "once its day"), (-5, "no longer")]
)
async def test_no_button_shows_the_line_of_today_or_tomorrow(day, play, later, words):
    (ann,) = await play.people(1)
    await make_par(play, ann)
    tap = await play.press(ann, last(ann.chat), f"par::{day + later}:0:")
    assert words in tap.text and not saying(ann.chat, "The way to par")


async def test_an_old_or_forged_button_spends_no_try(day, play, redis_server):
    (ann,) = await play.people(1)
    await make_par(play, ann)
    ending = last(ann.chat)
    await play.press(ann, ending, f"daily!::{day + 1}:0:")
    redis_server.turn_to(1)
    await play.tap(ann, ending, "🔁")

    assert "Your first try counts" in last(ann.chat).text
    assert (await progress(play, ann)).last_try.score == Score(6, won=True)


async def test_yesterdays_practice_makes_way_for_todays_try(day, play, redis_server):
    (ann,) = await play.people(1)
    await make_par(play, ann)
    await play.tap(ann, ann.chat, "🔁")
    redis_server.turn_to(1)
    await make_par(play, ann)

    assert "in a row: 2" in last(ann.chat).text and not having(ann.chat, *CHOICES)
    assert (await results(play, day), await results(play, day + 1)) == ({6: 1}, {6: 1})


async def test_a_streak_stands_for_48_hours_and_then_begins_anew(day, play, redis_server):
    (ann,) = await play.people(1)
    await make_par(play, ann)
    redis_server.turn_to(2, hour=11.9)
    await play.say(ann, ann.chat, "/stats")
    assert "in a row: 1" in last(ann.chat).text

    redis_server.turn_to(2, hour=12.1)
    offer = await card(play, ann)
    assert "in a row" not in offer.text and len(buttons(offer, "💡")) == 2
    await make_par(play, ann)
    assert "in a row: 1" in last(ann.chat).text


@pytest.mark.parametrize(
    "earlier",
    [
        pytest.param([23.5], id="at UTC-6, 17:30 and then 18:30"),
        pytest.param([0.25, 23.5], id="with only practice on the day between"),
    ],
)
async def test_a_streak_survives_a_deal_that_falls_between_two_evenings(
    day, play, redis_server, earlier
):
    (ann,) = await play.people(1)
    for hour, sign in zip(earlier, ("▶️", "🔁"), strict=False):
        redis_server.turn_to(1, hour)
        await begin(play, ann, sign=sign)
        await give_up(play, ann)
    redis_server.turn_to(3, hour=0.5)
    assert "in a row: 1" in (await card(play, ann)).text
    await make_par(play, ann)
    assert "in a row: 2" in last(ann.chat).text


@pytest.mark.parametrize(("later", "streak"), [(1, 6), (2, 6), (3, 1)])
async def test_a_streak_stored_with_no_time_of_day_carries_on(
    day, play, redis_server, later, streak
):
    (ann,) = await play.people(1)
    data = {"last_try": {"day": day, "score": {"rounds": 6, "won": True}}, "streak": 5}
    stored = json.dumps({"format": 1, "data": data})
    redis_server.client.set(play.store.prefix + PROGRESS.key(ann.id), stored)
    redis_server.turn_to(later, hour=0.5)
    await make_par(play, ann)
    assert f"in a row: {streak}" in last(ann.chat).text
    assert PROGRESS.write(await progress(play, ann)).startswith(f'{{"format":{FORMAT},')


async def test_a_try_that_lay_for_days_claims_no_streak(day, play, redis_server):
    (ann,) = await play.people(1)
    await begin(play, ann)
    redis_server.turn_to(3)
    await make(play, ann, moves_to_par(KNOWN_DEAL))
    assert "That is par!" in last(ann.chat).text and "in a row" not in last(ann.chat).text


@pytest.mark.parametrize("action", ["setup", "robot", "join", "start", "again", "again!", "level"])
async def test_nobody_changes_its_terms_or_gets_in(day, play, action):
    ann, bob = await play.people(2)
    await begin(play, ann)
    for _ in ("during the game", "after it"):
        before = await challenge_lobby(play, ann)
        for person in (ann, bob):
            data = f"{action}:{before.id}:{before.games}:0:"
            assert (await play.press(person, last(person.chat), data)).text
        assert await challenge_lobby(play, ann) == before
        if before.match:
            await give_up(play, ann)


@pytest.mark.parametrize("action", ["board", "log", "end"])
async def test_another_persons_game_is_neither_shown_nor_touched(day, play, action):
    ann, bob = await play.people(2)
    await make_par(play, ann)
    await play.tap(ann, ann.chat, "🔁")
    before = await challenge_lobby(play, ann)
    tap = await play.press(bob, last(bob.chat), f"{action}:{before.id}:{before.games}:0:")
    assert tap.text == "That button is not for you."
    assert await challenge_lobby(play, ann) == before and not saying(bob.chat, "Ann")


async def test_it_waits_for_no_other_game_alone(day, play):
    ann = await play.alone()
    await make_par(play, ann)
    assert "That is par!" in last(ann.chat).text and (await play.stored(ann.chat)).match


async def test_a_try_whose_record_is_lost_is_spent(day, play, start_bot, redis_server):
    start_bot.expected_errors = ["set aside a corrupt record"]
    (ann,) = await play.people(1)
    await begin(play, ann)
    redis_server.client.set(
        f"{play.store.prefix}lobby:{(await progress(play, ann)).daily_lobby}", ""
    )

    await begin(play, ann, sign="🔁")
    assert "practice" in last(ann.chat).text


async def test_forgetting_leaves_no_trace_and_no_second_result(day, play, redis_server):
    ann, bob = await play.people(2)
    group = await play.group([ann, bob])
    await play.say(ann, group, "/daily")
    await make_par(play, ann)
    await begin(play, ann, sign="🔔")
    await begin(play, ann, "/ladder")
    await begin(play, bob)
    held = {key.split(":")[2] for key in traces(redis_server.client, ann)}
    assert held >= {"progress", "reminder", "reminders", "best", "lobby", "log"}

    for person in (ann, bob):
        await begin(play, person, "/forgetme", "🗑")
        assert await traces_after_pacing(redis_server.client, person) == []
    assert await results(play, day) == {}


async def test_a_days_results_take_no_more_room_for_more_players_and_run_out(
    day, play, redis_server
):
    key = f"{play.store.prefix}results:{day}"
    for person in await play.people(3):
        await make_par(play, person)
    assert everything_in(redis_server.client)[key] == '{"6": "3"}'

    redis_server.turn_to(34)
    assert not redis_server.client.exists(key, f"{play.store.prefix}deal:{day}")


async def test_two_replicas_search_once_while_taps_go_on(start_bot, tg, monkeypatch):
    searches, may_end, real = [], asyncio.Event(), thinking.in_own_process

    async def slow(*job):
        searches.append(job)
        await may_end.wait()
        return await real(*job)

    monkeypatch.setattr(thinking, "in_own_process", slow)
    play = await start_bot()
    await start_bot()
    people = await play.people()
    cards = [await card(play, person) for person in people]
    assert all("Shuffling" in one.text and not buttons(one, "▶️") for one in cards)
    for _ in range(3):  # far longer than a timer's loan
        await play.wait(2)
        await asyncio.sleep(1.2)
    await begin(play, people[0], "/ladder")
    assert having(people[0].chat, *CHOICES)

    may_end.set()
    await tg.until(lambda: all(buttons(one, "▶️") for one in cards), 60)
    assert len(searches) == 1
    await play.tap(people[1], cards[1], "▶️")
    deal = await UnitOfWork(play.store).get(
        DEAL, (await challenge_lobby(play, people[1])).challenge.day
    )
    await make(play, people[1], moves_to_par(deal))
    assert "That is par!" in last(people[1].chat).text and deal.seed.bit_length() > 64


async def test_a_search_that_fails_is_tried_again(play, tg, monkeypatch, caplog):
    outcomes = [OSError(), KNOWN_DEAL, KNOWN_DEAL]

    async def fickle(*_):
        if isinstance(outcome := outcomes.pop(0), Exception):
            raise outcome
        return outcome

    monkeypatch.setattr(thinking, "in_own_process", fickle)
    (ann,) = await play.people(1)
    offer = await card(play, ann)
    await asyncio.sleep(1.5)
    assert "Shuffling" in offer.text and "search for a day's deal has failed" in caplog.text

    await play.wait(61)
    await tg.until(lambda: buttons(offer, "▶️"), 20)
    assert outcomes == [], "tomorrow's is ready too"
