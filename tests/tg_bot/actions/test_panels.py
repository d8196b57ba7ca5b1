"""A panel is written once, and a chat and a page show the same lines and buttons."""

import pytest

from tests.support.driver import labels, last


@pytest.mark.parametrize(
    "command, name", [("stats", "stats"), ("language", "lang"), ("turns", "turns"), ("ladder",) * 2]
)
async def test_a_page_shows_what_the_chat_does(pages, play, command, name):
    (ann,) = await play.people(1)
    await play.say(ann, ann.chat, f"/{command}")
    message, page = last(ann.chat), await pages.open(ann)
    sheet = await page.ask("press", "leaflet", data=name)
    assert sheet["name"] == name
    lines = [sheet["title"], *(line for lines in sheet["paragraphs"] for line in lines)]
    assert lines == [line for line in message.text.split("\n") if line]
    in_chat = [label for label in labels(message) if not label.startswith("🎮")]
    assert [offer["label"] for row in sheet["rows"] for offer in row] == in_chat


async def test_a_choice_made_on_a_page_holds_in_the_chat(pages, play):
    (ann,) = await play.people(1)
    sheet = await (await pages.open(ann)).ask("press", "leaflet", data="lang::0:0:de")
    await play.say(ann, ann.chat, "/language")
    assert last(ann.chat).text == sheet["title"] and "Sprache" in sheet["title"]


@pytest.mark.parametrize("data", ["lang", "turns", "stats", "forget::0:0:", "ladder!::9:0:"])
async def test_nothing_is_stored_of_someone_who_has_only_looked(
    pages, play, tg, redis_server, data
):
    stranger = tg.add_person("Zed")
    await (await pages.open(stranger)).press(data)
    assert not redis_server.client.keys(f"*{stranger.id}*")
