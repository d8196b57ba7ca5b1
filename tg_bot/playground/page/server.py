"""The page's HTTP server and its routes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from ..stand_in import StandIn
from . import downloads
from .actions import Actions
from .crowd import PAUSE_SECONDS, Cast, gather_cast
from .feed import Feed
from .guard import GUEST_PATH, add_safety_headers, same_origin_only

MAX_BODY_BYTES = 64 * 2**10

_LOOPBACK_OF = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


@asynccontextmanager
async def serve_page(
    tg: StandIn,
    host: str,
    port: int,
    language: str = "en",
    guest: Handler | None = None,
    crowd_pause: float = PAUSE_SECONDS,
) -> AsyncIterator[str]:
    """Put a family and the bot in a group of `tg`, serve its page, and yield the page's URL.

    Port 0 picks a free port. A busy one raises `OSError`.
    `guest` answers every GET of `/app` and below.
    `crowd_pause` is the seconds that someone who plays by themselves takes over a tap.
    """
    cast = gather_cast(tg, language, crowd_pause)
    app = _make_app(cast, host)
    if guest:
        app.add_routes(web.get(path, guest) for path in (GUEST_PATH, GUEST_PATH + "/{rest:.*}"))
    # An open page's stream never ends by itself, so it is cancelled rather than waited for.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        port = runner.addresses[0][1]
        yield str(URL.build(scheme="http", host=_LOOPBACK_OF.get(host, host), port=port))
    finally:
        await runner.cleanup()
        await cast.crowd.disperse()


def _make_app(cast: Cast, host: str) -> web.Application:
    app = web.Application(middlewares=[same_origin_only(host)], client_max_size=MAX_BODY_BYTES)
    app.on_response_prepare.append(add_safety_headers)
    app.router.add_get("/events", Feed(cast).stream, allow_head=False)
    app.add_routes([*downloads.routes(cast), *Actions(cast).routes()])
    return app
