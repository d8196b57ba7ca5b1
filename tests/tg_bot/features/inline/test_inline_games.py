import re

import pytest

from tests.chaos.checks.secrecy import A_CARD, IN_A_MOVE
from tests.support.challenges import make_par, store_deals
from tests.support.driver import CHOICES, buttons, having, labels, last, saying
from tests.support.pages import play_out, signs
from tests.support.strangers import arrive, ask_for_a_table, table_of
from tests.support.terminal import command
from tests.support.traces import everything_in, traces_after_pacing
from tests.support.wire import read_press
from tg_bot.limits import Limit
from tg_bot.playground.floods import FloodGate, FloodLimits


async def invited(play, count=2):
    """The first has sent a game to a chat that the bot is not in."""
    people = await play.people(count)
    tg = play.tg
    chat = tg.add_direct_chat(*people) if count == 2 else tg.add_group("Class", people)
    return await play.send_inline(people[0], chat), people


async def dealt(play, count=2):
    message, people = await invited(play, count)
    for person in people[1:]:
        await play.tap(person, message, "✋")
    await play.tap(people[-1], message, "▶️")
    return message, people


def lasting(client):
    """Without what the bot's own heartbeat writes."""
    beating = re.compile(":(clock|time|heard|replicas|leases|calls|profile|pace:.*)$")
    return {key: held for key, held in everything_in(client).items() if not beating.search(key)}


async def test_two_play_a_duel_and_the_message_follows_it_to_the_rematch(play):
    message, people = await invited(play)
    ann, bob = people
    assert "1. Ann 👑" in message.text and labels(message) == ["✋ Join"]
    assert (await play.tap(bob, message, "✋")).text == "You're in!"
    assert "2. Bob" in message.text
    await play.tap(bob, message, "▶️")
    while person := play.on_turn(people):
        assert f"Now playing: {person.first_name}" in message.text
        await play.move(person)
    assert re.search(r"🏆 (Ann|Bob) .*\n\n📊 Score\n\1 · 1 win\n\w+ · 0 wins", message.text)
    assert labels(message) == ["🔁 Rematch"]
    shown = " ".join(version.text for version in message.chat.history)
    assert not (A_CARD.search(shown) or IN_A_MOVE.search(shown) or "🤖" in shown)

    await play.say(ann, ann.chat, "/language")
    await play.tap(ann, ann.chat, "Deutsch")
    assert "🏆" in message.text
    await play.tap(bob, message, "🔁")
    await play.tap(bob, message, "▶️")
    assert "Now playing" in message.text


async def test_a_group_without_the_bot_plays_with_a_computer(play):
    message, (ann, bob, cat) = await invited(play, 3)
    assert (await play.tap(ann, message, "✋")).text == "You already have a seat."
    assert (await play.tap(cat, message, "🤖")).text == "You have no seat here. Tap ✋ to join."
    for person, sign in ((bob, "✋"), (cat, "✋"), (bob, "🚪"), (cat, "🤖"), (cat, "▶️")):
        await play.tap(person, message, sign)
    assert {"Ann", "Cat", "🤖 Bolt"} == set(message.text.split("\n\n")[1].split(", "))


async def test_taps_that_race_make_one_lobby_and_one_deal(play, redis_server):
    message, people = await invited(play, 4)
    for sign in ("✋", "▶️"):
        for person in people * 2:
            play.tap_if_shown(person, message, sign)
        await play.settle()
    assert len(redis_server.client.keys("*:lobby:*")) == 1
    assert all(person.first_name in message.text for person in people) and play.on_turn(people)


async def test_nothing_is_stored_for_a_query_or_for_a_message_that_nobody_taps(
    play, tg, redis_server
):
    (ann,), stranger = await play.people(1), tg.add_person("<b>Bob")
    chat, before = tg.add_direct_chat(ann, stranger), lasting(redis_server.client)
    for person in (ann, stranger):
        await play.send_inline(person, chat, "anything")
    after = lasting(redis_server.client)
    assert {key for key, held in after.items() if before.get(key, "[]") != held} == set()


