"""A replay is made once, rationed, and sent at its reader's pace."""

import socket

import aiohttp
import pytest

from tests.support.pages import Page, everyone, play_out
from tg_bot.limits import Limit
from tg_bot.mini_app import replays


async def ended_game(pages, play):
    """Its people, and its code."""
    _, people = await play.game()
    opened = await everyone(pages, play, people)
    await play_out(opened)
    return people, opened[0].state["game"]


async def test_it_is_made_once_for_each_language(tg, pages, play, monkeypatch):
    made, make = [], replays.replay_steps
    monkeypatch.setattr(replays, "replay_steps", lambda *of: made.append(of[1].code) or make(*of))
    _, code = await ended_game(pages, play)
    for name, language in (("Xia", "en"), ("Yan", "de"), ("Zed", "en")):
        page = await pages.open(tg.add_person(name, language=language))
        assert await page.ask("replay", game=code) == await page.ask("replay", game=code)
    assert made == ["en", "de"]


async def test_someone_forgotten_is_gone_from_one_already_made(pages, play):
    (ann, bob, _), code = await ended_game(pages, play)
    page = await pages.open(ann)
    assert bob.first_name in str(await page.ask("replay", game=code))
    await play.say(bob, bob.chat, "/forgetme")
    await play.tap(bob, bob.chat, "🗑")
    replay = await page.ask("replay", game=code)
    assert replay["steps"] and bob.first_name not in str(replay)


async def test_coming_back_brings_a_person_no_more_of_them(pages, limits, start_bot):
    limits["replays"] = Limit(2, 0.001)
    play = await start_bot()
    _, code = await ended_game(pages, play)
    zed, got = pages.tg.add_person("Zed"), []
    for _ in range(3):
        page = await pages.open(zed)
        got.append(await page.ask("replay", game=code))
        await page.close()
    assert [bool(replay["steps"]) for replay in got] == [True, True, False]
    assert "Try again" in got[-1]["refusal"]


async def test_its_parts_add_up_to_the_whole(pages, limits, start_bot):
    limits["steps_a_part"] = 4
    play = await start_bot()
    (ann, _, _), code = await ended_game(pages, play)
    page = await pages.open(ann)
    whole = await page.ask("replay", game=code)
    await page.ask("replay", game=code, in_parts=True)
    await page.until(lambda: not page.all("replay")[-1]["more"])
    parts = page.all("replay")[1:]
    assert [step for part in parts for step in part["steps"]] == whole["steps"]
    assert [part["start"] for part in parts] == list(range(0, len(whole["steps"]), 4))


@pytest.mark.parametrize("in_parts", [False, True])
async def test_a_slow_reader_gets_all_of_it(tg, pages, limits, start_bot, in_parts):
    (ann, _, _), code = await ended_game(pages, await start_bot())
    await start_bot.stop()
    limits.update(steps_a_part=2, unread_bytes=2000, kernel_buffer_bytes=1)
    await start_bot()
    zed, quick = tg.add_person("Zed"), await pages.open(ann)

    def narrow(address):
        connection = socket.socket(*address[:3])
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        return connection

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(socket_factory=narrow)) as http:
        slow = Page(await http.ws_connect(f"{pages.url}/socket"))
        await slow.ask("hello", "games", init_data=tg.init_data(zed))
        slow.socket._conn.transport.pause_reading()
        await slow.send("replay", game=code, in_parts=in_parts)
        whole = await quick.ask("replay", game=code)
        await slow.send("games")  # its answer finds the replay unread
        await quick.ask("games")
        await quick.ask("games")
        slow.socket._conn.transport.resume_reading()
        await slow.until(lambda: slow.all("replay") and not slow.all("replay")[-1]["more"])
        assert [step for part in slow.all("replay") for step in part["steps"]] == whole["steps"]
        assert await slow.ask("rules")
        await slow.close()
