"""Whoever looks at the page gets no message, and whoever stops looking gets it."""

import pytest

from tests.support.beating import wait_awake
from tests.support.driver import CHOICES, having, saying
from tests.support.pages import everyone, next_move, play_out, settle
from tests.support.servers import free_port


def sent_to(tg, *chats):
    ids = {str(chat.id) for chat in chats}
    calls = (call for call in tg.calls if str(call.params.get("chat_id")) in ids)
    return [call.method for call in calls if call.method.startswith(("send", "edit", "delete"))]


@pytest.fixture
async def bobs_turn(pages, play):
    """It has been shown on his page, and nowhere else."""
    group, people = await play.game()
    opened = await everyone(pages, play, people)
    await next_move(opened)
    await settle(play, *opened)
    assert not having(people[1].chat, *CHOICES)
    return group, people[1], opened[1]


@pytest.mark.parametrize("where", ["group", "invitation"])
async def test_a_game_and_its_rematch_cost_no_private_message(tg, pages, play, where):
    _, people = await (play.lobby() if where == "group" else play.invitation())
    opened = await everyone(pages, play, people)
    await opened[0].do("start")
    await settle(play, *opened)
    assert not any(saying(one.chat, "The game begins") for one in people)
    tg.calls.clear()
    await play_out(opened)
    await opened[0].do("rematch")
    await settle(play, *opened)
    await opened[1].do("start")
    await settle(play, *opened)
    await play.wait(6)
    assert sent_to(tg, *(one.chat for one in people)) == []


async def test_alone_the_message_goes_with_the_first_move_and_comes_back(tg, pages, play):
    ann = await play.alone()
    (page,) = await everyone(pages, play, [ann])
    tg.calls.clear()
    for _ in range(2):
        await next_move([page])
    await settle(play, page)
    assert sent_to(tg, ann.chat) == ["deleteMessage"]
    await page.send("visible", visible=False)
    await settle(play, page)
    await play.move(ann)
    await page.send("visible", visible=True)
    await settle(play, page)
    await play_out([page])
    await page.do("rematch")
    await settle(play, page)
    assert page.moves
    assert not having(ann.chat, "🔁", *CHOICES)


@pytest.mark.parametrize("how", ["hidden", "closed"])
async def test_the_message_comes_when_the_page_goes(tg, bobs_turn, play, how):
    group, bob, page = bobs_turn
    await wait_awake(play, [page], 20)
    await (page.close() if how == "closed" else page.send("visible", visible=False))
    turn = await tg.until(lambda: having(bob.chat, *CHOICES))
    assert "ends in 70 s" in turn.text or "ends in 65 s" in turn.text
    await play.move(bob)
    assert (await play.stored(group)).match.turn_number == 2


async def test_a_second_page_that_closes_changes_nothing(pages, play, bobs_turn):
    _, bob, page = bobs_turn
    await (await pages.open(bob)).close()
    await settle(play, page)
    assert not having(bob.chat, *CHOICES)


async def test_a_hidden_page_spares_nothing(pages, play):
    _, (ann, bob, _) = await play.game()
    await pages.open(bob, visible=False)
    await play.move(ann)
    assert having(bob.chat, *CHOICES)


async def test_a_page_that_dies_on_its_turn_loses_no_time(bobs_turn, play):
    group, bob, page = bobs_turn
    await wait_awake(play, [page], 20)
    await play.wait(7)
    assert not having(bob.chat, *CHOICES)
    await play.wait(5)
    assert having(bob.chat, *CHOICES)
    for seconds in (26, 23, 13):  # by way of both reminders, to 94 s after it was shown
        await play.wait(seconds)
    assert (await play.stored(group)).match.turn_number == 1
    await play.wait(9)
    assert (await play.stored(group)).match.turn_number == 2


async def test_a_turn_that_the_page_never_confirms_comes_whole(tg, pages, play):
    _, people = await play.game()
    opened = await everyone(pages, play, people)
    opened[1].attentive = False
    await next_move(opened)
    await play.wait(5)
    assert "ends in 90 s" in (await tg.until(lambda: having(people[1].chat, *CHOICES))).text
    await opened[0].until(lambda: not opened[0].state["board"]["seats"][1]["in_app"])


async def test_an_ending_that_the_page_never_confirms_comes_too(pages, play):
    group, people = await play.game()
    opened = await everyone(pages, play, people)
    await play.arrange(group, {0: "bone dog rat chef miner"}, {0: "bat apple cheese ticket"})
    opened[1].attentive = False
    await opened[0].move("bone", 0)
    await settle(play, *opened)
    await play.wait(5)
    assert [bool(having(one.chat, "🔁")) for one in people] == [False, True, False]


