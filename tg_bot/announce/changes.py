"""Screens follow from state: the posts that take every chat from one lobby to the next."""

from collections.abc import Iterator
from dataclasses import replace

from core.lobby import Lobby, without_secrets
from tg_bot.announce.destinations import audience, lobby_post
from tg_bot.announce.game import announce_game
from tg_bot.screens.lobby import still_waiting
from tg_bot.screens.settings import settings_screen
from tg_bot.store.posts import Act, Post


def announce(before: Lobby, after: Lobby, bot: str, tapped: int | None) -> Iterator[Post]:
    """`tapped` is the turn's message that the change came from, if it did."""
    if not before.match:
        yield from _lobby(before, after, bot)
    if bool(before.match) == bool(after.match):
        yield from _settings(before, after)
    if after.match:
        yield from announce_game(before, after, bot, tapped)


def _lobby(before: Lobby, after: Lobby, bot: str) -> Iterator[Post]:
    had = {to.chat: to for to in audience(before)}
    has = {} if after.match else {to.chat: to for to in audience(after)}
    for chat, to in had.items():
        if chat not in has and (after.match or chat > 0):
            for purpose in ("lobby", "waiting", "settings", "question"):
                yield to.remove(before, purpose)
    for chat, to in has.items():
        post = lobby_post(after, to, bot)
        if after.is_open and (not before.is_open or chat not in had):
            yield replace(post, repost=True)
        elif chat in had and post != lobby_post(before, had[chat], bot):
            yield post if after.is_open else replace(post, act=Act.REFRESH)
        if after.has_waited and not before.has_waited:
            yield to.show_anew(after, "waiting", still_waiting(after, to.t))
        elif before.has_waited and before.missing != after.missing:
            yield to.post(after, "waiting", Act.REFRESH, still_waiting(after, to.t))
        if before.has_waited and before.is_open and not after.is_open:
            yield to.remove(after, "waiting")


def _settings(before: Lobby, after: Lobby) -> Iterator[Post]:
    if (before.settings, before.players) != (after.settings, after.players):
        for to in audience(after):
            panel = settings_screen(without_secrets(after), bool(after.match), to.t)
            yield to.post(after, "settings", Act.REFRESH, panel)
