"""What closes a socket, and why."""

import asyncio
import logging
import socket
import time

import aiohttp
import pytest

from tests.support.driver import CHOICES, having
from tests.support.pages import code_in, everyone, next_move, settle
from tests.support.servers import refusing_writes
from tg_bot import metrics
from tg_bot.limits import LIMITS, Limit
from tg_bot.playground import StandIn
from tg_bot.problems import CannotRun
from tg_bot.settings import Settings


@pytest.mark.quick
async def test_bad_init_data_gets_no_view_and_is_not_logged(tg, pages, play, caplog):
    caplog.set_level(logging.DEBUG, "tg_bot")
    group, (ann, bob, _) = await play.game()
    good = tg.init_data(ann)
    for data in (
        "",
        good.replace(str(ann.id), str(bob.id)),
        tg.init_data(ann, auth_date=int(time.time()) - 25 * 3600),
        StandIn(token="42:" + "b" * 35).init_data(ann),
    ):
        page = await pages.connect()
        await page.send("hello", init_data=data, game=code_in(group))
        assert (await page.closing(), page.frames) == ((4001, "sign in again"), [])
    assert "auth_date" not in caplog.text


async def test_nothing_comes_before_hello(pages, play):
    page = await pages.connect()
    await page.send("games")
    assert (await page.closing(), page.frames) == ((4001, "sign in again"), [])


async def test_a_socket_that_says_no_hello_is_closed(pages, limits, start_bot):
    limits["hello_seconds"] = 0.05
    await start_bot()
    assert await (await pages.connect()).closing() == (4003, "no hello")


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        (["{"], (4005, "not understood")),
        ([b"{}"], (4005, "not understood")),
        (['{"type":"hello","init_data":""}'], (4005, "not understood")),
        (['{"type":"beat"}' + " " * 8192], (1009, "too big")),
        (['{"type":"beat"}'] * 200, (4004, "too fast")),
        (['{"type":"seen","stamp":1}'] * 400, (4004, "too fast")),
    ],
)
async def test_beyond_a_limit_the_socket_closes_with_a_reason(
    pages, limits, start_bot, sent, reason
):
    limits["socket_messages"] = LIMITS.socket_messages
    play = await start_bot()
    (ann,) = await play.people(1)
    page = await pages.open(ann)
    for data in sent:
        await (page.socket.send_bytes if isinstance(data, bytes) else page.socket.send_str)(data)
    assert await page.closing() == reason


async def test_coming_back_renews_no_allowance(tg, pages, limits, start_bot):
    limits["socket_messages"] = Limit(10, 0.001)
    play = await start_bot()
    ann, bob = await play.people(2)
    for _ in range(2):
        await (await pages.open(ann)).close()
    page = await pages.connect()
    await page.send("hello", init_data=tg.init_data(ann))
    assert (await page.closing(), page.frames) == ((4004, "too fast"), [])
    assert (await pages.open(bob)).state


async def test_a_persons_sockets_share_one_allowance(pages, limits, start_bot):
    limits["socket_messages"] = Limit(15, 0.001)
    play = await start_bot()
    (ann,) = await play.people(1)
    first, second = await pages.open(ann), await pages.open(ann)
    for _ in range(4):
        await first.sync()
    await second.send("rules")
    assert await second.closing() == (4004, "too fast")


async def test_a_sixth_socket_takes_the_place_of_the_first(pages, play):
    (ann,) = await play.people(1)
    first, second, *_ = [await pages.open(ann) for _ in range(6)]
    assert await first.closing() == (4002, "too many sockets")
    assert await second.ask("rules")


@pytest.mark.parametrize(("seconds", "answers"), [(1000, 0), (0, 1)])
async def test_a_beat_is_answered_unless_a_frame_has_just_gone(
    pages, limits, start_bot, seconds, answers
):
    limits["fresh_frame_seconds"] = seconds
    play = await start_bot()
    page = await pages.open(*await play.people(1))
    await page.send("beat")
    await page.sync()
    assert len(page.all("beat")) == answers


