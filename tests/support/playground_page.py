"""The playground's page in Chromium, in front of a bot in the test's own process."""

import re

import pytest
from playwright.async_api import expect

from tests.support.driver import CHOICES, buttons, having

COMPUTER_THINKS = 20  # longer than a test waits, so computers move only when the clock is moved


class PlaygroundPage:
    """Every action returns once the bot has nothing left to do."""

    def __init__(self, page, play):
        self.page, self.play = page, play
        self.guide = page.locator("#guide-text")

    def chat(self, title):
        return self.page.get_by_role("region", name=title, exact=True)

    def buttons(self, title, sign):
        pattern = "^" + sign.replace("/", r"\/")  # Playwright puts it between slashes
        return self.chat(title).get_by_role("button", name=re.compile(pattern))

    async def click(self, target):
        async with self.page.expect_response(re.compile("/(tap|say|follow|query|pick)$")):
            await target.click()
        await self.play.settle()

    async def tap(self, title, sign):
        # The page lags the bot, and an older message may have a button with the same sign.
        chat = next(one for one in self.play.tg.chats.values() if one.title == title)
        if sent := sum(len(buttons(message, sign)) for message in chat.messages):
            await expect(self.buttons(title, sign)).to_have_count(sent)
        await self.click(self.buttons(title, sign).last)

    async def act_as(self, name, title="Family"):
        await self.chat(title).get_by_role("radio", name=name).check()

    async def share(self, title, sign):
        """Tap what asks the bot for inline results, and send the first."""
        await self.tap(title, sign)
        await self.click(self.chat("No bot").get_by_role("menuitem").first)

    async def say(self, title, text):
        await self.chat(title).get_by_role("textbox").fill(text)
        async with self.page.expect_response(re.compile("/say$")):
            await self.page.keyboard.press("Enter")
        await self.play.settle()

    async def is_told(self, words, title=None, sign=None):
        """The guide says this, and a button with this sign glows in that chat."""
        await expect(self.guide).to_contain_text(re.compile(words))
        glowing = self.page.locator(".chat[data-next]")
        if title:
            await expect(glowing).to_have_attribute("aria-label", title)
        else:
            await expect(glowing).to_have_count(0)
        if sign:
            target = glowing.locator("button[data-next]").first
            await expect(target).to_have_text(re.compile(f"^{sign}"))

    async def wait_for_a_button(self, name, *signs):
        person = next(one for one in self.play.tg.people.values() if one.first_name == name)
        for _ in range(50):
            if having(person.chat, *signs):
                return
            await self.play.wait(COMPUTER_THINKS)
        pytest.fail(f"{name} never gets {signs}")

    async def start_against_computers(self):
        await self.tap("Mum", "Start")
        await self.tap("Mum", "🤖 Play")
        await self.tap("Mum", "▶")
        await self.wait_for_a_button("Mum", *CHOICES)
