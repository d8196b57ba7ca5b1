"""The way between the bot and Telegram, when it is not to be loopback's."""

import asyncio
from dataclasses import dataclass, field
from random import Random


@dataclass(frozen=True, slots=True)
class Latency:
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
