"""Finished games as frames. Each is written once, however many ask for it."""

import asyncio
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice

import orjson
from cachetools import LRUCache

from tg_bot.locales import Language
from tg_bot.mini_app.player_views import replay_steps
from tg_bot.screens.page.frames import Replay
from tg_bot.service.watching import Snapshot

KEPT_BYTES = 8 * 2**20


class Replays:
    def __init__(self, steps_a_part: int) -> None:
        self._steps_a_part = steps_a_part
        self._kept = LRUCache[Hashable, list[bytes]](KEPT_BYTES, _size)
        self._writing = asyncio.Lock()

    async def parts(self, snapshot: Snapshot, t: Language) -> Sequence[bytes]:
        """Each is some steps in JSON, with commas between them and no brackets."""
        if not snapshot.log:
            return ()
        key = snapshot.code, t, snapshot.log.lobby.running.seats  # which change if one is forgotten
        if key not in self._kept:
            async with self._writing:
                if key not in self._kept:
                    self._kept[key] = await self._write(snapshot, t)
        return self._kept[key]

    def frames(self, code: str, parts: Sequence[bytes], in_parts: bool) -> Iterator[bytes]:
        if not (in_parts and parts):
            parts = [b",".join(parts)]
        for number, steps in enumerate(parts):
            start, more = number * self._steps_a_part, number + 1 < len(parts)
            empty = Replay(type="replay", game=code, start=start, more=more, refusal=None, steps=[])
            yield b"%b%b]}" % (orjson.dumps(empty).removesuffix(b"]}"), steps)

    async def _write(self, snapshot: Snapshot, t: Language) -> list[bytes]:
        steps, parts = replay_steps(snapshot, t), []
        while part := list(islice(steps, self._steps_a_part)):
            parts.append(orjson.dumps(part)[1:-1])
            await asyncio.sleep(0)  # a long game takes a while
        return parts


def _size(parts: list[bytes]) -> int:
    return min(sum(map(len, parts)), KEPT_BYTES)  # or the cache would refuse a very long game
