import asyncio
import ssl
from functools import partial

import pytest
from telegram.error import NetworkError

from tests.support.certificates import make_certificate
from tests.support.driver import having
from tests.support.proxies import proxy_server, relay_to
from tests.support.servers import BotProcess, free_port
from tests.support.terminal import command, log_of, warnings_of
from tg_bot import problems
from tg_bot.bot_api.client import Untrusted, make_bot, why_away


@pytest.mark.slow
async def test_https_proxy_carries_every_call(tmp_path, tg, settings, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    certificate, key = make_certificate(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    asked_for = set()

    async def tunnel(reader, writer):
        """Whatever is asked for, the far end is the stand-in."""
        asked_for.add(tuple((await reader.readuntil(b"\r\n\r\n")).decode().split()[:2]))
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await writer.start_tls(tls)
        await relay_to(tg.port, reader, writer)

    async with await asyncio.start_server(tunnel, "127.0.0.1") as proxy:
        nobody_there = f"127.0.0.1:{free_port()}"
        settings |= {
            "bot_api_url": f"https://{nobody_there}",
            "https_proxy": f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}",
            "ssl_cert_file": certificate,
        }
        person = tg.add_person("Ann")
        tg.say(person, person.chat, "/start")
        async with BotProcess(tmp_path, **settings):
            await tg.until(lambda: having(person.chat, "🤖"), 30)
    assert asked_for == {("CONNECT", nobody_there)}


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
async def https_url(tg, certificate, monkeypatch):
    """The stand-in behind TLS."""
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*certificate)

    front = partial(relay_to, tg.port)
    async with await asyncio.start_server(front, "127.0.0.1", ssl=tls) as server:
        yield f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"


async def own_id(tg, url, proxy=None):
    bot = make_bot(tg.token, url, proxy)
    try:
        return (await bot.get_me()).id
    finally:
        await bot.request.shutdown()


@pytest.mark.slow
@pytest.mark.parametrize("setting", ["https_proxy", "all_proxy"])
async def test_a_game_with_pictures_through_socks(
    tg, start_bot, https_url, certificate, monkeypatch, setting
):
    monkeypatch.setenv("SSL_CERT_FILE", certificate[0])
    async with proxy_server(username="me", password="p@ss/") as proxy:
        way = {setting: f"socks5://me:p%40ss%2F@{proxy.address}", "bot_api_url": https_url}
        play = await start_bot(**way, board_style="picture")
        _, people = await play.game()
        await tg.until(lambda: any(message.photo for message in people[0].chat.messages), 30)
        await start_bot.stop()
    assert proxy.connections


@pytest.mark.parametrize(
    ("scheme", "kind", "asked_for"),
    [
        ("socks5", "socks5", "localhost"),
        ("SOCKS5H", "socks5", "localhost"),
        ("socks", "socks5", "localhost"),
        ("socks4a", "socks4", "localhost"),
        ("socks4", "socks4", "127.0.0.1"),
    ],
)
async def test_a_socks_proxy_looks_the_name_up_if_it_can(tg, caplog, scheme, kind, asked_for):
    caplog.set_level("INFO", "tiny_proxy")
    async with proxy_server(kind) as proxy:
        url = f"http://localhost:{tg.port}"
        assert await own_id(tg, url, f"{scheme}://{proxy.address}/") == tg.bot_id
    assert f"('{asked_for}', {tg.port})" in caplog.text


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("me:hunter2@{proxy}", "SOCKS proxy refuses: Username and password"),
        ("{proxy}", "SOCKS proxy refuses: .*authentication"),
        ("me:hunter2@{closed}", "connect to proxy 127.0.0.1"),
        ("me:hunter2я@{proxy}", "must be in ASCII"),
        ("{web}", "SOCKS proxy refuses"),
    ],
)
async def test_trouble_with_a_socks_proxy_is_named_without_a_secret(tg, address, words):
    async with proxy_server(username="me", password="right") as proxy:
        closed, web = (f"127.0.0.1:{port}" for port in (free_port(), tg.port))
        address = address.format(proxy=proxy.address, closed=closed, web=web)
        with pytest.raises(NetworkError, match=words) as failure:
            await own_id(tg, tg.url, f"socks5://{address}")
    assert "hunter2" not in str(failure.value)
    assert tg.token not in str(failure.value)
    assert why_away(failure.value) == problems.TELEGRAM_IS_AWAY
    assert tg.calls == []


async def test_certifis_roots_are_trusted_where_the_system_has_none(
    tmp_path, tg, https_url, certificate, monkeypatch
):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    monkeypatch.setattr("certifi.where", lambda: certificate[0])
    assert await own_id(tg, https_url) == tg.bot_id


@pytest.mark.parametrize("scheme", [None, "socks5", "http"])
async def test_a_certificate_that_fails_is_not_blamed_on_the_network(
    tg, https_url, certificate, monkeypatch, scheme
):
    async with proxy_server(scheme or "http") as server:
        proxy = scheme and f"{scheme}://{server.address}"
        with pytest.raises(Untrusted, match=r"self.signed"):
            await own_id(tg, https_url, proxy)
        monkeypatch.setenv("SSL_CERT_FILE", certificate[0])
        with pytest.raises(Untrusted, match="not valid for 'localhost'") as failure:
            await own_id(tg, https_url.replace("127.0.0.1", "localhost"), proxy)
    assert "certificate cannot be trusted" in why_away(failure.value)
    assert "network" not in why_away(failure.value)
    assert tg.calls == []


@pytest.mark.slow
async def test_the_log_and_the_doctor_name_the_certificate(tmp_path, tg, settings, https_url):
    settings["bot_api_url"] = https_url
    async with BotProcess(tmp_path, **settings) as bot:
        await bot.says("Still trying")
    [warning] = warnings_of(bot)
    assert "certificate cannot be trusted" in warning
    assert "signed certificate" in log_of(bot)[-1]["cause"]

    code, report = await command(tmp_path, "doctor", **settings)
    assert code == 1
    assert "FAILED  Certificate:" in report
    assert "SSL_CERT_FILE" in report
    assert "network" not in report + warning
    assert tg.token not in report + bot.output
