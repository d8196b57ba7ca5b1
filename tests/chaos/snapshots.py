"""A crowd's lobby with the games beside it, read in one command again and again while it plays."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from redis import RedisError

from core.lobby import Lobby, sides
from core.lobby.night import GameName
from tg_bot.store.records import GROUP, LOBBY

EVERY_SECONDS = 0.2


@dataclass(frozen=True, slots=True)
class Snapshot:
    lobby: Lobby
    sides: list[Lobby]  # every record that there is, running or not


def take(server, prefix, chat):
    """None until the group has a lobby."""
    key = GROUP.key(chat)
    text = server.client.get(prefix + key)
    if not (id := text and GROUP.read(key, text).lobbies.get(0)):
        return None
    keys = [prefix + LOBBY.key(one) for one in (id, *(sides.side_id(id, n) for n in GameName))]
    texts = zip(keys, server.client.mget(keys), strict=True)
    lobby, *beside = (_read(key, text) for key, text in texts if text)
    return Snapshot(lobby, beside)


async def keep_taking(run):
    while True:
        await asyncio.sleep(EVERY_SECONDS)
        for party in [one for one in run.parties if one.plan.rounds and not one.ended_at]:
            taken = run.journal.snapshots[party.group.id]
            with suppress(RedisError):
                new = await asyncio.to_thread(
                    take, run.redis.master, run.store.prefix, party.group.id
                )
                if new and [new] != taken[-1:]:
                    taken.append(new)


@lru_cache(200)
def _read(key, text):
    return LOBBY.read(key, text)
