"""`doctor` on the Mini App's address, behind proxies that are set up in the usual wrong ways."""

import ssl
from contextlib import AsyncExitStack

import aiohttp
import pytest
from aiohttp import web

from tests.support.certificates import make_certificate
from tests.support.servers import free_port
from tg_bot.operations.doctor import examine
from tg_bot.settings import Settings

pytestmark = pytest.mark.slow

SUBJECTS = ("Mini App", "BotFather", "Metrics", "HTTPS")


@pytest.fixture
def outside(settings):
    """The public port."""
    port = free_port()
    settings |= {"port": free_port(), "mini_app_url": f"https://127.0.0.1:{port}/app"}
    return port


@pytest.fixture
def report(settings):
    async def report():
        findings = [found async for found in examine(Settings(**settings))]
        return {f.subject: f"{f.state} {f.text}" for f in findings if f.subject in SUBJECTS}

    return report


@pytest.fixture
async def proxy(settings, outside, tmp_path, monkeypatch):
    """Starts one that forwards the paths which `passes`, and no WebSocket."""
    certificate, key = make_certificate(tmp_path)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setenv("SSL_CERT_FILE", certificate)

    async def start(passes, otherwise=404):
        async def forward(request):
            if not passes(request.path):
                return web.Response(status=otherwise, text="Welcome to nginx!")
            inside = f"http://127.0.0.1:{settings['port']}{request.path}"
            async with aiohttp.request("GET", inside) as answer:
                return web.Response(status=answer.status, body=await answer.read())

        runner = web.ServerRunner(web.Server(forward))
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", outside, ssl_context=tls).start()

    async with AsyncExitStack() as stack:
        yield start


async def test_without_the_setting_it_says_nothing(report):
    assert await report() == {}


async def test_an_address_on_loopback_works_but_not_for_telegram(report, settings, start_bot):
    port = free_port()
    settings |= {"port": port, "mini_app_url": f"http://127.0.0.1:{port}"}
    assert (await report())["Mini App"].startswith("warning The bot is not running")
    await start_bot()
    lines = await report()
    assert lines["Mini App"].startswith("ok")
    assert lines["HTTPS"].startswith("warning") and "Metrics" not in lines


async def test_it_says_what_to_set_in_botfather(report, settings, outside, tg):
    url = settings["mini_app_url"]
    line = (await report())["BotFather"]
    assert line.startswith("warning") and url in line and "restart the bot" in line
    tg.main_web_app = url
    assert (await report())["BotFather"].startswith("ok")


@pytest.mark.parametrize(
    ("passes", "otherwise", "words"),
    [
        (lambda path: False, 502, "HOST=0.0.0.0"),
        (lambda path: False, 404, "Forward its path"),
        (lambda path: False, 302, "redirects"),
        (lambda path: False, 401, "login"),
        (lambda path: False, 200, "not the bot's"),
        (lambda path: path == "/app", 404, "its files answer 404"),
        (lambda path: path.startswith("/app"), 404, "pass WebSockets"),
    ],
)
async def test_a_proxy_that_passes_too_little(report, proxy, play, passes, otherwise, words):
    await proxy(passes, otherwise)
    lines = await report()
    assert lines["Mini App"].startswith("FAILED") and words in lines["Mini App"]
    assert "Metrics" not in lines


async def test_a_proxy_that_passes_too_much(report, proxy, play):
    await proxy(lambda path: True)
    assert (await report())["Metrics"].startswith("warning Anyone can read")


async def test_a_running_bot_with_no_proxy(report, outside, play, settings):
    line = (await report())["Mini App"]
    assert "does not answer from here" in line and "DNS" not in line
    assert f"listens on 127.0.0.1:{settings['port']}" in line and "HOST=0.0.0.0" in line
    settings["mini_app_url"] = f"https://127.0.0.1:{settings['port']}/app"
    assert "does not speak HTTPS" in (await report())["Mini App"]


async def test_a_bad_certificate_fails_even_while_the_bot_is_stopped(report, proxy, monkeypatch):
    await proxy(lambda path: False, 502)
    assert (await report())["Mini App"].startswith("warning The bot is not running")
    monkeypatch.delenv("SSL_CERT_FILE")
    assert (await report())["Mini App"].startswith("FAILED The certificate")


async def test_an_address_that_would_stop_the_start_fails(report, settings):
    del settings["bot_api_url"]  # Telegram's own, which it does not call without a token
    settings |= {"bot_token": None, "mini_app_url": f"http://127.0.0.1:{free_port()}/app"}
    assert (await report())["Mini App"].startswith("FAILED Telegram opens only an https")
