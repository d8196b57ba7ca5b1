"""A page that does not load, or cannot be drawn, mends itself or leaves the turn to the chat."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.driver import CHOICES, having
from tests.support.phones import CANNOT_SHOW, PLAYABLE
from tg_bot.locales import language

FILES = re.compile(r"/app/[0-9a-f]{12}/")


def rewriting(pattern, replacement):
    async def rewrite(route):
        response = await route.fetch()
        await route.fulfill(
            response=response, body=re.sub(pattern, replacement, await response.text())
        )

    return rewrite


@pytest.mark.parametrize(("tag", "code"), [("pt-br", "pt"), ("tlh", "en")])
async def test_a_phone_without_container_queries_is_sent_to_the_chat(phones, tag, code):
    person, phone = await phones.play.alone(), await phones.new()
    person.language = tag
    await phone.page.add_init_script("CSS.supports = () => false")

    await phone.page.goto(phones.link(person), wait_until="commit")

    await expect(phone("main")).to_contain_text(language(code)(CANNOT_SHOW))
    await expect(phone("html")).to_have_attribute("lang", code)
    await phone.button(language(code)("Back to the chat")).click()
    assert await phone.told("web_app_ready") == await phone.told("web_app_close") == [{}]
    assert phone.sent == []


async def test_so_is_one_that_cannot_parse_a_script(phones):
    person, phone = await phones.play.alone(), await phones.new()
    await phone.page.route("**/app.js", rewriting("^", "?! "))

    await phone.page.goto(phones.link(person), wait_until="commit")

    await expect(phone("main")).to_contain_text(CANNOT_SHOW)
    assert "Unexpected token" in phone.errors.pop()
    assert phone.sent == []


async def test_cards_with_no_width_confirm_no_turn(phones):
    person, phone = await phones.play.alone(), await phones.new()
    await phone.page.route("**/*.css", rewriting(r"(?<=\d)cq|container", "unknown"))

    await phone.page.goto(phones.link(person), wait_until="commit")

    await expect(phone("main")).to_contain_text(CANNOT_SHOW)
    assert (phone.errors.pop(), phone.has_sent("seen")) == ("The cards are not laid out.", False)


async def test_a_page_that_throws_while_drawing_a_turn_hands_it_to_the_chat_at_once(phones):
    _, (first, second, _) = await phones.play.game(3)
    phone = await phones.open(second)
    await expect(phone(".mine .presence")).to_be_visible()
    await phone.page.evaluate("""() => {
      const { setAttribute } = Element.prototype;
      Element.prototype.setAttribute = function (name, value) {
        if (String(value).includes("my-turn")) throw new Error("broken");
        setAttribute.call(this, name, value);
      };
    }""")

    await phones.play.move(first)

    await expect(phone("main")).to_contain_text(CANNOT_SHOW)
    await phones.play.tg.until(lambda: having(second.chat, *CHOICES), 30)
    assert phone.errors.pop() == "broken"


async def test_a_fault_in_telegrams_script_does_no_harm(phones):
    phone = await phones.open(await phones.play.alone())

    await phone.script_request.fulfill(body="missing()", content_type="text/javascript")
    await phone.page.wait_for_load_state()

    await phone(PLAYABLE).first.click()
    assert "missing" in phone.errors.pop()


@pytest.mark.parametrize("lost", ["", r"views/dock\.js", r"dock\.css", r"\.json"])
async def test_while_files_do_not_come_it_confirms_nothing_and_then_it_recovers(phones, lost):
    person, phone = await phones.play.alone(), await phones.new()
    files = re.compile(f"{FILES.pattern}.*{lost}$")
    await phone.page.route(files, lambda route: route.abort())

    await phone.page.goto(phones.link(person), wait_until="commit")
    await expect(phone("main")).to_contain_text("Connecting…")
    assert phone.sent == []
    await phone.page.unroute(files)

    await phone(PLAYABLE).first.click()


async def test_it_does_not_reload_into_a_network_that_is_still_down(phones):
    person, phone = await phones.play.alone(), await phones.new()

    async def drop(route):
        await phone.page.context.set_offline(True)
        await route.abort()

    await phone.page.route("**/views/dock.js", drop, times=1)
    await phone.page.goto(phones.link(person), wait_until="commit")
    await asyncio.sleep(3)
    await expect(phone("main")).to_contain_text("Connecting…")
    await phone.page.context.set_offline(False)

    await phone(PLAYABLE).first.click()


@pytest.mark.parametrize("name", ["views/dock.js", "styles/dock.css", "words/en.json"])
async def test_a_file_that_never_ends_is_asked_for_again(phones, name):
    person, phone, stalled = await phones.play.alone(), await phones.new(), []

    async def stall_once(route):
        stalled.append(route)
        if len(stalled) > 1:
            await route.continue_()

    await phone.page.route(f"**/{name}", stall_once)
    await phone.page.goto(phones.link(person), wait_until="commit")

    await phone(PLAYABLE).first.click()


async def test_a_page_that_is_minimised_while_it_loads_says_that_it_is_hidden(phones):
    person, phone, held = await phones.play.alone(), await phones.new(), asyncio.Queue()
    await phone.page.route("**/main.js", held.put, times=1)
    await phone.page.goto(phones.link(person), wait_until="commit")
    await expect(phone("main")).to_contain_text("Connecting…")

    await phone.hear("visibility_changed", is_visible=False)
    await (await held.get()).continue_()

    await expect(phone(PLAYABLE).first).to_be_visible()
    assert (phone.sent[0]["visible"], phone.has_sent("seen")) == (False, False)
