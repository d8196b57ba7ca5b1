"""Our Caddyfile in a real Caddy, started by the command that compose has for it."""

import asyncio
import os
import re
import shutil
import ssl
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import aiohttp
import pytest
from yarl import URL

from tests.support.driver import saying
from tests.support.pages import Page
from tests.support.servers import ROOT, free_port, http
from tg_bot.bot_api.intake.webhook import SECRET_HEADER
from tg_bot.operations import app_checks
from tg_bot.operations.diagnosis import State
from tg_bot.playground import wire
from tg_bot.settings import Settings

SECRET = "hunter2"
# It asks no authority for a certificate, changes nothing on the machine, and stays on loopback.
ON_ITS_OWN = """
admin off
local_certs
skip_install_trust
ocsp_stapling off
auto_https disable_redirects
default_bind 127.0.0.1
"""
SERVICE = re.search(
    r"^  caddy:\n((?:    .*\n)+)", (ROOT / "docker-compose.yml").read_text("utf-8"), re.MULTILINE
)[1]
COMMAND = re.search(r"- \|\n((?:        .*\n)+)", SERVICE)[1].replace("$$", "$")


def caddy_environment(folder, urls, **more):
    own = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    return own | {"PATH": os.environ["PATH"], "CADDY_OPTIONS": ON_ITS_OWN, "URLS": urls} | more


@pytest.fixture
def addresses(settings):
    """The app and the webhook have a host each, and the app's is typed carelessly."""
    outside = free_port()
    settings |= {
        "port": free_port(),
        "mini_app_url": f"https://LocalHost:{outside}/games/zombie/",
        "webhook_url": f"https://127.0.0.1:{outside}/telegram",
        "webhook_secret": SECRET,
    }
    return settings


@pytest.fixture
def url(addresses):
    return addresses["mini_app_url"].lower().rstrip("/")


@pytest.fixture
async def caddy(addresses, tmp_path):
    """Starts it, and returns a client that trusts it."""
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this test needs caddy")
    async with AsyncExitStack() as stack:

        async def start():
            return await stack.enter_async_context(running_caddy(tmp_path, addresses))

        yield start


def root_certificate(folder):
    return folder / "caddy/pki/authorities/local/root.crt"


@asynccontextmanager
async def running_caddy(folder, settings):
    urls = settings["mini_app_url"], settings["webhook_url"]
    environment = caddy_environment(folder, " ".join(urls), PORT=str(settings["port"]))
    with (folder / "caddy.log").open("wb") as log:
        process = await asyncio.create_subprocess_exec(
            "sh", "-c", COMMAND, cwd=ROOT, env=environment, stdout=log, stderr=log
        )
    try:
        async with asyncio.timeout(60):
            while not (trust := await trust_in(root_certificate(folder), urls)):
                assert process.returncode is None, (folder / "caddy.log").read_text()
                await asyncio.sleep(0.05)
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trust)) as client:
            yield client
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def trust_in(root, urls):
    """None until every host has its certificate."""
    with suppress(OSError):
        trust = ssl.create_default_context(cafile=root)
        for url in map(URL, urls):
            _, writer = await asyncio.open_connection(url.host, url.port, ssl=trust)
            writer.transport.abort()
        return trust
    return None


async def test_the_page_and_a_signed_in_socket_pass(caddy, url, start_bot, tg):
    await start_bot()
    client = await caddy()
    async with client.get(url) as page:
        assert page.status == 200
        assert "frame-ancestors https://web.telegram.org" in page.headers["Content-Security-Policy"]
        assert "Alt-Svc" not in page.headers  # it would lead an iPhone's socket to HTTP/3
    async with client.ws_connect(f"{url}/socket", compress=15) as socket:
        page = Page(socket)
        await page.hello(tg.init_data(tg.add_person("Ann")))
        assert await page.until(lambda: page.state)
        await page.close()


async def test_the_webhook_passes_and_its_secret_is_not_logged(
    caddy, addresses, start_bot, tg, tmp_path
):
    play, client, person = await start_bot(), await caddy(), tg.add_person("Ann")
    # The stand-in does not trust this Caddy, so the test delivers the update in its place.
    tg.updates.hold()
    message = wire.message(tg.say(person, person.chat, "/help"), tg.people)
    tg.updates.clear()

    async def deliver():
        request = {"json": {"update_id": 1, "message": message}, "headers": {SECRET_HEADER: SECRET}}
        async with client.post(addresses["webhook_url"], **request) as answer:
            return answer.status

    assert await deliver() == 200
    await play.settle()
    assert saying(person.chat, "/rules")

    await start_bot.stop()
    assert await deliver() == 502
    log = (tmp_path / "caddy.log").read_text()
    assert '"status":502' in log and SECRET not in log


@pytest.mark.parametrize("path", ["/games/zombie", ""])
async def test_no_spelling_reaches_metrics_or_health(caddy, addresses, url, start_bot, path):
    origin = url.removesuffix("/games/zombie")
    addresses["mini_app_url"] = origin + path
    await start_bot()
    client = await caddy()
    for name in ("metrics", "healthz"):
        assert (await http("GET", addresses["port"], f"/{name}"))[0] == 200
        spellings = (
            *(
                f"/{name}{end}"
                for end in ("", "/", "?a=b", ";a", "%00", "%23", "%3F", "/.", "/..x")
            ),
            *(f"{start}{name}" for start in ("//", "/./", "/%2F", "//host/", "/a/%2E%2E/")),
            f"{path}/../../{name}",
            f"/{name.upper()}",
            f"/%{ord(name[0]):x}{name[1:]}",
            f"/%25{ord(name[0]):x}{name[1:]}",
        )
        for spelling in spellings:
            async with client.get(URL(origin + spelling, encoded=True)) as answer:
                assert answer.status == 404, spelling


async def test_doctor_finds_nothing_wrong_with_it(
    caddy, url, settings, start_bot, tmp_path, monkeypatch
):
    await start_bot()
    await caddy()
    monkeypatch.setenv("SSL_CERT_FILE", str(root_certificate(tmp_path)))
    findings = app_checks.address(url, Settings(**settings), is_stopped=False)
    assert [found.state async for found in findings] == [State.OK]


@pytest.mark.parametrize(
    ("urls", "sites"),
    [
        ("https://example.org ", "https://example.org"),
        (" https://example.org/telegram?a=b", "https://example.org"),
        ("<HTTPS://Example.org:443/> https://example.org/telegram", "https://example.org"),
        ("https://a.example https://b.example:8443/x", "https://a.example https://b.example:8443"),
        (" ", None),
    ],
)
def test_compose_gives_caddy_each_host_once(tmp_path, urls, sites):
    showing = COMMAND.replace("exec caddy run", 'echo "$SITES"')
    assert "caddy" not in showing  # it must never be started with a public name
    shell = subprocess.run(
        ["sh", "-c", showing], env=caddy_environment(tmp_path, urls), capture_output=True, text=True
    )
    assert shell.stdout == (f"{sites}\n" if sites else "")
    assert ("Set MINI_APP_URL" in shell.stderr) == (sites is None)


def test_compose_gives_caddy_no_secret():
    assert set(re.findall(r"[^$]\$\{(\w+)", SERVICE)) == {"MINI_APP_URL", "WEBHOOK_URL"}
    assert not re.search(r"^ *env_file", SERVICE, re.MULTILINE)