async def test_nobody_is_served_anothers_invitation_or_their_own_last_one(play, tg):
    ann, bob = await play.people(2)
    chat = tg.add_direct_chat(ann, bob)
    sent = [await play.send_inline(person, chat) for person in (ann, bob, ann)]
    assert ["Ann" in message.text for message in sent] == [True, False, True]
    assert len({message.buttons[0].data for message in sent}) == 3
    answers = [call.params for call in tg.calls if call.method == "answerInlineQuery"]
    assert {(one["is_personal"], one["cache_time"]) for one in answers} == {(True, 0)}


async def test_a_forged_invitation_seats_nobody(play, redis_server):
    message, (ann, bob) = await invited(play)
    forged = message.buttons[0].data.replace(str(ann.id), str(bob.id))
    assert (await play.press(ann, message, forged)).text == "I don't know that button."
    assert not redis_server.client.keys("*:lobby:*")


async def test_no_other_lobby_can_be_made_to_show_in_an_inline_message(play):
    group, (ann, *_) = await play.game()
    (eve,) = await arrive(play, 1)
    await ask_for_a_table(play, eve)
    await play.wait(15)
    message = await play.send_inline(eve, play.tg.add_direct_chat(eve, ann))
    for lobby in (await play.stored(group), await table_of(play, eve)):
        tap = await play.press(eve, message, f"join:{lobby.id}:1:0:")
        assert tap.text == "That button is not for you."
        assert "Now" not in (await play.send_inline(eve, message.chat, f"join_{lobby.id}1")).text
    assert (await play.press(eve, message, "forget::0:0:")).text == "I don't know that button."
    assert message.edit_date is None


async def test_someone_with_no_chat_is_sent_to_start_and_is_not_written_to_before(play, tg):
    (ann,), bob = await play.people(1), tg.add_person("Bob")
    message = await play.send_inline(ann, tg.add_direct_chat(ann, bob))
    tap = await play.tap(bob, message, "✋")
    assert "?start=join_" in tap.url and "Bob is joining" in message.text
    assert not any(call.chat_id == bob.id for call in tg.calls)
    await play.follow(bob, tap.url)
    await play.tap(bob, message, "▶️")
    assert play.on_turn([ann, bob])


async def test_a_tap_does_not_count_as_unblocking_the_bot(play, tg):
    message, (_, bob) = await invited(play)
    tg.block(bob)
    await play.settle()
    assert "?start=" in (await play.tap(bob, message, "✋")).url


@pytest.mark.parametrize("is_old_server", [False, True])
async def test_with_the_app_two_who_never_opened_the_bot_play_there(pages, play, tg, is_old_server):
    tg.is_old_server = is_old_server
    people = [tg.add_person(name) for name in ("Ann", "Bob")]
    message = await play.send_inline(people[0], tg.add_direct_chat(*people))
    assert "Ann" not in message.text
    for person in people:
        tap = await play.tap(person, message, "✋")
        assert ("?start=join_" if is_old_server else "?startapp=") in tap.url
    code = buttons(message, "🎮")[0].url.partition("=")[2]
    assert is_old_server or tap.url.endswith(code)
    opened = [await pages.open(person, code) for person in people]
    assert (await opened[1].do("start"))["done"]
    await opened[0].until(lambda: opened[0].state["hand"])
    await play.settle()
    assert "Now playing" in message.text and buttons(message, "🎮")
    await play_out(opened)
    await play.settle()
    assert "🏆" in message.text and not any(person.chat.history for person in people)


async def test_a_deleted_message_stops_nothing(play, tg):
    message, people = await invited(play)
    await play.tap(people[1], message, "✋")
    tg.delete(message)
    await play.tap(people[0], people[0].chat, "▶️")
    await play.play_out(people)
    assert all(saying(person.chat, "🏆") for person in people)


async def test_two_games_in_one_chat_keep_to_its_limit_together(start_bot, tg):
    tg.flood_gate = FloodGate(FloodLimits(10_000, 20, 10_000, 10_000))
    play = await start_bot(rate_group_per_minute=20)
    people = await play.people(4)
    chat = tg.add_group("Class", people)
    sent = [await play.send_inline(person, chat) for person in people[:2]]
    for _ in range(8):
        for message, guest in zip(sent, people[2:], strict=True):
            press = read_press(message.buttons[0].data)
            for data in (message.buttons[0].data, f"leave:{press.lobby}:0:0:"):
                await tg.tap(guest, message, data).answered.wait()
    await tg.until(lambda: len(chat.history) == 2 + 6)
    await tg.next_change(1)
    assert len(chat.history) <= 2 + 7 and not tg.refusals


