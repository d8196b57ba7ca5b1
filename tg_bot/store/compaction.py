"""Clears forgotten names from the private Redis's files, which keep every write until rewritten."""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from tg_bot.store import backup_state
from tg_bot.store.append_only import COPIES
from tg_bot.store.connection import Store, StoreAway

# Together under a day: a name can reach a copy just before the rewrite that would have cleared it.
REWRITE_SECONDS = 3 * 3600
COPY_SECONDS = 20 * 3600
CLOCK_SLACK = 60
STOP_SECONDS = 60

log = logging.getLogger(__name__)


def note_rewrite(folder: Path) -> None:
    """On disk, so that the hours add up over restarts."""
    (folder / "rewritten").touch()


async def keep_clearing(store: Store, folder: Path) -> None:
    while True:
        try:
            for copy in (folder / COPIES).glob("*"):
                if is_older(copy, COPY_SECONDS):
                    copy.unlink(missing_ok=True)
            if is_older(folder / "rewritten", REWRITE_SECONDS):
                await _rewrite(store, folder)
        except (StoreAway, OSError) as error:
            log.warning(
                "Forgotten names cannot be cleared from the private Redis's files. "
                f"Check the free disk and memory, and {folder / 'redis.log'}. Still trying.",
                extra={"cause": str(error)},
            )
        await asyncio.sleep(store.limits.rewrite_check_seconds)


async def clear_before_stop(store: Store, folder: Path) -> None:
    """If somebody has been forgotten, since nothing clears the files of a stopped Redis."""
    try:
        state = await asyncio.wait_for(backup_state.read(store), 2)
        if state.forgotten != state.cleared:
            for copy in (folder / COPIES).glob("*"):
                copy.unlink(missing_ok=True)
            await asyncio.wait_for(_rewrite(store, folder), STOP_SECONDS)
    except (StoreAway, OSError) as error:
        log.warning(
            "Any forgotten name stays in the private Redis's files until the bot runs again. "
            f"Check the free disk and memory, and {folder / 'redis.log'}.",
            extra={"cause": str(error) or "no answer"},
        )
        return
    with suppress(StoreAway):
        await backup_state.note(store, "cleared", state.forgotten)


def is_older(file: Path, seconds: float) -> bool:
    """Also if its age cannot be known: it is missing, or the clock has been set back."""
    try:
        return not -CLOCK_SLACK < time.time() - file.stat().st_mtime < seconds
    except FileNotFoundError:
        return True


async def _rewrite(store: Store, folder: Path) -> None:
    await _at_rest(store)  # one that is under way may have begun before a name was forgotten
    try:
        await store.command("BGREWRITEAOF")
    except StoreAway as error:
        if "already in progress" not in str(error):  # another replica's, which will do
            raise
    if (await _at_rest(store))["aof_last_bgrewrite_status"] != "ok":
        raise StoreAway("the rewrite failed")
    note_rewrite(folder)


async def _at_rest(store: Store) -> dict[str, Any]:
    while True:
        state: dict[str, Any] = await store.command("INFO", "persistence")
        if not (state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"]):
            return state
        await asyncio.sleep(0.1)
