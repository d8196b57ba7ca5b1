"""What the browser fetches: the page's own files, and the bot's photos and documents."""

from functools import partial
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from ..errors import Refusal
from ..files import FileKind, Files
from .crowd import Cast

_STATIC = Path(__file__).with_name("static")


def routes(cast: Cast) -> list[web.AbstractRouteDef]:
    page = (_STATIC / "index.html").read_text("utf-8")

    async def index(request: web.Request) -> web.Response:
        text = page.replace('lang="en"', f'lang="{cast.language}"')
        return web.Response(text=text, content_type="text/html")

    return [
        web.get("/", index),
        web.static("/static", _STATIC),
        web.get("/files/photo/{id}", partial(_file, cast.tg.files, "photo")),
        web.get("/files/document/{id}", partial(_file, cast.tg.files, "document")),
    ]


async def _file(files: Files, kind: FileKind, request: web.Request) -> web.Response:
    try:
        file = files.resolve(kind, request.match_info["id"])
    except Refusal:
        raise web.HTTPNotFound(text=f"There is no such {kind}.") from None
    if not file.content:
        raise web.HTTPGone(text=f"This {kind} is too old to have been kept.")
    if kind == "photo":
        return web.Response(body=file.content, content_type="image/jpeg")
    disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
    return web.Response(body=file.content, headers={"Content-Disposition": disposition})
