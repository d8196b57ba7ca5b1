"""Waiting for /healthz."""

import asyncio

from tests.support.servers import http


async def health_becomes(port, status):
    async with asyncio.timeout(30):
        while (answer := await http("GET", port, "/healthz"))[0] != status:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return answer[1]