async def test_the_lobbys_invitation_picks_a_chat_and_each_message_follows(play, tg):
    ann, bob, cat, eve = await play.people(4)
    await play.tap(ann, ann.chat, "💌")
    (invite,) = buttons(last(ann.chat), "💌")
    sent = []
    for friend in (bob, cat):
        sent.append(
            await play.send_inline(ann, tg.add_direct_chat(ann, friend), invite.inline_query)
        )
        await play.tap(friend, sent[-1], "✋")
    assert all("3. Cat" in message.text for message in (*sent, last(ann.chat)))
    assert "Ann" not in (await play.send_inline(eve, sent[0].chat, invite.inline_query)).text
    await play.tap(bob, sent[0], "▶️")
    assert all("Now playing" in message.text for message in sent)


async def test_a_message_that_missed_the_deal_catches_up_at_a_tap(play, tg):
    _, (ann, bob, cat) = await play.invitation()
    query = buttons(last(ann.chat), "💌")[0].inline_query
    message = await play.send_inline(ann, tg.add_direct_chat(ann, bob), query)
    await play.tap(cat, cat.chat, "▶️")
    assert (await play.tap(bob, message, "▶️")).text == "A game is already on."
    assert "Now playing" in message.text


async def test_todays_result_is_offered_second_and_first_for_the_share_button(pages, play, tg):
    await store_deals(play.store)
    ann, bob = await play.people(2)
    chat = tg.add_direct_chat(ann, bob)
    await make_par(play, ann)
    assert [one.id for one in (await play.results(ann, chat)).results] == ["game", "daily"]
    assert [one.id for one in (await play.results(bob, chat, "daily")).results] == ["game"]
    (share,) = buttons(having(ann.chat, "📤"), "📤")
    message = await play.send_inline(ann, chat, share.inline_query)
    assert "🟩🏆" in message.text and message.buttons[0].url.endswith("?startapp=daily")

    card = await (await pages.open(ann)).press("daily")
    offer = card["rows"][0][signs(card["rows"]).index("📤")]
    assert offer["inline_query"] == "daily" and "t.me/share" in offer["link"]


async def test_on_an_old_server_the_doctor_says_what_to_do_and_links_work(
    start_bot, tg, settings, tmp_path
):
    tg.is_old_server = True
    play = await start_bot()
    _, (ann, *_) = await play.invitation()
    assert "t.me/share" in buttons(last(ann.chat), "💌")[0].url
    assert "/setinline to @BotFather" in (await command(tmp_path, "doctor", **settings))[1]
    tg.inline_mode = True
    assert "Inline mode: It is on" in (await command(tmp_path, "doctor", **settings))[1]


async def test_typing_uses_up_nothing_but_its_own_allowance(start_bot, limits, tg):
    limits["inline_queries"] = Limit(burst=40, per_second=0.001)
    play = await start_bot()
    (ann,) = await play.people(1)
    queries = [tg.type_query(ann, ann.chat, "a" * length) for length in range(50)]
    await play.say(ann, ann.chat, "/rules")
    await tg.until(lambda: sum(query.answered.is_set() for query in queries) == 40)
    assert saying(ann.chat, "How to play")


async def test_an_idle_lobby_empties_and_a_month_later_is_gone(play, redis_server):
    message, people = await dealt(play)
    await play.play_out(people)
    await play.tap(people[0], message, "🔁")
    await play.wait(6 * 3600)
    assert "Ann" not in message.text and labels(message) == ["✋ Join"]
    await play.wait(30 * 24 * 3600)
    await play.tg.until(lambda: not redis_server.client.keys("*:lobby:*"))
    assert not redis_server.client.keys("*:log:*") + redis_server.client.keys("*:links:*")
    assert "no such game" in (await play.tap(people[0], message, "✋")).text


async def test_forgetme_takes_the_name_off_the_message_and_the_game_goes_on(play, redis_server):
    message, (ann, bob, cat) = await dealt(play, 3)
    await play.say(ann, ann.chat, "/forgetme")
    await play.tap(ann, ann.chat, "🗑")
    assert "Ann" not in message.text and not having(ann.chat, *CHOICES)
    assert await traces_after_pacing(redis_server.client, ann) == []
    await play.play_out([bob, cat])
    assert "🏆" in message.text