@pytest.mark.parametrize("then", ["catches up", "closes"])
async def test_a_quick_rematch_neither_swallows_an_ending_nor_repeats_old_news(pages, play, then):
    group, people = await play.game()
    ann, bob, cat = opened = await everyone(pages, play, people)
    hands = {0: "dog bone bat apple ticket", 1: "bone dog rat chef"}
    await play.arrange(group, hands, {1: "bat apple cheese ticket", 2: "rat chef miner bride"})
    cat.attentive = False
    await ann.move("dog", 2)
    await bob.until(lambda: bob.moves)
    await bob.move("bone", 1)
    await ann.until(lambda: ann.state["result"])
    assert (await ann.do("rematch"))["done"]
    await settle(play, *opened)
    assert (await ann.do("start"))["done"]
    await cat.until(lambda: cat.state["hand"])
    if then == "closes":
        await cat.close()
        await ann.until(lambda: sum(seat["in_app"] for seat in ann.state["board"]["seats"]) == 2)
    cat.attentive = True
    await settle(play, *opened)
    assert [bool(having(one.chat, "🔁")) for one in people] == [False, False, True]
    assert not saying(people[2].chat, "You turn into a zombie")


async def test_an_open_vote_reaches_the_chat_of_someone_who_leaves(tg, pages, play):
    group, people = await play.game(5)
    host = await play.host(group)
    voter, other, *_ = (one for one in people if one is not host)
    opened = await everyone(pages, play, [voter, other])
    await opened[0].do("end")
    await settle(play, *opened)
    assert not having(other.chat, "🏳")
    await opened[1].close()
    assert await tg.until(lambda: having(other.chat, "🏳"))


async def test_reminders_come_and_time_runs_out_as_ever(bobs_turn, play):
    group, bob, page = bobs_turn
    await wait_awake(play, [page], 46)
    assert saying(bob.chat, "⏰")
    assert 30 < page.state["clock"]["left"] <= 45
    await wait_awake(play, [page], 45)
    assert (await play.stored(group)).match.seats[1].missed == 1
    assert page.state["advice"] == "⌛ Time ran out, so I moved for you"
    assert not having(bob.chat, *CHOICES)


async def test_a_deadline_does_not_fall_on_a_page_that_has_just_died(bobs_turn, play):
    group, bob, page = bobs_turn
    await wait_awake(play, [page], 81)
    page.attentive = False
    await play.skip(9)
    await page.until(lambda: page.state["stamp"] or page.state["board"]["turn_number"] == 2)
    await play.wait(5)
    assert having(bob.chat, *CHOICES)
    assert (await play.stored(group)).match.turn_number == 1


async def test_opening_the_page_does_not_restart_the_clock(pages, play):
    _, (ann, _, _) = await play.game()
    await play.wait(30)
    page = await pages.open(ann)
    await settle(play, page)
    await page.ask("open", "state", game=page.state["game"])
    assert 50 < page.state["clock"]["left"] <= 61
    assert having(ann.chat, *CHOICES)


@pytest.fixture
def every_beat_is_overdue(limits):
    limits["between_beats"] = 0


async def test_a_dead_socket_does_not_stand_in_for_the_page_that_replaced_it(
    every_beat_is_overdue, tg, pages, bobs_turn
):
    _, bob, _ = bobs_turn
    await (await pages.open(bob)).send("visible", visible=False)
    assert await tg.until(lambda: having(bob.chat, *CHOICES), timeout=6)


async def test_a_dead_socket_that_closes_late_does_not_unseat_its_successor(
    pages, play, limits, start_bot
):
    limits["silence_seconds"] = 0.1  # at the second replica alone
    await start_bot(port=(port := free_port()))
    _, (ann, bob, _) = await play.game()
    successor = await pages.open(bob)
    await play.move(ann)
    await settle(play, successor)
    await (await pages.open(bob, url=f"http://127.0.0.1:{port}/app")).closing()
    await settle(play, successor)
    assert not having(bob.chat, *CHOICES)


async def test_someone_who_leaves_from_the_page_gets_the_way_back_in_the_chat(pages, play):
    _, people = await play.invitation()
    (page,) = await everyone(pages, play, people[1:2])
    await page.do("start")
    await page.until(lambda: page.state["hand"])
    await page.do("leave")
    await settle(play, page)
    assert "You have left the game" in having(people[1].chat, "✋").text
    assert (await page.do("join"))["done"]
    assert await page.until(lambda: page.state["hand"])
