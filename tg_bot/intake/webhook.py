"""The webhook: its route, and keeping it registered. Every replica serves it."""

import asyncio
import hmac
import json
import time
from urllib.parse import unquote, urlsplit

from aiohttp import web
from telegram import Bot, WebhookInfo
from telegram.error import BadRequest, InvalidToken, RetryAfter, TelegramError

from tg_bot import problems
from tg_bot.bot_api import seconds_to_wait
from tg_bot.intake.updates import KINDS, MAX_BYTES, is_update, keep
from tg_bot.store import Store, StoreAway

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
CHECK_SECONDS = 10
RETRY_SECONDS = 1
BODY_SECONDS = 5

NOT_REACHING_US = (
    "Telegram cannot deliver to WEBHOOK_URL. Check that it leads to HOST and PORT, "
    "and its certificate."
)


class Webhook:
    def __init__(self, bot: Bot, store: Store, url: str, secret: str) -> None:
        self._bot, self._store, self._url, self._secret = bot, store, url, secret
        self._outage = problems.Outage("Updates are coming in again.")
        self._registered = False
        self._until_next_check = 0.0
        self._received_at = -float("inf")

    @property
    def path(self) -> str:
        return unquote(urlsplit(self._url).path) or "/"

    @property
    def hearing(self) -> bool:
        return time.monotonic() - self._received_at < CHECK_SECONDS or not self._outage

    async def serve(self, request: web.Request) -> web.Response:
        offered = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(offered, self._secret.encode()):
            raise web.HTTPForbidden
        update = await _read_update(request)
        try:
            await keep(self._store, [update])
        except StoreAway:
            raise web.HTTPServiceUnavailable from None
        self._received_at = time.monotonic()
        return web.Response()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(self._until_next_check)
            await self.check()

    async def check(self) -> None:
        """Register the webhook if it is not, and find out whether Telegram gets through."""
        try:
            await self._ask_telegram()
            self._until_next_check = CHECK_SECONDS
        except TelegramError as error:
            if isinstance(error, BadRequest) and not self._registered:
                raise problems.CannotRun(
                    f"Telegram refuses WEBHOOK_URL ({error.message}). "
                    "It needs a public https address on port 443, 80, 88 or 8443."
                ) from None
            self._until_next_check = seconds_to_wait(error) or RETRY_SECONDS
            if isinstance(error, InvalidToken):
                self._outage.begin(problems.TOKEN_IS_REJECTED)
            elif not isinstance(error, RetryAfter):  # replicas that start together draw one
                self._outage.begin(problems.TELEGRAM_IS_AWAY, error)

    async def _ask_telegram(self) -> None:
        info = await self._bot.get_webhook_info() if self._registered else None
        if info is None or not info.url:
            await self._bot.set_webhook(self._url, allowed_updates=KINDS, secret_token=self._secret)
            self._registered = True
        elif is_failing(info, within=3 * CHECK_SECONDS):
            self._outage.begin(NOT_REACHING_US, info.last_error_message)
            return
        self._outage.end()


def is_failing(info: WebhookInfo, within: float) -> bool:
    """Whether updates are waiting after a recent error. Telegram never clears the last one."""
    error_at = info.last_error_date.timestamp() if info.last_error_date else 0
    return info.pending_update_count > 0 and time.time() - error_at < within


async def _read_update(request: web.Request) -> dict[str, object]:
    if (request.content_length or 0) > MAX_BYTES:
        raise web.HTTPRequestEntityTooLarge(MAX_BYTES, request.content_length or 0)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            update: dict[str, object] = json.loads(await request.read())
    except TimeoutError:
        raise web.HTTPRequestTimeout from None
    except (ValueError, RecursionError, web.RequestPayloadError, ConnectionError):
        raise web.HTTPBadRequest(text="The body is not JSON.") from None
    if not is_update(update):
        raise web.HTTPBadRequest(text="The body is not an update.")
    return update
