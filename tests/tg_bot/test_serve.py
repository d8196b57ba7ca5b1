"""The playground as a process: what it opens, what it leaves alone, and what it leaves behind."""

import re
import signal

import psutil
import pytest
from playwright.async_api import Error, expect
from yarl import URL

from tests.support.browser import chromium
from tests.support.servers import BotProcess, free_port
from tests.support.terminal import page_of, warnings_of
from tests.support.visitor import visiting

pytestmark = pytest.mark.slow


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def as_in_a_terminal():
    """Tests that run under nohup would pass its deafness to SIGHUP on to the bot."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.usefixtures("as_in_a_terminal")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGHUP], ids=["Ctrl+C", "terminal closed"])
async def test_with_no_token_the_page_opens_and_leaves_nothing_behind(tmp_path, tg, how):
    (temporary := tmp_path / "temporary").mkdir()
    bot = BotProcess(tmp_path, port=0, tmpdir=temporary, lc_all="ru_RU.UTF-8")
    bot.arguments = ()  # as `make run` starts it
    async with bot:
        async with visiting(await page_of(bot)) as visitor:
            assert b'lang="ru"' in await visitor.fetch("")
            children = psutil.Process(bot.process.pid).children(recursive=True)
            assert await bot.stop(how) == 0
        assert children
        await tg.until(lambda: all(map(is_gone, children)), 30)
    assert "@BotFather" in bot.output
    assert warnings_of(bot) == []
    assert list(temporary.iterdir()) == []


async def test_under_nohup_it_outlives_its_terminal(tmp_path):
    bot = BotProcess(tmp_path, "playground", port=0)
    bot.program.insert(0, "nohup")
    async with bot, visiting(await page_of(bot)) as visitor:
        bot.process.send_signal(signal.SIGHUP)
        await visitor.start_a_game()
        await visitor.play_to_a_winner()
        assert bot.process.poll() is None


async def test_the_playground_never_touches_the_real_bot(tmp_path, tg, settings, redis_server):
    def connections():
        return redis_server.client.info()["total_connections_received"]

    real = settings | {
        "data_dir": tmp_path / "real",
        "webhook_url": f"{tg.url}/hook",
        "https_proxy": tg.url,
    }
    before = connections()
    async with (
        BotProcess(tmp_path, "playground", **real, port=0) as bot,
        visiting(await page_of(bot)) as visitor,
    ):
        await visitor.start_a_game()
        await visitor.play_to_a_winner()
    assert tg.calls == []
    assert connections() == before
    assert not real["data_dir"].exists()


async def test_no_proxy_stops_the_playground_however_wrong_it_is(tmp_path):
    closed = f"127.0.0.1:{free_port()}"
    wrong = {"https_proxy": "ftp://", "all_proxy": f"socks5://{closed}", "redis_url": closed}
    bot = BotProcess(tmp_path, port=0, **wrong)
    bot.arguments = ()  # as `make run` starts it
    async with bot, visiting(await page_of(bot)) as visitor:
        await visitor.start_a_game()
    assert warnings_of(bot) == []


async def test_the_mini_app_is_played_in_the_playground_which_asks_no_other_host(tmp_path):
    expect.set_options(timeout=30_000)
    bot = BotProcess(
        tmp_path, "playground", "--language", "en", port=0, mini_app_url="https://real.test/game"
    )
    async with bot, visiting(url := await page_of(bot)) as visitor, chromium() as browser:
        await visitor.start_a_game()
        assert f"{url}/app?game=" in str(visitor.chats)
        assert "real.test" not in str(visitor.chats)
        assert b"telegram.org" not in await visitor.fetch("app")

        page, asked = await browser.new_page(viewport={"width": 1366, "height": 768}), []
        page.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: asked.append(socket.url))
        await page.goto(str(URL(url).with_host("localhost")))  # not the name that the bot knows
        guide, on_turn = page.locator("#guide-text"), page.locator(".chat[data-next]")
        await expect(guide).to_contain_text("🎮")
        first = await on_turn.get_attribute("aria-label")
        await on_turn.get_by_role("button", name=re.compile("^🎮")).last.click()
        await expect(guide).to_contain_text("pick a card in the app")
        app = page.frame_locator("iframe")
        await app.locator("button[data-card]:enabled").first.click()
        await app.locator("button[data-target]").first.click()
        await expect(guide).to_contain_text("pick a card in the private chat")
        await expect(guide).not_to_contain_text(first)
        assert {URL(address).host for address in asked} - {None} == {"localhost"}

        # This name would lead to the playground too, if a test's browser looked any name up.
        with pytest.raises(Error, match="ERR_NAME_NOT_RESOLVED"):
            await page.goto(str(URL(url).with_host("playground.localhost")))
    assert warnings_of(bot) == []
