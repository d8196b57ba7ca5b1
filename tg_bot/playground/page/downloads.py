"""What the browser fetches: the page's own files, and the bot's photos and documents."""

from importlib import resources
from urllib.parse import quote

from aiohttp import web

from ..errors import Refusal
from ..files import File, FileKind
from .crowd import Cast

# Spelt out, because some systems' own tables call a script plain text.
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


class Downloads:
    def __init__(self, cast: Cast) -> None:
        self._files = cast.tg.files
        folder = resources.files(__package__) / "static"
        self._static = {
            file.name: file.read_text("utf-8")
            for file in folder.iterdir()
            if file.name.rpartition(".")[2] in _TYPES
        }
        self._index = self._static.pop("index.html").replace('lang="en"', f'lang="{cast.language}"')

    async def index(self, request: web.Request) -> web.Response:
        return web.Response(text=self._index, content_type="text/html")

    async def static(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._static:
            raise web.HTTPNotFound
        return web.Response(text=self._static[name], content_type=_TYPES[name.rpartition(".")[2]])

    async def photo(self, request: web.Request) -> web.Response:
        content = self._find("photo", request).content
        is_png = content.startswith(b"\x89PNG")
        return web.Response(body=content, content_type="image/png" if is_png else "image/jpeg")

    async def document(self, request: web.Request) -> web.Response:
        file = self._find("document", request)
        disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return web.Response(body=file.content, headers={"Content-Disposition": disposition})

    def _find(self, kind: FileKind, request: web.Request) -> File:
        try:
            file = self._files.resolve(kind, request.match_info["id"])
        except Refusal:
            raise web.HTTPNotFound(text=f"There is no such {kind}.") from None
        if not file.content:
            raise web.HTTPGone(text=f"This {kind} is too old to have been kept.")
        return file
