"""The page and its files, each prepared once and served from memory."""

import gzip
import json
import re
from base64 import b64encode
from functools import cache, partial
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web

from tg_bot.locales import closest, codes, language
from tg_bot.screens.page.art import style_sheet
from tg_bot.screens.page.words import notices, phrasebook

TELEGRAM_SCRIPT = "https://telegram.org/js/telegram-web-app.js"

_STATIC = Path(__file__).with_name("static")
# Inside the page, since a line that drops would take a file of its own with the rest.
_BOOT = (_STATIC / "boot.js").read_text(encoding="utf-8")
_BOOT_HASH = f"'sha256-{b64encode(sha256(_BOOT.encode()).digest()).decode()}'"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".json": "application/json"}
_FILE = re.compile(r"(?P<digest>[0-9a-f]{12})/(?P<name>.+)")
_WORDS = re.compile(r"words/(?P<tag>[\w-]+)\.json")
_WEB_CLIENTS = " ".join(f"https://{host}.telegram.org" for host in ("web", "webk", "weba", "webz"))
# The hash of nothing: in a frame, Telegram's script adds an empty style element.
_EMPTY_STYLE = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"
_FOR_EVER = "public, max-age=31536000, immutable"


class _File(NamedTuple):
    content_type: str
    plain: bytes
    packed: bytes

    @classmethod
    def of(cls, content_type: str, text: str) -> "_File":
        plain = text.encode()
        return cls(content_type, plain, gzip.compress(plain, mtime=0))


class Assets:
    """The files lie in a folder named by their digest, so a phone fetches a release once."""

    def __init__(self, url: str, in_playground: bool) -> None:
        self._files = _files()
        self._digest = sha256(b"".join(f.plain for f in self._files.values())).hexdigest()[:12]
        self._make_page = partial(_page, f"{urlsplit(url).path}/{self._digest}", in_playground)
        self._page = self._make_page("")
        self._headers = {
            "Content-Security-Policy": _policy(url, in_playground),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Vary": "Accept-Encoding",
        }

    def name_the_bot(self, bot: str) -> None:
        """So that a phone which cannot run the page can follow its link in the chat."""
        self._page = self._make_page(bot)

    async def serve(self, request: web.Request, tail: str) -> web.StreamResponse:
        """`tail` is what follows the app's own path, with no leading slash."""
        if not tail:
            return self._respond(request, self._page, "no-cache")
        asked = _FILE.fullmatch(tail)
        if not asked or not (file := self._find(asked["name"])):
            raise web.HTTPNotFound
        # During an upgrade, a page from one release may ask a replica of the other.
        return self._respond(
            request, file, _FOR_EVER if asked["digest"] == self._digest else "no-store"
        )

    def _find(self, name: str) -> _File | None:
        if words := _WORDS.fullmatch(name):
            name = f"words/{closest(words['tag'])}.json"
        return self._files.get(name)

    def _respond(self, request: web.Request, file: _File, caching: str) -> web.Response:
        headers = self._headers | {"Cache-Control": caching}
        body = file.plain
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = file.packed, "gzip"
        return web.Response(
            body=body, content_type=file.content_type, charset="utf-8", headers=headers
        )


@cache
def _files() -> dict[str, _File]:
    own = (*_STATIC.rglob("*.js"), *_STATIC.rglob("*.css"))
    texts = {path.relative_to(_STATIC).as_posix(): path.read_text("utf-8") for path in own}
    texts["styles/art.css"] = style_sheet()
    del texts["boot.js"]
    scripts = "".join(texts[name] for name in sorted(texts) if name.endswith(".js"))
    for code in codes():
        book = phrasebook(scripts, language(code))
        texts[f"words/{code}.json"] = json.dumps(book, ensure_ascii=False)
    return {name: _File.of(_TYPES[Path(name).suffix], texts[name]) for name in sorted(texts)}


def _page(folder: str, in_playground: bool, bot: str) -> _File:
    """It names every module, so that a slow line fetches them at once and not import by import."""
    folder = escape(folder)
    relations = {".css": "stylesheet", ".js": "modulepreload"}
    links = [
        f'<link rel="{relation}" href="{folder}/{name}">'
        for name in _files()
        if (relation := relations.get(Path(name).suffix))
    ]
    if not in_playground:
        links.append(f'<script async src="{TELEGRAM_SCRIPT}"></script>')
    template = Template((_STATIC / "index.html").read_text(encoding="utf-8"))
    words = json.dumps({code: notices(language(code)) for code in codes()}, ensure_ascii=False)
    page = template.substitute(
        folder=folder, links="\n".join(links), notices=escape(words), boot=_BOOT, bot=escape(bot)
    )
    return _File.of("text/html", page)


def _policy(url: str, in_playground: bool) -> str:
    address = urlsplit(url)
    is_local = address.scheme == "http"  # the settings allow that on loopback alone
    scripts, ancestors = f"'self' {TELEGRAM_SCRIPT}", _WEB_CLIENTS
    if in_playground:
        scripts = ancestors = "'self'"
    elif is_local:
        ancestors += " http://127.0.0.1:* http://localhost:*"
    directives = {
        "default-src": "'none'",
        "script-src": f"{scripts} {_BOOT_HASH}",
        "style-src": f"'self' {_EMPTY_STYLE}",
        "img-src": "data:",
        # Safari before 15.4 does not count a socket as 'self'.
        "connect-src": f"'self' {'ws' if is_local else 'wss'}://{address.netloc}",
        "base-uri": "'none'",
        "form-action": "'none'",
        "frame-ancestors": ancestors,
    }
    return "; ".join(f"{name} {sources}" for name, sources in directives.items())
