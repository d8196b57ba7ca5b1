"""A web page on which one person plays everyone in a group of the stand-in."""

from .guard import GUEST_PATH
from .server import serve_page

__all__ = ["GUEST_PATH", "serve_page"]
