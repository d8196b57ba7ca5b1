"""The server itself: tokens, bodies, and the faults that a test can ask for."""

import aiohttp
import pytest
from telegram.error import InvalidToken, NetworkError, RetryAfter

from tg_bot.playground import StandIn
from tg_bot.playground.faults import DropAfterEffect, FloodWait, Hang, ProxyPage, ServerError


async def call(tg, method, **request):
    url = f"{tg.url}/bot{tg.token}/{method}"
    async with aiohttp.request("POST", url, **request) as response:
        return await response.json()


@pytest.mark.parametrize(
    ("token", "status", "words"), [("1:wrong", 401, "Unauthorized"), ("junk", 404, "Not Found")]
)
async def test_a_wrong_or_malformed_token_is_refused(tg, connect, token, status, words):
    with pytest.raises(InvalidToken):
        await connect(tg, token).get_me()
    assert (tg.calls[-1].status, tg.calls[-1].description) == (status, words)


async def test_an_unknown_method_is_not_found(tg):
    assert (await call(tg, "sendZombie"))["error_code"] == 404


@pytest.mark.parametrize("carrier", ["json", "data", "params"])
async def test_json_a_form_and_a_query_are_read_alike(tg, ann, carrier):
    await call(tg, "sendMessage", **{carrier: {"chat_id": str(ann.id), "text": "007"}})
    assert tg.calls[-1].params == {"chat_id": ann.id, "text": "007"}
    assert ann.chat.messages[-1].text == "007"


@pytest.mark.parametrize(
    "body",
    ["{", "7", "[[1]]", '{"chat_id": 1e999, "text": "x"}', '{"text": "\\ud800"}', "[" * 5000],
    ids=["cut short", "number", "list", "infinite", "surrogate", "deep"],
)
async def test_a_broken_body_is_a_bad_request(tg, body):
    answer = await call(tg, "sendMessage", data=body, headers={"Content-Type": "application/json"})
    assert answer["error_code"] == 400
    assert answer["description"].startswith("Bad Request: ")


async def test_any_method_can_be_told_to_wait_for_minutes(tg, bot):
    tg.fault = lambda call: FloodWait(300)
    with pytest.raises(RetryAfter):
        await bot.get_me()
    assert await call(tg, "getMe") == {
        "ok": False,
        "error_code": 429,
        "description": "Too Many Requests: retry after 300",
        "parameters": {"retry_after": 300},
    }


@pytest.mark.parametrize(
    ("fault", "delivered"),
    [(ServerError(), 0), (ProxyPage(), 0), (Hang(0.01), 0), (DropAfterEffect(), 1)],
)
async def test_a_failed_send_may_or_may_not_have_arrived(tg, bot, group, fault, delivered):
    tg.fault = lambda call: fault
    with pytest.raises(NetworkError):
        await bot.send_message(group.id, "Board")
    assert len(group.messages) == tg.counts["sendMessage"] == delivered


async def test_a_busy_port_is_an_error(tg):
    with pytest.raises(OSError, match="address already in use"):
        async with StandIn(port=tg.port):
            pass
