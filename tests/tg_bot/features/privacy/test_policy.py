import pytest

from tests.support.driver import buttons, last, saying
from tests.support.pages import offers
from tg_bot.settings import Settings

LINKS = {
    "privacy_url": "https://example.org/privacy?a=1&b=2",
    "support_url": "https://t.me/helpers",
}


def urls(message):
    return [button.url for button in buttons(message, "🔒", "🛟")]


async def test_it_tells_what_is_kept_in_the_readers_language_and_leads_to_forgetting(play):
    (ann,) = await play.people(1, language="ru")
    await play.say(ann, ann.chat, "/privacy")
    policy = last(ann.chat)
    assert "30 дней" in policy.text and "/forgetme" in policy.text and not urls(policy)
    for _ in ("ask", "confirm"):
        await play.tap(ann, last(ann.chat), "🗑")
    assert saying(ann.chat, "👋")


async def test_in_a_group_its_button_leads_to_the_private_chat(play, tg):
    (ann,), newcomer = await play.people(1), tg.add_person("Bob")
    group = await play.group([ann, newcomer])
    await play.say(newcomer, group, "/privacy")
    await play.follow(newcomer, buttons(last(group), "🗑")[0].url)
    assert last(newcomer.chat).text == last(group).text
    assert buttons(last(newcomer.chat), "🗑")[0].data


async def test_the_operators_links_are_there_and_in_the_help_on_every_side(pages, start_bot):
    play = await start_bot(**LINKS)
    (ann,) = await play.people(1)
    for chat in (ann.chat, await play.group([ann])):
        for command in ("/privacy", "/help"):
            await play.say(ann, chat, command)
            assert urls(last(chat)) == list(LINKS.values())
    page = await pages.open(ann)
    profile = await page.tap(page.state["onward"], "👤")
    policy = await page.tap(profile["rows"], "🔒")
    assert [offer["link"] for offer in offers(policy["rows"])] == [None, *LINKS.values()]


@pytest.mark.parametrize("typed", ["@helpers", "t.me/helpers", " <https://t.me/helpers> "])
def test_a_link_is_taken_as_people_type_it(typed):
    assert Settings(support_url=typed).support_url == "https://t.me/helpers"
