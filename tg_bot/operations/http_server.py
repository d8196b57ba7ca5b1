"""The bot's own HTTP server: /healthz, /metrics, the webhook and the Mini App."""

import asyncio
import errno
import logging
import re
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import asdict
from ipaddress import ip_address

from aiohttp import web
from aiohttp.http import HttpProcessingError
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from tg_bot import metrics
from tg_bot.bot_api.intake.updates import MAX_BYTES
from tg_bot.bot_api.intake.webhook import Webhook
from tg_bot.features.usage import figures as usage
from tg_bot.mini_app.server import MiniApp
from tg_bot.operations.listener import READ_BYTES, Listener, connection_of, limited
from tg_bot.problems import CannotRun
from tg_bot.store import Store, StoreAway
from tg_bot.store.status import read_status

# A proxy or a tunnel asks from a local address, and adds one of these.
_FORWARDING = re.compile(
    r"forwarded|via|x-forwarded-.+|.+-(real|client|connecting)-ip", re.IGNORECASE
)

log = logging.getLogger(__name__)
# aiohttp logs each malformed request as an error, and anybody can send one.
log.addFilter(
    lambda line: not (line.exc_info and isinstance(line.exc_info[1], HttpProcessingError))
)


@asynccontextmanager
async def serving(
    host: str,
    port: int,
    store: Store,
    trouble: Callable[[], str | None],
    webhook: Webhook | None,
    mini_app: MiniApp | None = None,
    metrics_public: bool = False,
) -> AsyncIterator[None]:
    counting: asyncio.Task[bool] | None = None

    async def count() -> bool:
        """Requests that come together cost Redis as much as one."""
        nonlocal counting
        if not counting or counting.done():
            counting = asyncio.create_task(_count(store))
        return await asyncio.shield(counting)

    async def health(_: web.Request) -> web.Response:
        problem = trouble() or (None if await count() else "Redis does not answer.")
        return web.Response(status=503 if problem else 200, text=problem or "ok")

    async def figures(request: web.Request) -> web.Response:
        if not (metrics_public or is_local(request.remote, request.headers)):
            raise web.HTTPNotFound
        await count()
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def page(request: web.Request) -> web.StreamResponse:
        assert mini_app
        return await mini_app.serve(request, connection_of(request).sign_in)

    app = web.Application(client_max_size=MAX_BYTES, middlewares=[limited])
    app.router.add_get("/healthz", health)
    app.router.add_get("/metrics", figures)
    if webhook:
        app.router.add_post(webhook.path, webhook.serve)
    if mini_app:
        app.router.add_get(mini_app.path + "/{tail:.*}", page)
        if mini_app.path:
            app.router.add_get(mini_app.path, page)
    runner = web.AppRunner(
        app,
        access_log=None,
        shutdown_timeout=1,
        auto_decompress=False,
        read_bufsize=READ_BYTES,
        logger=log,
    )
    await runner.setup()
    assert runner.server
    try:
        try:
            listening = await Listener(store.limits).listen(runner.server, host, port)
        except OSError as error:
            raise cannot_listen(host, port, error) from None
        with closing(listening):
            yield
    finally:
        await runner.cleanup()


def cannot_listen(host: str, port: int, error: OSError) -> CannotRun:
    if error.errno == errno.EADDRINUSE:
        return CannotRun(f"Port {port} is already in use. Stop what uses it, or set another PORT.")
    if error.errno == errno.EACCES:
        return CannotRun(f"Port {port} needs more rights than we have. Set a PORT above 1023.")
    return CannotRun(f"Cannot listen on {host}. Set HOST to 127.0.0.1 or 0.0.0.0.")


def is_local(peer: str | None, headers: Iterable[str]) -> bool:
    """Whether a request was made on this machine or its private network."""
    is_forwarded = any(map(_FORWARDING.fullmatch, headers))
    return peer is not None and not ip_address(peer).is_global and not is_forwarded


async def _count(store: Store) -> bool:
    """Bring the gauges up to date. False if Redis does not answer."""
    with suppress(StoreAway, TimeoutError):
        async with asyncio.timeout(2):
            counts, periods = await read_status(store), await usage.read(store)
        metrics.GAMES.set(counts.games)
        metrics.REPLICAS.set(counts.replicas)
        metrics.QUEUES.labels("inbox").set(counts.entries)
        metrics.QUEUES.labels("outbox_urgent").set(counts.urgent_chats)
        metrics.QUEUES.labels("outbox_boards").set(counts.calm_chats)
        metrics.QUEUES.labels("timers").set(counts.due_timers)
        for period, figures in periods.items():
            for name, figure in asdict(figures).items():
                metrics.USAGE[name].labels(period).set(figure)
        return True
    return False
