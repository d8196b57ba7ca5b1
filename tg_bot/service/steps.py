"""Work that grows with a group or a history, in commits that each stay small."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from core.lobby import Lobby
from tg_bot.service.context import Context
from tg_bot.store.unit_of_work import LostRace

T = TypeVar("T")


async def in_steps(
    context: Context, items: Sequence[T], do: Callable[[Context, Sequence[T]], Awaitable[None]]
) -> Sequence[T]:
    """The last step is staged in `context`, and its items are returned. Usually it is the only one.

    Earlier ones commit at once, and are taken again if the last one fails: they must bear that.
    """
    size = context.setup.limits.lobbies_a_commit
    last = max(0, len(items) - size)
    for start in range(0, last, size):
        while True:
            step = Context(context.work.beside(), context.setup)
            with suppress(LostRace):
                await do(step, items[start : min(start + size, last)])
                if step.work.has_staged:
                    await step.work.commit()
                break
    await do(context, items[last:])
    return items[last:]


async def in_each_lobby(
    context: Context, ids: Sequence[str], change: Callable[[Context, Lobby], Awaitable[None]]
) -> None:
    """Each is caught up first."""

    async def do(step: Context, some: Sequence[str]) -> None:
        async for lobby in step.one_by_one(some):
            await change(step, lobby)

    await in_steps(context, ids, do)
