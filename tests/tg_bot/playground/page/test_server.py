"""The page's routes, and what they refuse."""

import aiohttp
import pytest
from yarl import URL

from tg_bot.playground.page.server import serve_page


@pytest.fixture
async def url(tg):
    async with serve_page(tg, "127.0.0.1", 0) as url:
        yield url


@pytest.fixture
async def ask(url):
    async def ask(route, method="POST", **request):
        async with session.request(method, route, **request) as response:
            return response.status, await response.text()

    async with aiohttp.ClientSession(url) as session:
        yield ask


@pytest.fixture
def hello(tg, url):
    """A good post: Mum says hello in her private chat."""
    mum = next(iter(tg.people))
    return {"person": mum, "chat": mum, "text": "Hello"}


@pytest.mark.parametrize(("language", "name"), [("en", "Mum"), ("ru", "Мама"), ("de", "Mum")])
async def test_a_family_adds_the_bot_and_nobody_has_opened_it(tg, news, language, name):
    async with serve_page(tg, "127.0.0.1", 0, language):
        added = (await news())[0].my_chat_member
    assert (added.from_user.first_name, added.from_user.language_code) == (name, language)
    assert [person.chat.has_bot for person in tg.people.values()] == [False] * 3


async def test_a_busy_port_is_an_error(tg):
    with pytest.raises(OSError, match="address already in use"):
        async with serve_page(tg, "127.0.0.1", tg.port):
            pass


async def test_only_the_pages_own_origin_may_post(tg, url, ask, hello):
    for origin in ("http://example.org", "null", tg.url):
        assert (await ask("/say", json=hello, headers={"Origin": origin}))[0] == 403
    assert not tg.chats[hello["chat"]].messages
    assert (await ask("/say", json=hello, headers={"Origin": url}))[0] == 200


async def test_a_plain_form_is_refused(ask, hello):
    assert await ask("/say", data=hello) == (415, "Send application/json.")


async def test_the_page_answers_to_no_foreign_name(url, ask):
    for host, status in (("example.org", 403), ("localhost", 200), ("[::1]", 200)):
        assert (await ask("/", "GET", headers={"Host": f"{host}:{URL(url).port}"}))[0] == status


async def test_bad_input_is_refused_in_plain_words(ask, hello):
    mum = hello["person"]
    tap = {"person": mum, "chat": mum, "message": 9, "data": "x"}
    for route, body, status, words in [
        ("/say", [], 400, "body: "),
        ("/say", hello | {"text": "  "}, 400, "text: "),
        ("/say", hello | {"text": "a" * 4097}, 400, "4096"),
        ("/say", hello | {"text": "\ud800"}, 400, "Invalid JSON"),
        ("/say", hello | {"text": "a" * 70_000}, 413, "body size"),
        ("/say", hello | {"person": "Mum"}, 400, "person: "),
        ("/say", hello | {"person": 1}, 404, "no such person"),
        ("/say", hello | {"chat": mum + 1}, 404, "no such chat"),
        ("/tap", tap, 404, "no such message"),
        ("/follow", {"person": mum, "url": "t.me/other_bot"}, 400, "out of the playground"),
        ("/people", {"first_name": "a" * 65, "language": "en"}, 400, "first_name: "),
        ("/people", {"first_name": "Aunt", "language": "English"}, 400, "language: "),
    ]:
        answer = await ask(route, json=body)
        assert answer[0] == status, answer
        assert words in answer[1]


async def test_what_does_not_exist_is_not_found(ask):
    for route in ("/static/server.py", "/files/photo/x", "/files/document/x"):
        assert (await ask(route, "GET"))[0] == 404


async def test_the_ninth_person_is_turned_away(ask):
    cousin = {"first_name": "Cousin", "language": "pt-br"}
    assert [(await ask("/people", json=cousin))[0] for _ in range(6)] == [200] * 5 + [409]
