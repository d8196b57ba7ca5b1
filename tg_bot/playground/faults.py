"""The record of a call, and the ways in which a test can make one slow or go wrong."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any


@dataclass(eq=False, slots=True)
class Call:
    method: str
    params: dict[str, Any]
    """Decoded alike whatever the body's type: numbers are ints, `reply_markup` is a dict."""
    chat_id: int | None
    at: float
    """When it arrived, by `time.monotonic()`."""
    status: int = 0
    """The HTTP status, or 0 for a call that is still waiting or was never carried out."""
    description: str | None = None


@dataclass(frozen=True, slots=True)
class FloodWait:
    """Refuse with 429 and this `retry_after`."""

    seconds: int


@dataclass(frozen=True, slots=True)
class ServerError:
    """Fail with a 5xx in the Bot API's own JSON."""

    status: int = 500


@dataclass(frozen=True, slots=True)
class ProxyPage:
    """Fail with a 502 whose body is a proxy's HTML."""


@dataclass(frozen=True, slots=True)
class Hang:
    """Say nothing for this long, then close the connection. The call has no effect."""

    seconds: float


@dataclass(frozen=True, slots=True)
class DropAfterEffect:
    """Carry the call out, then close the connection instead of answering."""


@dataclass(frozen=True, slots=True)
class Held:
    """Carry the call out after this long, even if the bot has given up on it by then."""

    seconds: float


@dataclass(frozen=True, slots=True)
class Silence:
    """The connection dies unnoticed: the call has no effect, and nothing ever comes back."""


@dataclass(frozen=True, slots=True)
class Reworded:
    """Carry the call out, and answer with what this makes of its result."""

    change: Callable[[Any], object]


@dataclass(frozen=True, slots=True)
class Latency:
    """Between the bot and Telegram, when it is not to be loopback's."""

    call: float = 0.15  # there and back
    upload: float = 1.5  # the same, for a call with a file
    jitter: float = 0  # each way takes up to this share more or less
    random: Random = field(default_factory=lambda: Random(0))

    async def there(self, with_file: bool = False) -> None:
        """Telegram counts a call against its limits once all of it has come."""
        await self._take((self.upload if with_file else self.call) - self.call / 2)

    async def back(self) -> None:
        await self._take(self.call / 2)

    async def _take(self, seconds: float) -> None:
        await asyncio.sleep(seconds * self.random.uniform(1 - self.jitter, 1 + self.jitter))


Fault = FloodWait | ServerError | ProxyPage | Hang | DropAfterEffect | Held | Silence | Reworded
