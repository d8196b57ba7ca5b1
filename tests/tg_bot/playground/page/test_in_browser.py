"""The page in real Chromium. Each test speaks for the bot, through python-telegram-bot."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import expect
from telegram import (
    BotCommandScopeAllGroupChats,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputMediaPhoto,
)
from yarl import URL

from tests.support.browser import chromium
from tg_bot.playground import StandIn
from tg_bot.playground.page.server import serve_page

# One browser serves the whole file, so everything here shares its event loop.
pytestmark = pytest.mark.asyncio(loop_scope="module")
fixture = pytest_asyncio.fixture(loop_scope="module")

DESKTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 700}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def page():
    expect.set_options(timeout=20_000)
    async with chromium() as browser:
        yield await browser.new_page()


@fixture
async def tg():
    async with StandIn() as tg:
        yield tg


@fixture
async def bot(tg, connect):
    async with connect(tg) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="module", autouse=True)
async def server(tg, page):
    """Opens the page, and fails the test if its script does."""
    errors = []

    def note(error):
        errors.append(error)

    page.on("pageerror", note)
    async with AsyncExitStack() as server:
        await page.set_viewport_size(DESKTOP)
        await page.goto(await server.enter_async_context(serve_page(tg, "127.0.0.1", 0)))
        await expect(chat(page, "Family")).to_be_visible()
        tg.updates.clear()
        yield server
        await page.goto("about:blank")
    page.remove_listener("pageerror", note)
    assert errors == []


@pytest.fixture
def family(tg, server):
    return next(chat for chat in tg.chats.values() if chat.kind == "group")


@pytest.fixture
def dad(tg, server):
    return next(person for person in tg.people.values() if person.first_name == "Dad")


def chat(page, title):
    return page.get_by_role("region", name=title, exact=True)


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def keyboard(*labels, **fields):
    return InlineKeyboardMarkup.from_column(
        [InlineKeyboardButton(label, **fields or {"callback_data": label}) for label in labels]
    )


async def hear(bot):
    (update,) = await bot.get_updates(timeout=20, limit=1)
    await bot.get_updates(offset=update.update_id + 1)
    return update


async def test_an_unopened_chat_shows_the_description_and_start(page, bot):
    await bot.set_my_description("Run for your lives!")
    kid = chat(page, "Kid")
    await expect(kid.get_by_text("Run for your lives!")).to_be_visible()
    await button(kid, "Start").press("Enter")
    assert (await hear(bot)).message.text == "/start"
    await expect(kid.get_by_role("textbox")).to_be_visible()
    await expect(kid.get_by_role("log")).to_be_focused()


async def test_a_tap_comes_from_whoever_is_chosen_and_shows_its_answer(page, bot, family):
    await bot.send_message(family.id, "Board", reply_markup=keyboard("👀 My hand"))
    await chat(page, "Family").get_by_role("radio", name="Dad").check()
    await button(page, "👀 My hand").click()
    query = (await hear(bot)).callback_query
    assert (query.from_user.first_name, query.data) == ("Dad", "👀 My hand")
    await query.answer("Not yet")
    await expect(chat(page, "Family").get_by_role("status")).to_have_text("Not yet")

    await button(page, "👀 My hand").press("Enter")
    await (await hear(bot)).callback_query.answer("<b>Bone", show_alert=True)
    await expect(page.get_by_role("alertdialog", name="Dad")).to_contain_text("<b>Bone")
    await page.keyboard.press("Enter")
    await expect(button(page, "👀 My hand")).to_be_focused()


async def test_on_a_phone_a_deep_link_opens_the_private_chat_and_presses_start(page, bot, family):
    await page.set_viewport_size(PHONE)
    await bot.send_message(family.id, "Lobby", reply_markup=keyboard("✋ Join"))
    await expect(chat(page, "Mum")).to_be_hidden()
    await button(page, "✋ Join").click()
    await (await hear(bot)).callback_query.answer(url=f"{bot.link}?start=seat")
    start = (await hear(bot)).message
    assert (start.chat.first_name, start.text) == ("Mum", "/start seat")
    await expect(chat(page, "Mum")).to_be_visible()
    await expect(chat(page, "Family")).to_be_hidden()
    await page.get_by_role("tab", name="Mum").press("ArrowLeft")
    await expect(chat(page, "Family")).to_be_visible()


async def test_a_startgroup_link_leads_to_the_group(page, tg, bot, dad):
    tg.say(dad, dad.chat, "/start")
    await hear(bot)
    link = keyboard("Add to a group", url=f"{bot.link}?startgroup=play")
    await bot.send_message(dad.id, "Hello", reply_markup=link)
    await page.get_by_role("button", name="Add to a group").click()
    assert (await hear(bot)).message.text == f"/start@{bot.username} play"
    await expect(chat(page, "Family").get_by_role("radio", name="Dad")).to_be_checked()


async def test_an_invitation_shared_in_the_group_works_for_someone_else(page, tg, bot, dad):
    tg.say(dad, dad.chat, "/start")
    await hear(bot)
    share = URL("https://t.me/share/url").with_query(url=f"{bot.link}?start=invite")
    await bot.send_message(dad.id, "Lobby", reply_markup=keyboard("Invite", url=str(share)))
    await page.get_by_role("button", name="Invite").click()
    await expect(chat(page, "Family").get_by_role("radio", name="Dad")).to_be_checked()
    await chat(page, "Family").get_by_role("radio", name="Kid").check()
    await chat(page, "Family").get_by_role("link").click()
    start = (await hear(bot)).message
    assert (start.chat.first_name, start.text) == ("Kid", "/start invite")


async def test_commands_are_typed_or_picked_from_the_menu_by_keyboard(page, bot):
    commands = [("newgame", "Open a lobby"), ("rules", "How to play")]
    await bot.set_my_commands(commands, BotCommandScopeAllGroupChats())
    group = chat(page, "Family")
    await group.get_by_role("textbox").fill("/help")
    await page.keyboard.press("Enter")
    assert (await hear(bot)).message.text == "/help"
    await expect(group.get_by_role("article")).to_contain_text("/help")
    await button(group, "Commands").press("Enter")
    await expect(group.get_by_role("menuitem")).to_have_count(2)
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    assert (await hear(bot)).message.text == f"/rules@{bot.username}"
    await expect(button(group, "Commands")).to_be_focused()


async def test_focus_survives_edits_and_never_lands_on_another_card(page, bot, family):
    sent = await bot.send_message(family.id, "Turn", reply_markup=keyboard("Bone", "Rat"))
    await button(page, "Rat").focus()
    await sent.edit_text("Turn", reply_markup=keyboard("Cheese", "Bone", "Rat"))
    await expect(button(page, "Cheese")).to_be_visible()
    await expect(button(page, "Rat")).to_be_focused()
    await sent.edit_text("Turn", reply_markup=keyboard("Cheese", "Bone", "Dog"))
    await expect(page.get_by_role("article")).to_be_focused()
    await sent.delete()
    await expect(chat(page, "Family").get_by_role("log")).to_be_focused()


async def test_only_a_message_that_makes_a_sound_is_unread(page, tg, bot, dad):
    tg.say(dad, dad.chat, "/start")
    sent = await bot.send_message(dad.id, "Your turn")
    await bot.send_message(dad.id, "Quietly", disable_notification=True)
    await sent.edit_text("Edited")
    await expect(page.get_by_text("Edited")).to_be_visible()
    tab = page.get_by_role("tab", name="Dad")
    await expect(tab).to_have_attribute("aria-description", "1 unread")
    await tab.click()
    await page.reload()
    await expect(tab).to_have_attribute("aria-description", "")


async def test_the_board_is_enlarged_and_follows_its_edits(page, bot, family, picture):
    sent = await bot.send_photo(family.id, picture, "Mum to play")
    await button(page, "Enlarge the picture").click()
    large = page.get_by_role("dialog", name="Picture").locator("img")
    await expect(large).to_have_js_property("naturalWidth", 400)
    edited = await sent.edit_media(InputMediaPhoto(picture, "Dad to play"))
    await expect(large).to_have_attribute("src", re.compile(edited.photo[-1].file_id))
    await page.keyboard.press("Escape")
    await expect(button(page, "Enlarge the picture")).to_be_focused()


async def test_a_document_is_downloaded_under_its_name(page, bot, family):
    await bot.send_document(family.id, b"1. Bone", filename="game log.txt")
    async with page.expect_download() as started:
        await page.get_by_role("link", name="game log.txt").click()
    download = await started.value
    assert download.suggested_filename == "game log.txt"
    assert await asyncio.to_thread((await download.path()).read_bytes) == b"1. Bone"


async def test_awkward_names_show_as_text_and_break_no_layout(page, bot, family):
    name = "<b>\u202e" + "W" * 60
    await button(page, "Add a person").click()
    await page.get_by_label("First name").fill(name)
    await page.get_by_label("Last name").fill("W" * 64)
    await page.get_by_label("Telegram language").select_option("ru")
    await button(page, "Add").click()
    newcomer = (await hear(bot)).message.new_chat_members[0]
    assert (newcomer.first_name, newcomer.language_code) == (name, "ru")
    await expect(chat(page, "Family").get_by_role("radio", name="<b>")).to_be_checked()

    family.title = "<i>" + "Ш" * 125
    html = f"<b>&lt;img src=x&gt;</b> {'W' * 128}"
    await bot.send_message(family.id, html, "HTML", reply_markup=keyboard("W" * 64))
    await expect(page.get_by_role("article").locator("strong")).to_have_text("<img src=x>")
    await expect(page.get_by_role("heading", name=family.title)).to_be_visible()
    for size in (DESKTOP, PHONE):
        await page.set_viewport_size(size)
        overflowing = await page.locator("body, main, .chat, .scroller, .bubble").evaluate_all(
            "nodes => nodes.filter(n => n.scrollWidth > n.clientWidth).map(n => n.className)"
        )
        assert overflowing == []


async def test_the_guide_leads_from_the_lobby_to_a_turn(page, tg, bot, family, dad):
    async def guide_points_at(words, target):
        await expect(page.get_by_role("status", name="Next step")).to_contain_text(words)
        await button(page, "Show me").press("Enter")
        await expect(target).to_be_focused()

    await page.set_viewport_size(PHONE)
    buttons = keyboard("✋ Join", "🔔 Call me")
    lobby = await bot.send_message(family.id, "Nobody yet", reply_markup=buttons)
    await guide_points_at("✋ Join", button(page, "✋ Join"))
    await bot.send_message(family.id, "Settings", reply_markup=keyboard("⏳ Pace"))
    await lobby.edit_text("1. Mum 👑", reply_markup=buttons)
    await guide_points_at("Dad", chat(page, "Family").get_by_role("radio", name="Dad"))
    buttons = keyboard("✋ Join", "▶️ Start", "🔔 Call me")
    await lobby.edit_text("1. Mum 👑\n2. Dad\n3. Kid", reply_markup=buttons)
    await guide_points_at("▶️ Start", button(page, "▶️ Start"))
    tg.say(dad, dad.chat, "/start")
    await bot.send_message(dad.id, "Your turn", reply_markup=keyboard("🎒🦴 Bone"))
    await guide_points_at("pick a card", button(page, "🎒🦴 Bone"))


async def test_the_page_finds_a_restarted_playground_and_takes_its_language(page, server):
    await server.aclose()
    await expect(page.get_by_role("status", name="Next step")).to_contain_text("Reconnecting")
    await chat(page, "Family").get_by_role("textbox").fill("Anyone?")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("The playground does not answer")).to_be_visible()
    await expect(chat(page, "Family").get_by_role("textbox")).to_have_value("Anyone?")
    async with StandIn() as tg, serve_page(tg, "127.0.0.1", URL(page.url).port, "ru"):
        await expect(button(chat(page, "Мама"), "Запустить")).to_be_visible()


async def test_a_relative_time_counts_down_by_itself(page, tg, bot, family):
    html = f'ends <tg-time unix="{int(tg.clock.now()) + 100}" format="r">later</tg-time>'
    await bot.send_message(family.id, html, "HTML")
    timer = page.get_by_role("timer")
    await expect(timer).to_have_text(re.compile(r"^in \d+ seconds$"))
    await expect(timer).not_to_have_text(await timer.text_content())


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
async def test_a_crowd_takes_no_room_until_one_of_its_chats_is_looked_into(page, size):
    async def look_into(name):
        await button(page, "Crowd of 50").click()
        await button(page.get_by_role("dialog"), name).click()

    await page.set_viewport_size(size)
    await button(page, "Add a crowd").click()
    await button(page, "Add").click()
    await expect(chat(page, "Family")).to_contain_text("15 people")
    await button(page, "Crowd of 12").click()
    await page.get_by_label("People to add").fill("38")
    await button(page, "Add").click()
    await expect(chat(page, "Family")).to_contain_text("53 people")
    await expect(page.get_by_role("tab")).to_have_count(5)

    for name in ("Zack", "Alice", "Zack"):
        await look_into(name)
        await expect(chat(page, name)).to_be_in_viewport()
        await expect(page.get_by_role("tab")).to_have_count(6)
    await look_into("Zack")
    await expect(page.get_by_role("tab")).to_have_count(5)
    await expect(chat(page, "Family").get_by_role("radio")).to_have_count(3)
