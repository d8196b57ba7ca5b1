"""A friend follows a link to a game of today's deal, in real Chromium."""

from playwright.async_api import expect

from tests.support.challenges import KNOWN_DEAL, challenge_lobby, make_par
from tests.support.phones import phones_and_bot
from tg_bot.store.codes import game_code


async def test_it_leads_to_their_own_try_and_afterwards_to_the_replay(day, limits, start_bot):
    limits["steps_a_part"] = 3
    async with phones_and_bot(start_bot) as phones:
        play, before, after = phones.play, await phones.new(), await phones.new()
        ann, bob = await play.people(2)
        await make_par(play, ann)
        code = game_code((await challenge_lobby(play, ann)).id, 1)
        play.tg.main_web_app = phones.url
        link = play.tg.launch_url(bob, f"https://t.me/{play.tg.bot_username}?startapp={code}r")

        await before.page.goto(link, wait_until="commit")
        await expect(before(".splash")).to_contain_text("finish your own try first")
        await before.button("Today's deal").click()
        await expect(before.button("▶️ Play")).to_be_visible()
        await before.page.goto("about:blank")

        await make_par(play, bob)
        await after.page.goto(link, wait_until="commit")
        await after.button("Next move").click()
        moves = KNOWN_DEAL.at_par.turns_taken
        await expect(after(".stepper")).to_contain_text(f"Move 1 of {moves}")
