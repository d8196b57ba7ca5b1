"""The two ways to serve: Telegram, and the playground."""

import asyncio
import gc
import logging
import signal
import tempfile
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any

import uvloop
from aiohttp import web

from tg_bot.actions.buttons import add_to_group_link
from tg_bot.app import App, running
from tg_bot.operations.diagnosis import where_it_listens
from tg_bot.operations.http_server import cannot_listen
from tg_bot.settings import DEFAULT_PORT, Settings

# One person plays everyone, faster than Telegram would let a group be written to.
_UNHURRIED = {
    "rate_overall_per_second": 1000,
    "rate_group_per_minute": 60_000,
    "rate_private_per_second": 1000,
}

log = logging.getLogger(__name__)


def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run it until SIGTERM or Ctrl+C, and let it clean up."""

    async def main() -> None:
        task = asyncio.create_task(work)
        stops = [signal.SIGTERM, signal.SIGINT]
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as it is under nohup
            stops.append(signal.SIGHUP)
        for stop in stops:
            # A repeated signal must not cut the cleaning up short.
            asyncio.get_running_loop().add_signal_handler(
                stop, lambda: task.cancelling() or task.cancel()
            )
        with suppress(asyncio.CancelledError):
            await task

    uvloop.run(main())


async def serve_telegram(settings: Settings) -> None:
    async with running(settings) as app:
        gc.freeze()  # the libraries live for ever, and a full collection would walk them all
        gc.set_threshold(20_000)  # or what lives for one move would count as old
        if settings.listening_port is not None:
            print(where_it_listens(settings))
        print(f"@{app.username} is running. Stop it with Ctrl+C.")
        print(f"Add it to a group: {add_to_group_link(app.username)}", flush=True)
        intake = "webhook" if settings.webhook else "polling"
        log.info("started", extra={"bot": app.username, "intake": intake})
        try:
            await app.watch()
        finally:
            log.info("stopping")


async def serve_playground(settings: Settings, language: str) -> None:
    from tg_bot.playground import StandIn
    from tg_bot.playground.page.guard import GUEST_PATH
    from tg_bot.playground.page.server import serve_page

    app: App | None = None

    async def mini_app(request: web.Request) -> web.StreamResponse:
        if app is None or app.mini_app is None:
            raise web.HTTPServiceUnavailable(text="The bot is starting.")
        return await app.mini_app.serve(request)

    port = DEFAULT_PORT if settings.port is None else settings.port
    async with AsyncExitStack() as stack:
        stand_in = await stack.enter_async_context(StandIn())
        stand_in.keep_calls = False
        try:
            url = await stack.enter_async_context(
                serve_page(stand_in, settings.host, port, language, mini_app)
            )
        except OSError as error:
            raise cannot_listen(settings.host, port, error) from None
        stand_in.main_web_app = url + GUEST_PATH
        # The stand-in forgets its chats when it stops, so its games need not last either.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="zombie-playground-"))
        own = {
            "bot_token": stand_in.token,
            "bot_api_url": stand_in.url,
            "data_dir": Path(folder),
            "auto_backup": False,
            "mini_app_url": stand_in.main_web_app,
        }
        settings = settings.model_copy(update=_UNHURRIED | own)
        app = await stack.enter_async_context(running(settings, in_playground=True))
        print(f"The playground is at {url}\nStop it with Ctrl+C.", flush=True)
        await app.watch()
