"""The webhook: its route, and keeping it registered. Every replica serves it."""

import asyncio
import hmac
import json
import time
from urllib.parse import unquote, urlsplit

from aiohttp import web
from telegram import Bot, WebhookInfo
from telegram.error import BadRequest, RetryAfter, TelegramError

from tg_bot import problems
from tg_bot.bot_api.client import seconds_to_wait, why_away
from tg_bot.bot_api.health import Conflicts
from tg_bot.bot_api.intake.updates import KINDS, MAX_BYTES, is_update, keep
from tg_bot.store import Store, StoreAway, intake_progress
from tg_bot.store.intake_progress import Backlog
from tg_bot.tasks import nap

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
RETRY_SECONDS = 1
BODY_SECONDS = 5
WARN_AFTER = 3  # by then a restart of the deliveries has had its chance
# Without it Telegram's pauses double, up to two minutes.
COME_AGAIN = {"Retry-After": "1"}
_PAUSES = {Backlog.CLEAR: 0, Backlog.UNSURE: 0.25}

NOT_REACHING_US = (
    "Telegram cannot deliver to WEBHOOK_URL. Check that it leads to HOST and PORT, and its "
    "certificate. A hosting platform or a container needs HOST=0.0.0.0. "
    "`zombie-bot doctor` says more."
)
MOVED = (
    "Somebody has changed this token's webhook, so the bot set it back. If it was not you, "
    "revoke the token in @BotFather."
)


class Webhook:
    def __init__(
        self, bot: Bot, store: Store, url: str, secret: str, is_awaited: asyncio.Event
    ) -> None:
        self._bot, self._store, self._url, self._secret = bot, store, url, secret
        self._outage = problems.Outage("Updates are coming in again.")
        self.conflicts = Conflicts()
        self._is_awaited, self._check_seconds = is_awaited, store.limits.webhook_check_seconds
        self._registered = False
        self._pause = 0.0  # before the next check, even if a deadline asks for one
        self._received_at = -float("inf")
        self._stuck_since: float | None = None

    @property
    def path(self) -> str:
        return unquote(urlsplit(self._url).path) or "/"

    @property
    def hearing(self) -> bool:
        is_sound = not (self._outage or self._stuck_since)
        return is_sound or time.monotonic() - self._received_at < self._check_seconds

    async def serve(self, request: web.Request) -> web.Response:
        offered = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(offered, self._secret.encode()):
            raise web.HTTPForbidden
        update = await _read_update(request)
        try:
            await keep(self._store, [update], by_webhook=True)
        except StoreAway:
            raise web.HTTPServiceUnavailable(headers=COME_AGAIN) from None
        self._received_at = time.monotonic()
        return web.Response()

    async def run(self) -> None:
        while True:
            if self._pause:
                await asyncio.sleep(self._pause)
            else:
                await nap(self._is_awaited, self._check_seconds)
            await self.check()

    async def check(self) -> None:
        """Register the webhook if it is not, and find out whether Telegram gets through."""
        try:
            self._pause = _PAUSES.get(await self._ask_telegram(), RETRY_SECONDS)
        except StoreAway:
            self._pause = RETRY_SECONDS
        except TelegramError as error:
            if isinstance(error, BadRequest) and not self._registered:
                raise problems.CannotRun(
                    f"Telegram refuses WEBHOOK_URL ({error.message}). "
                    "It needs a public https address that DNS knows, on port 443, 80, 88 or 8443."
                ) from None
            self._pause = seconds_to_wait(error) or RETRY_SECONDS
            if isinstance(error, BadRequest):
                self._outage.begin(NOT_REACHING_US, error)
            elif not isinstance(error, RetryAfter):  # replicas that start together draw one
                self._outage.begin(why_away(error), error)

    async def _ask_telegram(self) -> Backlog:
        is_awaited = self._is_awaited.is_set()
        self._is_awaited.clear()
        asked_at = await intake_progress.clock(self._store)
        info = await self._bot.get_webhook_info(read_timeout=self._check_seconds)
        error_date = int(info.last_error_date.timestamp()) if info.last_error_date else 0
        backlog, restart = await intake_progress.judge_backlog(
            self._store, info.pending_update_count, error_date
        )
        is_ours = self._is_ours(info)
        # During a backlog, a missing one is another replica's restart.
        if self._registered and not is_ours and (info.url or backlog is Backlog.CLEAR):
            self.conflicts.note(MOVED, urlsplit(info.url).hostname)  # the path may hold a secret
        if restart and is_ours:
            await self._bot.delete_webhook(drop_pending_updates=False)  # only this ends a back-off
        if restart or not (is_ours and self._registered):
            await self._bot.set_webhook(self._url, allowed_updates=KINDS, secret_token=self._secret)
            self._registered = True
        self._note(backlog, info)
        if is_awaited and backlog is Backlog.CLEAR:
            await intake_progress.note(self._store, asked_at)
        return backlog

    def _is_ours(self, info: WebhookInfo) -> bool:
        return info.url == self._url and set(info.allowed_updates or KINDS) >= set(KINDS)

    def _note(self, backlog: Backlog, info: WebhookInfo) -> None:
        if backlog is not Backlog.STUCK:
            self._stuck_since = None
            self._outage.end()
        elif self._stuck_since is None:
            self._stuck_since = time.monotonic()
        elif time.monotonic() - self._stuck_since >= WARN_AFTER:
            self._outage.begin(NOT_REACHING_US, info.last_error_message)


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
        raise web.HTTPRequestTimeout(headers=COME_AGAIN) from None
    except (ValueError, RecursionError, web.RequestPayloadError, ConnectionError):
        raise web.HTTPBadRequest(text="The body is not JSON.") from None
    if not is_update(update):
        raise web.HTTPBadRequest(text="The body is not an update.")
    return update
