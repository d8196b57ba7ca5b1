"""The real bot's turn, measured in real Chromium."""

from playwright.async_api import expect

from core import Card
from core.events import Played
from tests.support.browser import chromium
from tests.support.driver import last
from tg_bot.playground.page.server import serve_page

PHONE = {"width": 360, "height": 800}
TABLES = {
    0: "bat dog chef miner bride",
    1: "cheese umbrella ticket bouquet rocker",
    3: "flashlight doctor neighbour miner chef",
}
NEWS = (
    Played(1, Card.BOUQUET, 1),
    Played(2, Card.CHEF, 0),
    Played(3, Card.RAT, 4, cancelled=True),
    Played(4, Card.HEADPHONES, 4),
)


async def test_with_five_players_the_picture_caption_and_five_buttons_fit(start_bot, tg):
    play = await start_bot(board_style="picture")
    async with serve_page(tg, "127.0.0.1", 0, "ru") as url, chromium() as browser:
        group = next(chat for chat in tg.chats.values() if not chat.person)
        for name in ("Александра Константиновна", "Дедушка"):
            tg.join(tg.add_person(name, language="ru"), group)
        people = [tg.people[id] for id in group.members]
        for person in people:
            await play.say(person, person.chat, "/start")
        await play.gather(group, people)
        await play.tap(people[0], group, "▶️")
        hand = "pigeon extinguisher rat conductor bone"
        await play.arrange(group, {0: hand}, TABLES, turns_taken=30, recent=NEWS)
        me = play.on_turn(people)

        page = await browser.new_page(viewport=PHONE)
        await page.goto(url)
        await page.get_by_role("tab", name=me.first_name).click()
        chat = page.get_by_role("region", name=me.first_name, exact=True)
        turn = chat.locator(f'[data-message="{last(me.chat).id}"]')
        await expect(turn.locator(".keyboard button")).to_have_count(6)
        await expect(turn.get_by_role("timer")).to_contain_text("через")
        assert (await turn.locator("img").bounding_box())["width"] >= 335
        assert (await turn.bounding_box())["height"] <= PHONE["height"]
