"""Every state of the page, with seven players on the smallest phone."""

from playwright.async_api import expect

from tests.support.browser import node_file
from tests.support.page_checks import OUT_OF_SIGHT, SERIOUS, THEMES
from tests.support.pages import Pages, code_in
from tests.support.phones import phones_and_bot

TABLES = {
    0: "bat flashlight bouquet headphones dog",
    1: "cheese umbrella ticket bouquet rocker",
    2: "apple bone pigeon rocker rat bride",
    3: "headphones extinguisher cheese doctor",
    4: None,
    5: "bone miner chef",
    6: "bat apple ticket chef rat miner cockroaches",
}


async def tour(phones, phone, group, people):
    """Leads the first player's page through its states, and names each."""
    play, me = phones.play, people[0]
    host = await play.host(group)
    voter = next(person for person in people[1:] if person is not host)
    tables = {seat: TABLES[seat] for seat in range(len(people))}
    hand = "bat extinguisher pigeon cockroaches bone"
    await play.arrange(group, hands={0: hand}, tables=tables)
    code, link = code_in(me.chat), phones.link(me)
    await phones.open(me, phone, link)
    yield "turn"
    await phone.card("cockroaches").click()
    yield "targets"
    await phone.button("Menu").click()
    yield "menu"
    await phone.button("How to play").click()
    await expect(phone(".basics")).to_be_visible()
    yield "rules"
    await phone.button("Back").click()
    await phone.choose("pause")
    await expect(phone("[data-action=resume]")).to_be_visible()
    yield "paused"
    await phone("[data-action=resume]").click()
    await phone.choose("end")
    yield "warning"
    await phone.button("No").click()
    async with Pages(play.tg, phones.url) as pages:
        await (await pages.open(voter)).do("end")
    await expect(phone(".question")).to_be_visible()
    yield "vote"
    await phone("[data-action=play_on]").click()
    await phone.play("extinguisher", 0)
    await expect(phone("[data-result]")).to_be_visible()
    yield "result"
    await phone("[data-action=rematch]").click()
    await expect(phone(".gathering")).to_be_visible()
    yield "gathering"
    await play_briefly(phones, group, people)
    await expect(phone(".finale.night")).to_be_visible()
    await expect(phone(".badge")).to_be_hidden()
    yield "stopped"
    await phone.button("Watch the replay").click()
    await phone.button("Next move").click()
    yield "replay"
    await phone.page.goto(link.replace(code, "x" * len(code)), wait_until="commit")
    await expect(phone(".games")).to_be_visible()
    yield "no game"
    await phone.page.goto(phones.url, wait_until="commit")
    await expect(phone("main")).to_contain_text("Telegram")
    yield "signed out"


async def play_briefly(phones, group, people):
    """A game of one move. Unlike an arranged one, it can be replayed."""
    play = phones.play
    async with Pages(play.tg, phones.url) as sockets:
        pages = {person.id: await sockets.open(person) for person in people}
        for page in pages.values():
            if "join" in page.deeds:
                await page.do("join")
        host = pages[(await play.host(group)).id]
        await host.do("start")
        first = pages[(await play.stored(group)).match.on_turn.player.id]
        await first.until(lambda: first.moves)
        await first.move()
        for page in pages.values():
            await page.do("end")


async def test_all_is_in_sight_and_axe_finds_nothing_serious(start_bot):
    axe, faults = node_file("axe-core/axe.min.js"), []
    async with phones_and_bot(start_bot) as phones:
        group, people = await phones.play.game(7)
        phone = await phones.new()
        await phone.page.add_init_script(path=axe)
        async for state in tour(phones, phone, group, people):
            faults += [(state, part) for part in await phone.page.evaluate(OUT_OF_SIGHT)]
            for theme, colour in THEMES.items():
                await phone.hear("theme_changed", theme_params={"bg_color": colour})
                faults += [(state, theme, fault) for fault in await phone.page.evaluate(SERIOUS)]

    assert faults == []
