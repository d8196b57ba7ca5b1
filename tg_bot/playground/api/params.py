"""A call's parameters, read alike from a query, JSON, a form or a multipart body."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from aiohttp import web

from ..errors import bad_request
from ..files import Upload

# A form sends every value as a string. All but these hold JSON if they parse as JSON.
_TEXT_FIELDS = frozenset(
    {
        "callback_query_id",
        "caption",
        "description",
        "document",
        "inline_message_id",
        "inline_query_id",
        "language_code",
        "parse_mode",
        "photo",
        "secret_token",
        "short_description",
        "text",
        "url",
    }
)


@dataclass(frozen=True, slots=True)
class Params:
    values: dict[str, Any]

    def text(self, name: str) -> str:
        value = self.values.get(name)
        text = "" if value is None else str(value)
        try:
            text.encode()
        except UnicodeEncodeError:
            raise bad_request("strings must be encoded in UTF-8") from None
        return text

    def number(self, name: str, default: int = 0) -> int:
        value = self.values.get(name)
        if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
            return int(value)
        return default

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("true", "yes", "1")

    def nested(self, name: str) -> "Params":
        value = self.values.get(name) or {}
        if not isinstance(value, dict):
            raise bad_request(f"can't parse {name.replace('_', ' ')} JSON object")
        return Params(value)

    def file(self, source: object) -> object:
        """Follow an `attach://name` reference to the upload of that name."""
        if isinstance(source, str) and source.startswith("attach://"):
            return self.values.get(source.removeprefix("attach://"))
        return source


async def read_params(request: web.Request) -> Params:
    fields: dict[str, Any] = dict(request.query)
    try:
        if request.content_type == "application/json":
            fields |= json.loads(await request.read() or b"{}")
        else:
            fields |= await request.post()
    except (ValueError, TypeError, RecursionError):
        raise bad_request("can't parse the request's body") from None
    return Params({name: _decode(name, value) for name, value in fields.items()})


def _decode(name: str, value: object) -> object:
    if isinstance(value, web.FileField):
        with value.file:
            return Upload(value.filename, value.file.read())
    if isinstance(value, str) and name not in _TEXT_FIELDS:
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value
