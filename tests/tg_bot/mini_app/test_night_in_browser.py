"""A crowded evening on the smallest phone."""

import pytest
from playwright.async_api import expect

from tests.support.browser import node_file
from tests.support.nights import crowd, play_game, players, side_games
from tests.support.page_checks import OUT_OF_SIGHT, SERIOUS, THEMES
from tests.support.pages import Pages, play_out
from tests.support.phones import phones_and_bot
from tg_bot.playground.web_apps import LIGHT_THEME, launch_url


async def open_with_no_link(phones, phone, person):
    link = launch_url(phones.url, phones.play.tg.init_data(person), None, LIGHT_THEME)
    await phone.open(link)
    await phone("button.game").first.click()  # at home


async def longest_line(phones, phone):
    """Leads the page of the last in line through its states, and names each."""
    play = phones.play
    group, people = await crowd(play, 49)
    await play.say(people[0], group, "/settings")
    await play.tap(people[0], group, "⏱")
    await open_with_no_link(phones, phone, people[-1])
    await expect(phone(".queue li")).to_have_count(42)
    await expect(phone(".queue [aria-current]")).to_have_text("Guest49")
    await expect(phone(".countdown")).to_contain_text("Starts by itself in 1:")
    yield "line"
    await play.tap(people[0], group, "▶️")
    await expect(phone(".advice")).to_have_text("🧍 You are in line.")
    await expect(phone("[data-card]")).to_have_count(0)
    yield "in line during a game"
    await phone.button("Menu").click()
    await expect(phone("dialog .queue li")).to_have_count(42)
    yield "line in the menu"
    await phone.page.keyboard.press("Escape")
    await phone("[data-action=split]").click()
    await expect(phone("[data-card]").first).to_be_visible()
    await expect(phone("h1")).not_to_contain_text("Mall")
    yield "dealt"


async def cup(phones, phone):
    """The same for the winner of the first heat."""
    play = phones.play
    group, people = await crowd(play, 8)
    await play.tap(people[0], group, "🏆")
    hospital, school = await side_games(play, group)
    await play_game(play, players(play, hospital))
    me = play.tg.people[(await play.stored(group)).cup.finalists[0].id]
    await open_with_no_link(phones, phone, me)
    await expect(phone(".advice")).to_contain_text("You have a place in the final.")
    yield "waiting for the final"
    await phone.button("School").click()
    await expect(phone("h1")).to_contain_text("School")
    await play_game(play, players(play, school))
    await expect(phone("h1")).to_have_text("🏆 Final · Family")
    await expect(phone("[data-card]").first).to_be_visible()
    yield "final"
    (final,) = await side_games(play, group)
    async with Pages(play.tg, phones.url) as sockets:
        opened = [await sockets.open(person) for person in players(play, final)]
        await play_out(opened)
        await expect(phone("[data-result]")).to_contain_text("wins the cup!")
        yield "champion"
        await opened[final.match.seat_of(me.id) - 1].do("rematch")
    await expect(phone("[data-action=ready]")).to_be_visible()
    await expect(phone("[data-result]")).to_contain_text("wins the cup!")
    yield "rematch"
    await phone.button("Watch the replay").click()
    await phone.button("Next move").click()
    await expect(phone(".seat")).to_have_count(4)
    await phone.page.keyboard.press("Escape")
    await phone("[data-action=ready]").click()
    await expect(phone("[data-action=ready]")).to_be_hidden()
    assert not (await play.stored(group)).is_unready(me.id)


@pytest.mark.parametrize("tour", [longest_line, cup])
async def test_all_is_in_sight_and_axe_finds_nothing_serious(start_bot, tour):
    axe, faults = node_file("axe-core/axe.min.js"), []
    async with phones_and_bot(start_bot) as phones:
        phone = await phones.new()
        await phone.page.add_init_script(path=axe)
        async for state in tour(phones, phone):
            faults += [(state, part) for part in await phone.page.evaluate(OUT_OF_SIGHT)]
            for theme, colour in THEMES.items():
                await phone.hear("theme_changed", theme_params={"bg_color": colour})
                faults += [(state, theme, fault) for fault in await phone.page.evaluate(SERIOUS)]

    assert faults == []