async def test_a_silent_page_is_closed(pages, limits, start_bot):
    limits["silence_seconds"] = 0.1
    play = await start_bot()
    (ann,) = await play.people(1)
    assert await (await pages.open(ann)).closing() == (4003, "silent")


async def test_a_reader_that_stalls_is_dropped_and_the_game_goes_on(tg, pages, limits, start_bot):
    limits["unread_bytes"] = 2000
    limits["kernel_buffer_bytes"] = 1
    play = await start_bot()
    group, people = await play.game(7)
    opened, dropped = await everyone(pages, play, people), metrics.SOCKETS_CLOSED.labels("too slow")
    before = dropped._value.get()

    def narrow(address):
        connection = socket.socket(*address[:3])
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        return connection

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(socket_factory=narrow)) as http:
        stalled = await http.ws_connect(f"{pages.url}/socket")
        stalled._conn.transport.pause_reading()
        data = tg.init_data(tg.add_person("Zed"))
        await stalled.send_json({"type": "hello", "init_data": data, "game": code_in(group)})
        for _ in range(12):
            await next_move(opened)
        assert dropped._value.get() == before + 1
        stalled._conn.transport.abort()


async def test_a_move_is_confirmed_only_once_redis_has_it(pages, play, redis_server):
    group, (ann, _, _) = await play.game()
    page = await pages.open(ann)
    await settle(play, page)
    with refusing_writes(redis_server):
        move = asyncio.create_task(page.move())
        await asyncio.sleep(0.7)
        assert not page.all("answer")
    assert (await move)["done"]
    assert (await play.stored(group)).match.turn_number == 1


async def test_pages_are_told_to_come_back_when_the_bot_stops(pages, play, start_bot):
    _, (ann, _, _) = await play.game()
    page = await pages.open(ann)
    await start_bot.stop()
    assert await page.closing() == (1012, "restarting")


async def test_a_page_catches_up_when_the_subscription_is_cut(
    pages, limits, redis_server, start_bot
):
    limits["reread_seconds"] = 1000
    play = await start_bot()
    _, (ann, bob, _) = await play.game()
    page = await pages.open(bob)
    redis_server.client.client_kill_filter(_type="pubsub")
    await play.move(ann)
    assert await page.until(lambda: page.moves)


async def test_a_redis_user_with_no_channels_loses_no_move(pages, start_bot, redis_server):
    redis_server.client.execute_command("ACL SETUSER mute on >pw ~* resetchannels +@all")
    play = await start_bot(redis_url=redis_server.url.replace("//", "//mute:pw@"))
    _, (ann, bob, _) = await play.game()
    await play.move(ann)
    assert having(bob.chat, *CHOICES)


def test_telegram_is_never_given_an_http_address():
    with pytest.raises(CannotRun, match="only an https MINI_APP_URL"):
        _ = Settings(mini_app_url="http://localhost:8080/app").mini_app
    assert Settings(mini_app_url="https://example.org/app").mini_app


async def test_a_page_that_gives_up_during_the_handshake_is_no_error(pages, play, settings):
    headers = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13"
    request = f"GET /app/socket HTTP/1.1\r\nHost: x\r\n{headers}\r\nSec-WebSocket-Key: {'A' * 22}=="
    # With no await between these, the bot finds the request and the connection's end together.
    with socket.create_connection(("127.0.0.1", settings["port"])) as connection:
        connection.sendall(f"{request}\r\n\r\n".encode())
    (ann,) = await play.people(1)
    assert (await pages.open(ann)).state  # and `start_bot` finds no error in the log


async def test_moves_queue_while_pages_are_still_heard(pages, limits, start_bot):
    limits["claims_at_once"] = 0
    limits["patience_seconds"] = 1.5
    play = await start_bot()
    group, (ann, bob, _) = await play.game()
    mine = await pages.open(ann)
    await mine.send("deed", id=1, game=mine.state["game"], deed="pause")
    await pages.open(bob)
    assert await mine.closing() == (1013, "try again")
    assert mine.state["board"]["seats"][1]["in_app"]
    assert not (await play.stored(group)).match.pause
