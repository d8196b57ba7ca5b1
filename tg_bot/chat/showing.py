"""Opening and closing windows. From then on they follow their lobby by themselves."""

from dataclasses import replace

from core.lobby import Lobby
from tg_bot.chat.announce.destinations import anew
from tg_bot.chat.announce.recalls import recall
from tg_bot.chat.announce.turns import outgoing_game, outgoing_turn
from tg_bot.chat.announce.windows import Scene, has_something_to_show
from tg_bot.service.context import Context
from tg_bot.store.records import LOBBY
from tg_bot.store.windows import THE_GROUP, Pane, Window


async def open_window(context: Context, lobby: Lobby, window: Window, in_place: bool) -> None:
    """At the bottom of its chat even if it was open already, or else in place of its last pane."""
    before = await _scene(context, lobby)
    after = before.with_window(window) if _needs_keeping(window, before.lobby) else before
    context.change_scene(before, after)
    await context.give_code(lobby)
    context.enqueue(
        replace(outgoing, repost=not in_place)
        for outgoing in recall(after, window, context.setup.bot)
    )
    if window.reader != THE_GROUP and after != before:
        context.work.link(window.reader, LOBBY, lobby.id)


async def close_window(context: Context, lobby: Lobby, window: Window) -> None:
    before = await _scene(context, lobby)
    context.change_scene(before, before.without(window))


def repeat_turn(context: Context, lobby: Lobby) -> None:
    if awaited := outgoing_turn(lobby):
        context.work.enqueue(anew(awaited))


def show_solo_game_in(context: Context, lobby: Lobby, message: int) -> None:
    """That message becomes the game's one, and any other copy goes."""
    if outgoing := outgoing_game(lobby):
        context.work.enqueue(replace(outgoing, message=message))


async def redraw_for(context: Context, lobby: Lobby, person: int) -> None:
    """Whatever they have on screen that can be a picture."""
    scene = await _scene(context, lobby)
    windows = [Window(person, Pane.HAND)]
    windows += [w for w in scene.windows if (w.reader, w.pane) == (person, Pane.BOARD)]
    for window in windows:
        messages = recall(scene, window, context.setup.bot)
        context.enqueue(replace(outgoing, repost=False) for outgoing in messages)


async def _scene(context: Context, lobby: Lobby) -> Scene:
    return await context.scene(await context.catch_up(lobby.id) or lobby)


def _needs_keeping(window: Window, lobby: Lobby) -> bool:
    """A group's board and lobby, and an invitation lobby, are kept on screen with no window."""
    if window.reader == THE_GROUP and window.pane in (Pane.BOARD, Pane.LOBBY):
        return False
    is_there_anyway = window.pane is Pane.LOBBY and not lobby.place and lobby.queued(window.reader)
    return not is_there_anyway and has_something_to_show(window, lobby)
