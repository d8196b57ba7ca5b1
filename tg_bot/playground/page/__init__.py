"""A web page on which one person plays everyone in a group of the stand-in."""

from .server import serve_page

__all__ = ["serve_page"]
