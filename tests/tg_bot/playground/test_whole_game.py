"""A whole game on the playground's page: the real bot, a real Redis and real Chromium."""

import asyncio
import os
import random
import re
import socket
import sys

import pytest
from playwright.async_api import expect

from tests.support.browser import chromium, find_chromium

FAMILY = ("Mum", "Dad", "Kid")
PLAYS = re.compile("^(🎒|🧟|🎯)")
PATIENCE = 30


@pytest.fixture
async def playground(tmp_path, pytestconfig):
    """The address of a playground that was started as a visitor starts it."""
    find_chromium()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(pytestconfig.rootpath),
        "HOME": str(tmp_path),
        "DATA_DIR": str(tmp_path / "data"),
        "LANG": "en_US.UTF-8",
        "PORT": str(port),
        "COMPUTER_DELAY_SECONDS": "0",
    }
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tg_bot", "playground", env=settings, cwd=tmp_path
    )
    try:
        async with asyncio.timeout(PATIENCE):
            while not await is_listening(port):
                assert process.returncode is None, "the playground did not start"
                await asyncio.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


async def is_listening(port):
    try:
        _, writer = await asyncio.open_connection("127.0.0.1", port)
    except OSError:
        return False
    writer.close()
    return True


def buttons(place, emoji):
    return place.get_by_role("button", name=re.compile(f"^{emoji}"))


async def gather_in_the_lobby(page, group):
    await buttons(group, "🎲").click()
    for seat, name in enumerate(FAMILY, 1):
        await page.get_by_role("region", name="Family").get_by_role("radio", name=name).check()
        await buttons(group, "✋").click()
        await expect(group).to_contain_text(re.compile(rf"{seat}\. \W*{name}"))


async def play_to_the_end(page, group):
    dice = random.Random(1)
    choices = page.get_by_role("button", name=PLAYS)
    rematch = buttons(group, "🔁")
    while True:
        await expect(choices.or_(rematch).first).to_be_visible()
        if await rematch.count():
            return
        if on_screen := await choices.element_handles():
            choice = dice.choice(on_screen)
            await choice.click()
            await choice.wait_for_element_state("hidden")


async def test_a_family_plays_from_the_greeting_to_a_rematch(playground):
    expect.set_options(timeout=PATIENCE * 1000)
    async with chromium() as browser:
        page = await browser.new_page(viewport={"width": 1366, "height": 768})
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto(playground)
        group = page.get_by_role("region", name="Family")
        guide = page.get_by_role("status", name="Next step")

        await gather_in_the_lobby(page, group)
        await expect(guide).to_contain_text("▶")
        await buttons(group, "▶").click()
        await expect(guide).to_contain_text("pick a card")
        await play_to_the_end(page, group)

        await expect(group).to_contain_text("🏆")
        await expect(guide).to_contain_text("🔁")
        await buttons(group, "🔁").last.click()
        await expect(buttons(group, "▶").last).to_be_visible()
        assert errors == []


async def test_fifteen_go_from_one_lobby_through_three_games_and_a_final_to_a_champion(playground):
    expect.set_options(timeout=3 * PATIENCE * 1000)
    async with chromium() as browser:
        page = await browser.new_page(viewport={"width": 1366, "height": 768})
        await page.goto(playground)
        group = page.get_by_role("region", name="Family")
        await page.get_by_role("button", name="Add a crowd").click()
        await page.get_by_label("People to add").fill("14")
        await page.get_by_role("button", name="Add", exact=True).click()
        await buttons(group, "🎲").click()
        await buttons(group, "✋").click()
        await expect(buttons(group, "👥")).to_contain_text("5 + 5 + 5")
        await expect(page.get_by_role("status", name="Next step")).to_contain_text("🏆")
        await buttons(group, "⋯").click()
        await buttons(group, "🏆").click()

        choices, champion = (
            page.get_by_role("button", name=PLAYS),
            group.get_by_text("wins the cup"),
        )
        while not await champion.count():
            await expect(choices.or_(champion).first).to_be_visible(timeout=300_000)
            if on_screen := await choices.element_handles():
                await on_screen[0].click()
                await on_screen[0].wait_for_element_state("hidden")
        for name in ("Hospital", "School", "Factory", "Final"):
            await expect(group).to_contain_text(name)
