"""Keeping each chat's messages true: after a lobby's change, and as windows open and close."""

from dataclasses import replace

from core.lobby import Lobby
from core.lobby.players import ids_of
from tg_bot.actions.panes import has_something_to_show
from tg_bot.chat.announce import notices
from tg_bot.chat.announce.destinations import anew
from tg_bot.chat.announce.scene_changes import afresh_in_the_group, messages_for, recall
from tg_bot.chat.announce.turns import outgoing_game, outgoing_turn
from tg_bot.chat.announce.windows import Scene, guessed_scene
from tg_bot.chat.announce.withholding import spared_chats, withhold
from tg_bot.service import groups, pages
from tg_bot.service.context import Context
from tg_bot.service.events import Saved
from tg_bot.store.page_presence import PAGE_PRESENCE
from tg_bot.store.records import LOBBY, PERSON
from tg_bot.store.windows import THE_GROUP, WINDOWS, Pane, Window


async def introduce(context: Context, saved: Saved) -> None:
    """The rules come with someone's very first seat, or later with their private chat."""
    before = saved.before
    ids = [one.id for one in (*before.players, *before.line) if not one.has_chat]
    ids += [saved.by] if saved.by and not before.member(saved.by) else []
    ids += ids_of(saved.after.people) if saved.after.is_public and saved.is_dealt else ()
    for player in filter(None, map(saved.after.member, ids)):
        person = await context.work.get(PERSON, player.id) if player.has_chat else None
        if person and not person.introduced:
            context.work.enqueue(notices.introduction(saved.after, player))
            context.work.put(PERSON, person.id, replace(person, introduced=True))


async def show_change(context: Context, saved: Saved) -> None:
    before, after = saved.before, saved.after
    if saved.is_new:
        context.work.put(WINDOWS, after.id, ())
    if before == after:
        return
    old = await scene_of(context, before)
    new, presence = old.changed_to(after), await context.page_presence(after)
    context.work.put(WINDOWS, after.id, new.windows)
    spared = spared_chats(before, after, presence)
    messages = list(messages_for(old, new, saved.events, context.setup.links, saved.tapped, spared))
    if presence.pages:
        messages, presence = withhold(messages, before, after, presence, context.now.clock)
        context.work.put(PAGE_PRESENCE, after.id, presence)
    context.work.enqueue(*messages)


async def scene_of(context: Context, lobby: Lobby) -> Scene:
    windows = await context.work.get(WINDOWS, lobby.id)
    return guessed_scene(lobby) if windows is None else Scene(lobby, windows)


def change_scene(context: Context, before: Scene, after: Scene) -> None:
    context.work.put(WINDOWS, after.lobby.id, after.windows)
    context.work.enqueue(*messages_for(before, after, (), context.setup.links))


async def open_window(context: Context, lobby: Lobby, window: Window, in_place: bool) -> None:
    """At the bottom of its chat even if it was open already, or else in place of its last pane."""
    before = await _scene(context, lobby)
    after = before.with_window(window) if _needs_keeping(window, before.lobby) else before
    change_scene(context, before, after)
    await pages.give_code(context, lobby)
    for outgoing in recall(after, window, context.setup.links):
        context.work.enqueue(replace(outgoing, repost=not in_place))
    if window.reader != THE_GROUP and after != before:
        context.work.link(window.reader, LOBBY, lobby.id)


async def close_window(context: Context, lobby: Lobby, window: Window) -> None:
    before = await _scene(context, lobby)
    change_scene(context, before, before.without(window))


def repeat_turn(context: Context, lobby: Lobby) -> None:
    if awaited := outgoing_turn(lobby):
        context.work.enqueue(anew(awaited))


def show_solo_game_in(context: Context, lobby: Lobby, message: int) -> None:
    """That message becomes the game's one, and any other copy goes."""
    if outgoing := outgoing_game(lobby):
        context.work.enqueue(replace(outgoing, message=message))


async def redraw_pictures(context: Context, person: int) -> None:
    """Their turns, hands and boards, once they have chosen between pictures and text."""
    for lobby in await context.lobbies_of(person):
        if not (lobby.match and lobby.settings.pictures):
            continue
        scene = await _scene(context, lobby)
        boards = (one for one in scene.windows if (one.reader, one.pane) == (person, Pane.BOARD))
        for window in (Window(person, Pane.HAND), *boards):
            for outgoing in recall(scene, window, context.setup.links):
                context.work.enqueue(replace(outgoing, repost=False))


async def restore(context: Context, chat: int, topic: int | None = None) -> None:
    """Show again what could not be shown, in one topic or all."""

    async def show(step: Context, lobby: Lobby) -> None:
        if lobby.is_in_use:
            saved = await step.save(replace(lobby, cut_off=False))
            step.work.enqueue(*afresh_in_the_group(saved, step.setup.links))

    await groups.in_each(context, chat, topic, show)


async def _scene(context: Context, lobby: Lobby) -> Scene:
    return await scene_of(context, await context.catch_up(lobby.id) or lobby)


def _needs_keeping(window: Window, lobby: Lobby) -> bool:
    """A group's board and lobby, and an invitation lobby, are kept on screen with no window."""
    if window.reader == THE_GROUP and window.pane in (Pane.BOARD, Pane.LOBBY):
        return False
    is_there_anyway = window.pane is Pane.LOBBY and not lobby.place and lobby.queued(window.reader)
    return not is_there_anyway and has_something_to_show(window, lobby)
