"""Keeps other sites that are open in the same browser out of the playground."""

import ipaddress
import socket

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from yarl import URL

# A Mini App is served here, from the page's own origin, so that one port is enough.
GUEST_PATH = "/app"

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def same_origin_only(own_host: str) -> Middleware:
    machine = socket.gethostname().lower()
    own_names = {"localhost", own_host.lower(), machine, f"{machine}.local"}

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        # A site can point its own name at this address, and would then pass as the same origin.
        if not _is_ours(request.host, own_names):
            raise web.HTTPForbidden(text="Open the playground by its IP address or as localhost.")
        if request.method == "POST":
            origin = request.headers.get("Origin")
            if origin is not None and origin.partition("://")[2] != request.host:
                raise web.HTTPForbidden(text="Only the playground's own page may post here.")
            # A browser asks before it sends JSON to another origin, and we never agree.
            if request.content_type != "application/json":
                raise web.HTTPUnsupportedMediaType(text="Send application/json.")
        return await handler(request)

    return guard


async def add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    # A guest has a policy of its own, and ours would keep it out of its frame.
    if not is_guests(request.path):
        response.headers.update(_HEADERS)


def is_guests(path: str) -> bool:
    return path == GUEST_PATH or path.startswith(f"{GUEST_PATH}/")


def _is_ours(host_header: str, own_names: set[str]) -> bool:
    try:
        host = URL(f"http://{host_header}").host or ""
        return host in own_names or ipaddress.ip_address(host) is not None
    except ValueError:
        return False
