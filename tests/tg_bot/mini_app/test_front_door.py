"""A newcomer with no private chat, on the smallest phone, never has to leave the app."""

import pytest
from playwright.async_api import expect

from tests.support.browser import node_file
from tests.support.challenges import store_deals
from tests.support.page_checks import CUT_OFF, SERIOUS, THEMES
from tests.support.phones import phones_and_bot

HEARD = """window.heard = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { heard++; start.call(this, when); }"""


@pytest.fixture
async def phones(start_bot, tg):
    async with phones_and_bot(start_bot, main_app_of=tg) as phones:
        await store_deals(phones.play.store, [0, 1])
        yield phones


async def launched(phones, person, start="", script=None):
    phone = await phones.new()
    await phone.page.add_init_script(script or node_file("axe-core/axe.min.js").read_text())
    await phone.open(phones.front_door(person, start))
    return phone


async def tap(phone, *labels):
    for label in labels:
        await phone.button(label).click()


async def make_a_move(phone):
    await phone.playable.first.click()
    await phone.targets.first.click()
    await expect(phone(".held.sent")).to_have_count(0)


async def tour(phones):
    """Leads a newcomer through the app, and names each screen with its phone."""
    tg = phones.play.tg
    zed, amy = tg.add_person("Zed"), tg.add_person("Amy")
    phone = await launched(phones, zed)
    await expect(phone(".home")).to_be_visible()
    yield "home", phone

    await tap(phone, "Play against computers")
    await expect(phone(".gathering")).to_be_visible()
    yield "a lobby alone", phone
    await tap(phone, "Start")
    await make_a_move(phone)
    await expect(phone.playable.first).to_be_visible()
    yield "a game alone", phone

    await tap(phone, "Menu", "Home")
    await expect(phone(".games")).to_contain_text("Your turn")
    yield "home with a game", phone
    await tap(phone, "Today's deal", "Remind me")
    await expect(phone("dialog .refusal")).to_contain_text("write to you")
    yield "a refusal above a sheet", phone
    await tap(phone, "Close", "▶️ Play")
    await make_a_move(phone)
    await expect(phone("h1")).to_contain_text("📅")

    await tap(phone, "Menu", "Home", "Profile")
    await expect(phone.button("Delete my data")).to_be_visible()
    yield "profile", phone
    for label, then in (("My games", "You haven't"), ("language", "Deutsch"), ("Delete", "undone")):
        await tap(phone, label)
        await expect(phone("dialog")).to_contain_text(then)
        yield label, phone
        await tap(phone, "Back", "Profile")
    await tap(phone, "Back", "Invite friends")
    await expect(phone(".question")).to_contain_text("May I write")
    yield "a lobby for friends", phone
    await tap(phone, "Not now", "💌 Invite")
    [picker] = await phone.told("web_app_switch_inline_query")

    friend = await launched(phones, amy, picker["query"])  # as by a link, not an inline message
    await expect(friend(".gathering")).to_contain_text("2. Amy")
    await tap(phone, "Settings")
    await expect(phone.button("Pace")).to_be_visible()
    yield "settings", phone
    await tap(phone, "Pace", "5 min")
    await expect(phone.button("5 min ✓")).to_be_visible()
    yield "pace", phone
    await tap(phone, "↩️ Back", "Players")
    await expect(phone.button("❌ Amy")).to_be_visible()
    yield "players", phone
    await tap(phone, "↩️ Back", "Done", "Start")
    await expect(phone.button("Play a duel")).to_be_visible()
    yield "duel or computer", phone
    await tap(phone, "Play a duel")

    await expect(friend(".clock")).to_contain_text("4:5")
    await expect(phone(".seat")).to_have_count(2)
    await expect(phone("[data-card]").nth(3)).to_be_visible()
    first, second = (phone, friend) if await phone.cards.count() == 5 else (friend, phone)
    for mover in (first, second):
        await make_a_move(mover)
    await expect(friend(".news li")).to_have_count(2)
    yield "a duel", friend
    assert [call for call in tg.calls if call.chat_id in (zed.id, amy.id)] == []


async def tour_among_strangers(phones):
    play = phones.play
    zed, amy = (play.tg.add_person(name) for name in ("Zed", "Amy"))
    phone, other = await launched(phones, zed), await launched(phones, amy)
    await tap(phone, "Play with anyone")
    await expect(phone("dialog")).to_contain_text("1/4")
    await tap(other, "Play with anyone")
    await expect(phone("dialog")).to_contain_text("2/4")
    yield "the wait", phone

    await play.wait(15)
    await expect(phone(".seat")).to_have_count(4)
    await expect(phone("body")).not_to_contain_text("Amy")
    yield "a public table", phone
    while not await phone.result.count():
        for mover in (phone, other):
            if await mover.playable.count():
                await make_a_move(mover)
    await expect(phone.button("Play again")).to_be_visible()
    yield "its ending", phone
    await tap(phone, "table of the week")
    await expect(phone("dialog")).to_contain_text("Each Monday")
    yield "the week", phone

    phone = await launched(phones, zed)
    await tap(phone, "Profile", "What I keep")
    await expect(phone("dialog")).to_contain_text("30 days")
    yield "privacy", phone


@pytest.mark.parametrize("tour", [tour, tour_among_strangers])
async def test_every_screen_on_the_way_is_whole_and_axe_finds_nothing_serious(phones, tour):
    faults = []
    async for screen, phone in tour(phones):
        faults += [(screen, part) for part in await phone.page.evaluate(CUT_OFF)]
        for theme, colour in THEMES.items():
            await phone.hear("theme_changed", theme_params={"bg_color": colour})
            faults += [(screen, theme, fault) for fault in await phone.page.evaluate(SERIOUS)]
    assert faults == []


async def test_a_refused_reminder_is_set_once_the_bot_may_write(phones, tg):
    phone = await launched(phones, tg.add_person("Zed"), "daily")
    await tap(phone, "Remind me", "Let the bot write")
    assert await phone.told("web_app_request_write_access") == [{}]
    await phone.hear("write_access_requested", status="allowed")
    await expect(phone.button("Stop reminding me")).to_be_visible()


async def test_a_dead_invitation_leads_home_and_says_why(phones, tg):
    phone = await launched(phones, tg.add_person("Zed"), "join_AAAAAAAAAAAA0")
    await expect(phone(".refusal")).to_contain_text("no such game")
    await phone(".refusal").get_by_role("button", name="computers").click()
    await expect(phone(".gathering")).to_be_visible()


async def test_a_phone_that_cannot_run_the_page_follows_its_invitation_in_the_chat(phones, tg):
    start = "join_AAAAAAAAAAAA0"
    phone = await launched(phones, tg.add_person("Zed"), start, "CSS.supports = () => false")
    await tap(phone, "Back to the chat")
    told = await phone.told("web_app_open_tg_link")
    assert told == [{"path_full": f"/{tg.bot_username}?start={start}"}]


async def test_moves_are_heard_until_the_switch_is_off_which_is_remembered(phones, tg):
    phone = await launched(phones, tg.add_person("Zed"), script=HEARD)
    await tap(phone, "Play against computers", "Start")
    await expect(phone.playable.first).to_be_visible()
    before = await phone.page.evaluate("heard")
    await make_a_move(phone)
    assert await phone.page.evaluate("heard") > before

    await tap(phone, "Menu", "Sound: on")
    await phone.page.reload(wait_until="commit")
    await make_a_move(phone)
    await tap(phone, "Menu")
    await expect(phone.button("Sound: off")).to_be_visible()
    assert await phone.page.evaluate("heard") == 0
