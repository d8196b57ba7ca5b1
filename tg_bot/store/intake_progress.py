"""How much of what Telegram holds has been taken in. Times are on the deadline clock."""

from enum import StrEnum

from tg_bot.store.connection import Store, named

BACKLOG_HOLDS_SECONDS = 150  # as long as Telegram keeps a tap


class Backlog(StrEnum):
    """Of the updates that wait for a webhook."""

    CLEAR = "clear"
    UNSURE = "unsure"  # some wait, perhaps only for a moment
    DRAINING = "draining"
    STUCK = "stuck"


async def clock(store: Store) -> float:
    return (await _hear(store))["clock"]


async def ask(store: Store, at: float) -> bool:
    """Whether all that Telegram held then is in. If not, the heartbeats pass the question on."""
    return (await _hear(store, wanted=at))["heard"] >= at


async def note(store: Store, up_to: float) -> None:
    await _hear(store, heard=up_to)


async def judge_backlog(store: Store, pending: int, error_date: int) -> tuple[Backlog, bool]:
    """And whether it falls to the caller to restart Telegram's deliveries."""
    reply = named(
        await store.run(
            "backlog", pending=pending, error=error_date, longest=BACKLOG_HOLDS_SECONDS * 1000
        )
    )
    return Backlog(reply["state"]), bool(reply["restart"])


async def _hear(store: Store, heard: float = 0, wanted: float = 0) -> dict[str, float]:
    reply = await store.run("hear", heard=round(heard * 1000), wanted=round(wanted * 1000))
    return {name: milliseconds / 1000 for name, milliseconds in named(reply).items()}
