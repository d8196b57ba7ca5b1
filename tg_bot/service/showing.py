"""Opening and closing windows. From then on they follow their lobby by themselves."""

from dataclasses import replace

from core.lobby import Lobby
from tg_bot.announce.destinations import anew
from tg_bot.announce.recalls import recall
from tg_bot.announce.turns import turn_post
from tg_bot.announce.windows import Scene, has_something_to_show
from tg_bot.service.context import Context
from tg_bot.store.records import LOBBY
from tg_bot.store.windows import THE_GROUP, Pane, Window


async def open_window(context: Context, lobby: Lobby, window: Window, in_place: bool) -> None:
    """At the bottom of its chat even if it was open already, or else in place of its last pane."""
    before = await _scene(context, lobby)
    after = before.with_window(window) if _needs_keeping(window, before.lobby) else before
    context.change_scene(before, after)
    context.post(
        replace(post, repost=not in_place) for post in recall(after, window, context.setup.bot)
    )
    if window.reader != THE_GROUP and after != before:
        context.work.link(window.reader, LOBBY, lobby.id)


async def close_window(context: Context, lobby: Lobby, window: Window) -> None:
    before = await _scene(context, lobby)
    context.change_scene(before, before.without(window))


def repeat_turn(context: Context, lobby: Lobby) -> None:
    if awaited := turn_post(lobby):
        context.work.post(anew(awaited))


async def _scene(context: Context, lobby: Lobby) -> Scene:
    return await context.scene(await context.catch_up(lobby.id) or lobby)


def _needs_keeping(window: Window, lobby: Lobby) -> bool:
    """A group's board and lobby, and an invitation lobby, are kept on screen with no window."""
    if window.reader == THE_GROUP and window.pane in (Pane.BOARD, Pane.LOBBY):
        return False
    is_there_anyway = window.pane is Pane.LOBBY and not lobby.place and lobby.player(window.reader)
    return not is_there_anyway and has_something_to_show(window, lobby)
