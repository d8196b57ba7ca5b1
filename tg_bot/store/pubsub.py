"""What replicas tell each other about a lobby, for the pages on it. None of it is stored."""

import asyncio
from collections.abc import AsyncIterator, Container
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError
from redis.asyncio.connection import AbstractConnection

from core import Event
from tg_bot.store.connection import Store, StoreAway

CHANNEL = "bulletins"
ANY_LOBBY = "*"


@dataclass(frozen=True, slots=True)
class Committed:
    """The lobby has changed. Whoever cares reads it, so no hand travels here."""

    game: int
    events: tuple[Event, ...] = ()
    id: str = ""  # by which the replica that made it knows it
    kind: Literal["committed"] = "committed"


@dataclass(frozen=True, slots=True)
class Reacted:
    person: int
    emoji: str
    kind: Literal["reacted"] = "reacted"


@dataclass(frozen=True, slots=True)
class SpectatorCount:
    """Of the spectators at one replica."""

    replica: str
    count: int
    names: tuple[str, ...]
    is_first: bool = False  # so it has yet to hear the other replicas'
    kind: Literal["headcount"] = "headcount"


@dataclass(frozen=True, slots=True)
class Left:
    """A group, perhaps by a ban. Nothing stored says what they watch, so it is for `ANY_LOBBY`."""

    person: int
    kind: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class Seated:
    """Their page has waited for this, and shows no such lobby yet, so it is for `ANY_LOBBY`."""

    person: int
    lobby: str
    kind: Literal["seated"] = "seated"


ReplicaEvent = Committed | Reacted | SpectatorCount | Left | Seated

_ADAPTER = TypeAdapter[ReplicaEvent](Annotated[ReplicaEvent, Field(discriminator="kind")])


def written(lobby: str, event: ReplicaEvent) -> str:
    return f"{lobby} {_ADAPTER.dump_json(event).decode()}"


async def publish(store: Store, lobby: str, event: ReplicaEvent) -> None:
    await store.call("PUBLISH", CHANNEL, written(lobby, event))


async def next_about(
    subscription: AbstractConnection, lobbies: Container[str], quiet: float = 2
) -> tuple[str, ReplicaEvent]:
    """Raises `StoreAway` once any may have been missed. A quiet Redis is pinged."""
    while True:
        reply = await subscription.read_response(timeout=quiet)
        if reply is None:
            await subscription.send_command("PING")
            reply = await subscription.read_response(timeout=quiet)
        if not isinstance(reply, list):  # no answer, or one on a connection made anew
            raise StoreAway("the subscription is lost")
        lobby, _, text = reply[-1].partition(" ")
        if reply[0] == "message" and (lobby in lobbies or lobby == ANY_LOBBY):
            with suppress(ValidationError):  # a later release's
                return lobby, _ADAPTER.validate_json(text)
        await asyncio.sleep(0)


@asynccontextmanager
async def subscribed(store: Store) -> AsyncIterator[AbstractConnection]:
    async with store.own_connection() as connection:
        await connection.send_command("SUBSCRIBE", store.prefix + CHANNEL)
        await connection.read_response()
        yield connection
