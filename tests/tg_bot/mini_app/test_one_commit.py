"""A move on a page is one commit, which the next page's confirmation does not add to."""

import pytest

from tests.support.driver import CHOICES, having
from tests.support.pages import everyone, next_move, settle
from tests.support.servers import free_port
from tg_bot.store.records import LOBBY


def scripts_about(lobby, monitor, client):
    """The commands that have named a lobby's record since the monitor began."""
    client.echo("the end")
    commands = iter(lambda: monitor.next_command()["command"], "ECHO the end")
    return [line for line in commands if line.startswith("EVALSHA") and LOBBY.key(lobby.id) in line]


@pytest.fixture
def nothing_is_late(limits):
    limits.update(confirm_seconds=60, reread_seconds=60)


async def test_a_move_and_its_five_frames_take_one_trip_to_redis(
    nothing_is_late, pages, play, redis_server
):
    group, people = await play.game(5)
    opened = await everyone(pages, play, people)
    await next_move(opened)
    await settle(play, *opened)
    lobby, client = await play.stored(group), redis_server.client
    with client.monitor() as monitor:
        await next_move(opened)
        await opened[2].sync()
        assert len(scripts_about(lobby, monitor, client)) == 1
    turn = (await play.stored(group)).match.turn
    assert turn.shown == turn.began


@pytest.fixture
def every_confirmation_is_late(limits):
    limits["confirm_seconds"] = 0


async def test_a_page_that_confirms_late_loses_no_time(every_confirmation_is_late, pages, play):
    group, people = await play.game()
    _, bob, _ = opened = await everyone(pages, play, people)
    bob.attentive = False
    await next_move(opened)
    trusted = bob.state["stamp"]
    await bob.until(lambda: bob.state["stamp"] != trusted)
    await play.wait(3)
    await bob.send("seen", stamp=bob.state["stamp"])
    await bob.sync()
    turn = (await play.stored(group)).match.turn
    assert turn.shown >= turn.began + 3
    await play.wait(6)
    assert not having(people[1].chat, *CHOICES)


async def test_pages_on_two_replicas_get_each_turn_in_order_and_their_own_hand(
    pages, play, start_bot
):
    await start_bot(port=(port := free_port()))
    group, people = await play.game(4)
    urls = [None, None, f"http://127.0.0.1:{port}/app", None]
    opened = [await pages.open(person, url=url) for person, url in zip(people, urls, strict=True)]
    await settle(play, *opened)
    for _ in range(8):
        await next_move(opened)
        hands = (await play.stored(group)).match.game.hands
        for page, hand in zip(opened, hands, strict=True):
            assert sorted(card["card"] for card in page.state["hand"]) == sorted(hand)
    for page in opened:
        turns = [state["board"]["turn_number"] for state in page.all("state")]
        assert turns == sorted(turns)


async def test_controls_that_are_kept_from_move_to_move_are_what_a_new_page_gets(pages, play):
    group, people = await play.game()
    await play.arrange(group, turns_taken=31)  # the helicopter is offered from turn 33
    opened = await everyone(pages, play, people)

    async def check():
        kept = [page.state["controls"] for page in opened]
        await settle(play, *opened)  # each opens its game anew
        assert kept == [page.state["controls"] for page in opened]

    for _ in range(6):
        await next_move(opened)
        await check()
    await opened[people.index(await play.host(group))].do("pause")
    for page in opened:
        await page.until(lambda page=page: "pauses" in page.state["status"])
    await check()
