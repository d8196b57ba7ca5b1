"""`doctor`'s checks of the Mini App. It goes to the public address as a phone would."""

import asyncio
import re
from collections.abc import AsyncIterator
from http import HTTPStatus
from urllib.parse import urljoin

import aiohttp
from telegram import User

from tg_bot.bot_api.connections import Connections
from tg_bot.mini_app.page_socket import CloseReason
from tg_bot.operations.diagnosis import (
    FORWARD,
    Finding,
    State,
    fix_for_silence,
    fix_for_status,
    where_it_listens,
)
from tg_bot.settings import Settings

ANSWER_SECONDS = 10

_MOST_BYTES = 2**18  # a wrong address may lead to a file of any size
_OUR_STYLES = re.compile(r'href="(/(?:[\w.~-]+/)+styles/art\.css)"')
_UNSIGNED_HELLO = {"type": "hello", "init_data": "doctor", "game": None, "visible": False}


class _Fault(Exception):
    """What is wrong, and its fix."""


def main_app(url: str, me: User) -> Finding:
    where = f"/mybots, @{me.username}, Bot Settings, Configure Mini App"
    if me.has_main_web_app:
        text = f"A Main Mini App is set. Telegram does not say which: it must be {url} ({where})."
        return Finding("BotFather", State.OK, text)
    text = (
        "No Main Mini App is set, so a group's 🎮 goes through the private chat. "
        f"In @BotFather ({where}) enable it with {url}, and then restart the bot."
    )
    return Finding("BotFather", State.WARNING, text)


async def address(url: str, settings: Settings, is_stopped: bool) -> AsyncIterator[Finding]:
    is_public = url.startswith("https:")
    connections = Connections(None, tls=is_public)
    try:
        async with connections.session() as session:
            yield Finding("Mini App", *await _app(session, url, settings, is_stopped))
            if is_public and await _shows_metrics(session, url):
                fix = "Have the proxy refuse it, as our Caddyfile does, or add X-Forwarded-For."
                if settings.metrics_public:
                    fix = "To close it, unset METRICS_PUBLIC."
                text = f"Anyone can read {urljoin(url, '/metrics')}. {fix}"
                yield Finding("Metrics", State.WARNING, text)
    finally:
        await connections.close()
    if not is_public:
        text = "Telegram takes only https. Set MINI_APP_URL to a proxy's or a tunnel's address."
        yield Finding("HTTPS", State.WARNING, text)


async def _app(
    session: aiohttp.ClientSession, url: str, settings: Settings, is_stopped: bool
) -> tuple[State, str]:
    try:
        await _check_page(session, url, settings)
        await _check_socket(session, url)
    except aiohttp.ClientConnectorCertificateError as error:
        why = getattr(error.certificate_error, "verify_message", "it fails the check")
        fix = "Phones need a current one for this name from a public authority, with its chain."
        return State.FAILED, f"The certificate of {url} cannot be trusted ({why}). {fix}"
    except aiohttp.ClientSSLError:
        fix = "Put a proxy there. If there is one, its log says why it has no certificate yet."
        return State.FAILED, f"{url} does not speak HTTPS. {fix}"
    except aiohttp.ClientConnectorDNSError:
        fix = f"Check its spelling and its DNS record. {where_it_listens(settings)}"
        return State.FAILED, f"The host name of {url} is not found from here. {fix}"
    except (aiohttp.ClientError, TimeoutError):
        aside = "Some routers keep a machine from its own public address, so try a phone too."
        problem = f"{url} does not answer from here. {fix_for_silence(settings)} {aside}"
    except _Fault as fault:
        problem = str(fault)
    else:
        return State.OK, f"{url} serves the page, and its socket answers."
    if is_stopped:
        return State.WARNING, f"The bot is not running. Start it, and ask again to check {url}."
    return State.FAILED, problem


async def _check_page(session: aiohttp.ClientSession, url: str, settings: Settings) -> None:
    status, page = await _get(session, url)
    if status != HTTPStatus.OK:
        fix = fix_for_status(status, settings)
        raise _Fault(f"{url} answers {status}, and not with the page. {fix}")
    if not (styles := _OUR_STYLES.search(page)):
        raise _Fault(f"{url} shows a page that is not the bot's. {FORWARD}")
    status, _ = await _get(session, urljoin(url, styles[1]))
    if status != HTTPStatus.OK:
        raise _Fault(f"{url} shows the page, but its files answer {status}. {FORWARD}")


async def _check_socket(session: aiohttp.ClientSession, url: str) -> None:
    """The bot's refusal of a hello shows that frames pass both ways."""
    try:
        async with asyncio.timeout(ANSWER_SECONDS), session.ws_connect(f"{url}/socket") as socket:
            await socket.send_json(_UNSIGNED_HELLO)
            passes = (await socket.receive()).data == CloseReason.SIGN_IN_AGAIN.value[0]
    except (aiohttp.ClientError, TimeoutError):
        passes = False
    if not passes:
        fix = "Let the proxy pass WebSockets: the headers Upgrade and Connection, over HTTP/1.1."
        raise _Fault(f"The page loads, but {url}/socket does not open. {fix}")


async def _shows_metrics(session: aiohttp.ClientSession, url: str) -> bool:
    try:
        return "zombie_replicas" in (await _get(session, urljoin(url, "/metrics")))[1]
    except (aiohttp.ClientError, TimeoutError):
        return False


async def _get(session: aiohttp.ClientSession, url: str) -> tuple[int, str]:
    async with asyncio.timeout(ANSWER_SECONDS), session.get(url, allow_redirects=False) as answer:
        try:
            body = await answer.content.readexactly(_MOST_BYTES)
        except asyncio.IncompleteReadError as shorter:
            body = shorter.partial
        return answer.status, body.decode(errors="replace")
