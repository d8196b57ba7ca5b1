"""Live updates: a stream of server-sent events, each with the chats that have changed."""

import asyncio
import json
import secrets
from contextlib import suppress

from aiohttp import web

from ..wire import Json
from .cast import MAX_PEOPLE, Cast
from .snapshot import describe_chat

RECONNECT_MILLISECONDS = 500
# One move changes several chats; a short pause sends them together.
GATHER_SECONDS = 0.02
RECHECK_SECONDS = 1


class Feed:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._run = secrets.token_hex(8)
        """Tells a page that outlived its server that the ids it knows mean nothing now."""

    async def stream(self, request: web.Request) -> web.StreamResponse:
        cast = self._cast
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        hello = {
            "run": self._run,
            "botUsername": cast.tg.bot_username,
            "maxPeople": MAX_PEOPLE,
        }
        sent: dict[int, Json] = {}
        with suppress(ConnectionError):
            await response.write(f"retry: {RECONNECT_MILLISECONDS}\n".encode())
            await response.write(_event("hello", hello))
            while True:
                chats = [describe_chat(cast, chat) for chat in cast.chats]
                if changed := [chat for chat in chats if chat != sent.get(chat["id"])]:
                    sent |= {chat["id"]: chat for chat in changed}
                    await response.write(_event("chats", changed))
                else:
                    await cast.tg.next_change(RECHECK_SECONDS)
                await asyncio.sleep(GATHER_SECONDS)
        return response


def _event(name: str, data: object) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n".encode()
