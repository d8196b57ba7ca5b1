"""python-telegram-bot's `Bot`, over aiohttp."""

import json
import logging
import os
import ssl
from collections.abc import Awaitable
from contextlib import suppress
from contextvars import ContextVar
from datetime import timedelta
from math import inf
from typing import Any, cast

import aiohttp
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError
from telegram import Bot
from telegram.error import InvalidToken, NetworkError, RetryAfter, TimedOut
from telegram.request import BaseRequest, RequestData

from tg_bot import metrics, problems
from tg_bot.bot_api.connections import Connections
from tg_bot.limits import LIMITS, Limits

# Telegram may hold a call for 8 s after its upload, and then carry it out.
# Below the outbox's loan, so that a call is over before its message can be lent again.
CALL_SECONDS = 20

os.environ["PTB_TIMEDELTA"] = "true"  # the library's switch to the coming type of `retry_after`

log = logging.getLogger(__name__)

_accepted: ContextVar[bytes] = ContextVar("accepted")  # the body of this task's last HTTP 200


class Untrusted(NetworkError):
    """The connection works, but the certificate at its far end fails the check."""

    FIX = (
        "Check this machine's date and BOT_API_URL. If a proxy or an antivirus opens HTTPS, "
        "set SSL_CERT_FILE in the environment to its root certificate."
    )


def make_bot(token: str, api_url: str, proxy: str | None, limits: Limits = LIMITS) -> Bot:
    """Close it with `bot.request.shutdown()`."""
    is_secure = any(url.lower().startswith("https:") for url in (api_url, proxy or ""))
    request = _AiohttpRequest(Connections(proxy, tls=is_secure), limits.connect_seconds)
    return Bot(token, f"{api_url}/bot", request=request, get_updates_request=request)


async def result_of(call: Awaitable[object]) -> object:
    """Makes one of the `Bot`'s calls, and returns its result as JSON, or None if there is none.

    The library raises for one missing field, though Telegram has carried the call out.
    """
    _accepted.set(b"")
    try:
        await call
    except Exception:
        if not _accepted.get():
            raise
    with suppress(ValueError):
        return json.loads(_accepted.get()).get("result")
    return None


def seconds_to_wait(error: Exception) -> float:
    """How long a 429 asks for; 0 for any other error."""
    if not isinstance(error, RetryAfter):
        return 0
    return cast(timedelta, error.retry_after).total_seconds()


def why_away(error: Exception) -> str:
    """The log's line for a call that has failed and will be tried again."""
    if isinstance(error, InvalidToken):
        return problems.TOKEN_IS_REJECTED
    if isinstance(error, Untrusted):
        return f"Telegram's certificate cannot be trusted. {Untrusted.FIX} Still trying."
    return problems.TELEGRAM_IS_AWAY


class _AiohttpRequest(BaseRequest):
    """The library's own doubles a call's CPU, has no SOCKS4, and keeps dead connections."""

    def __init__(self, connections: Connections, connect_seconds: float) -> None:
        self._connections, self._connect_seconds = connections, connect_seconds

    @property
    def read_timeout(self) -> float:
        return CALL_SECONDS

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        await self._connections.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        name = url.partition("?")[0].rpartition("/")[2]
        metrics.TELEGRAM_CALLS.labels(name).inc()
        seconds = read_timeout if isinstance(read_timeout, int | float) else CALL_SECONDS
        limits = aiohttp.ClientTimeout(
            seconds,
            sock_connect=self._connect_seconds,
            # python-socks waits for ever to close a stalled handshake. A second limit ends that.
            connect=2 * self._connect_seconds,
            ceil_threshold=inf,  # or aiohttp would round a long limit up to a whole second
        )
        data = _body(request_data) if request_data else None
        try:
            async with (
                self._connections.session() as session,
                session.request(
                    method, url, data=data, timeout=limits, allow_redirects=False
                ) as response,
            ):
                status, body = response.status, await response.read()
        except (TimeoutError, ProxyTimeoutError):
            metrics.TELEGRAM_ERRORS.labels("timeout").inc()
            raise TimedOut from None
        except (aiohttp.ClientError, ProxyError, ProxyConnectionError, UnicodeEncodeError) as error:
            metrics.TELEGRAM_ERRORS.labels("network").inc()
            raise _as_network_error(error) from None
        log.debug("called Telegram", extra={"method": name, "status": status})
        if status != 200:
            metrics.TELEGRAM_ERRORS.labels(status).inc()
        if not body.lstrip().startswith(b"{") or b'"ok"' not in body:
            # A proxy's 403 or 404 page must not pass for Telegram's word on a chat or the token.
            raise NetworkError(f"HTTP {status} from something that is not the Bot API")
        if status == 200:
            _accepted.set(body)
        return status, body


def _as_network_error(error: Exception) -> NetworkError:
    if isinstance(error.__cause__, ssl.SSLCertVerificationError):
        return Untrusted(f"certificate check: {error.__cause__.verify_message}")
    match error:
        case aiohttp.ClientHttpProxyError():
            return NetworkError(f"the proxy answers {error.status}")
        case ProxyError():
            return NetworkError(f"the SOCKS proxy refuses: {error}")
        case ProxyConnectionError() | aiohttp.ClientConnectorError():
            return NetworkError(str(error))
        case UnicodeEncodeError():  # it holds the password
            return NetworkError("the proxy's user name and password must be in ASCII")
    return NetworkError(type(error).__name__)  # its text quotes the URL, and with it the token


def _body(request: RequestData) -> aiohttp.FormData | aiohttp.BytesPayload:
    if not request.contains_files:
        text = json.dumps(request.parameters)
        return aiohttp.BytesPayload(text.encode(), content_type="application/json")
    form = aiohttp.FormData(request.json_parameters)
    for field, (file_name, content, content_type) in request.multipart_data.items():
        form.add_field(field, content, filename=file_name, content_type=content_type)
    return form
