"""A button that has just appeared under a finger ignores that finger's second tap.

The page's clock stands still, so that every tap is a quick one however slow the machine is.
"""

import pytest
from playwright.async_api import expect

from tests.support.pages import Pages

STOPPED_CLOCK = "window.now = 0; performance.now = () => now"


async def open_and_stop_the_clock(phones, person, link=None):
    phone = await phones.new()
    await phone.page.add_init_script(STOPPED_CLOCK)
    await phones.open(person, phone, link)
    await let_a_moment_pass(phone)
    return phone


async def let_a_moment_pass(phone):
    await phone.page.evaluate("now += 600")
    await expect(phone("[data-held]")).to_have_count(0)


async def middle(button):
    box = await button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def tap(phone, button):
    """As a finger does, which does not wait for a button to be enabled."""
    await expect(button).to_be_visible()
    await phone.page.mouse.click(*await middle(button))


def actions(phone):
    return [message["deed"] for message in phone.sent if message["type"] == "deed"]


def moves(phone):
    return sum(message["type"] == "move" for message in phone.sent)


@pytest.mark.parametrize("by_a_friend", [False, True])
async def test_a_tap_meant_for_the_rematch_deals_no_game(phones, by_a_friend):
    play = phones.play
    group, people = await play.game(3)
    link = phones.link(people[0])
    await play.play_out(people)
    phone = await open_and_stop_the_clock(phones, people[0], link)

    if by_a_friend:
        await play.tap(people[1], group, "🔁")
    else:
        await tap(phone, phone("[data-action=rematch]"))
    await tap(phone, phone("[data-action=start]"))
    await expect(phone("[data-action=start]")).to_be_disabled()
    assert "start" not in actions(phone)

    await let_a_moment_pass(phone)
    await tap(phone, phone("[data-action=start]"))
    await expect(phone("[data-card]").first).to_be_visible()


@pytest.mark.parametrize("button", ["[data-target]", "[data-card]"])
async def test_a_zombie_alone_plays_one_turn_with_a_double_tap(phones, button):
    play = phones.play
    person = await play.alone()
    seat = (await play.stored(person.chat)).match.game.turn
    # With one place to go, a zombie's card is played by a tap on it too.
    tables = {seat: None, (seat + 1) % 3: "rat dog"}
    await play.arrange(person.chat, hands={seat: "rat"}, tables=tables, deck="bride chef dog miner")
    phone = await open_and_stop_the_clock(phones, person)

    await tap(phone, phone(button).first)
    await expect(phone(".counters")).to_contain_text("Round 2")
    await expect(phone(button).first).to_be_disabled()
    await tap(phone, phone(button).first)
    assert moves(phone) == 1

    await let_a_moment_pass(phone)
    await expect(phone(button).first).to_be_enabled()


async def test_a_quick_player_waits_for_neither_card_nor_target(phones):
    person = await phones.play.alone()
    phone = await open_and_stop_the_clock(phones, person)

    for turn in (1, 2, 3):
        await expect(phone(".counters")).to_contain_text(f"Round {turn}")
        await tap(phone, phone("[data-card]:enabled").first)
        await expect(phone("[data-target]:disabled")).to_have_count(0)
        await tap(phone, phone("[data-target]").first)

    await expect(phone(".counters")).to_contain_text("Round 4")


async def test_a_double_tap_neither_confirms_a_warning_nor_closes_a_sheet(phones):
    _, people = await phones.play.game(3)
    phone = await open_and_stop_the_clock(phones, people[0])

    await phone.page.mouse.dblclick(*await middle(phone.button("Menu")))
    await expect(phone.button("ratings")).to_be_visible()
    await let_a_moment_pass(phone)
    await tap(phone, phone("[data-action=end]"))
    await expect(phone.button("No")).to_be_visible()
    await tap(phone, phone("[data-action=end]"))

    await expect(phone.button("No")).to_be_visible()
    assert actions(phone) == []


async def test_a_turn_that_closes_the_menu_takes_no_tap_that_was_meant_for_it(phones):
    play = phones.play
    group, people = await play.game(3)
    await play.arrange(group, tables={1: None}, deck="dog")
    phone = await open_and_stop_the_clock(phones, people[1])
    await tap(phone, phone.button("Menu"))
    await expect(phone.button("ratings")).to_be_visible()
    await let_a_moment_pass(phone)
    point = await middle(phone.button("How to play"))

    async with Pages(play.tg, phones.url) as pages:
        await (await pages.open(people[0])).move()
    await expect(phone("[data-target]")).to_have_count(2)
    await phone.page.mouse.click(*point)

    await expect(phone("[data-target]:disabled").first).to_be_visible()
    assert moves(phone) == 0


async def test_a_held_enter_key_is_one_press(phones):
    group, people = await phones.play.game(3)
    await phones.play.arrange(group, hands={0: "apple bat bone dog rat"})
    phone = await phones.open(people[0])
    await phone.card("dog").focus()

    for _ in range(3):
        await phone.page.keyboard.down("Enter")

    await expect(phone("[data-target]").first).to_be_focused()
    assert moves(phone) == 0
