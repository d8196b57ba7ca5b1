import asyncio
import ssl
from contextlib import suppress

from tests.certificates import make_certificate
from tests.driver import having
from tests.servers import BotProcess, free_port


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(2**16):
            writer.write(data)
    writer.close()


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
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", tg.port)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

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
