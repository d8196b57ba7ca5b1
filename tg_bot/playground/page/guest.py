"""A Mini App that is served from the page's own origin, so that one port is enough."""

from aiohttp import web
from yarl import URL

GUEST_PATH = "/app"


def is_guests(path: str) -> bool:
    return path == GUEST_PATH or path.startswith(f"{GUEST_PATH}/")


def without_origin(launch_url: str) -> str:
    """The bot knows the page by one address, and a visitor may have come by another."""
    url = URL(launch_url, encoded=True)
    if not is_guests(url.path):
        raise web.HTTPBadRequest(text="This Mini App is not in the playground.")
    return str(url.relative())
