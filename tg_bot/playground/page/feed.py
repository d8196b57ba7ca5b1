"""Live updates: a stream of server-sent events, each with the chats that have changed.

Of the crowd's chats a stream has only the one that its `?look=` names.
"""

import asyncio
import json
import secrets
from contextlib import suppress

from aiohttp import web

from ..wire import Json
from .crowd import MAX_CROWD, MAX_PEOPLE, Cast
from .snapshot import describe_chat, describe_crowd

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
            "maxCrowd": MAX_CROWD,
        }
        sent: dict[int, Json] = {}
        sent_crowd: list[Json] = []
        with suppress(ConnectionError):
            await response.write(f"retry: {RECONNECT_MILLISECONDS}\n".encode())
            await response.write(_event("hello", hello))
            while True:
                if (crowd := describe_crowd(cast)) != sent_crowd:
                    sent_crowd = crowd
                    await response.write(_event("crowd", crowd))
                chats = self._chats(request.query.get("look"))
                if changed := [chat for chat in chats if chat != sent.get(chat["id"])]:
                    sent |= {chat["id"]: chat for chat in changed}
                    await response.write(_event("chats", changed))
                else:
                    await cast.tg.next_change(RECHECK_SECONDS)
                await asyncio.sleep(GATHER_SECONDS)
        return response

    def _chats(self, look: str | None) -> list[Json]:
        cast = self._cast
        shown = cast.people + [person for person in cast.crowd.members if str(person.id) == look]
        chats = [cast.group, *(person.chat for person in shown), cast.elsewhere]
        return [describe_chat(cast, chat, shown) for chat in chats]


def _event(name: str, data: object) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n".encode()
