"""The message of the awaited turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.events import Played
from core.lobby import Lobby, match_view
from core.lobby.changes import LobbyEvent
from tg_bot.announce.destinations import anew, private
from tg_bot.screens import turn as screens
from tg_bot.store.posts import Act, Post


def awaited_person(lobby: Lobby) -> int | None:
    match = lobby.match
    is_awaited = match and not match.ending and match.on_turn.is_attended
    return lobby.running.on_turn.player.id if is_awaited else None


def turn_post(lobby: Lobby) -> Post | None:
    purpose = _purpose(lobby)
    if not purpose:
        return None
    to, seen = private(lobby.running.on_turn.player), match_view(lobby, lobby.running.game.turn)
    return to.post(lobby, purpose, Act.SHOW, screens.turn(seen, to.t))


def close_turn(
    before: Lobby, after: Lobby, events: Sequence[LobbyEvent], tapped: int | None
) -> Iterator[Post]:
    purpose = _purpose(before)
    if not purpose or purpose == _purpose(after):
        return
    seat, to = before.running.game.turn, private(before.running.on_turn.player)
    seen = match_view(after, seat)
    if move := next((event for event in events if isinstance(event, Played)), None):
        screen = screens.played(seen, move, after.running.seats[seat].missed > 0, to.t)
    else:
        screen = screens.withdrawn(seen, to.t)
    yield replace(to.post(after, purpose, Act.CLOSE, screen), message=tapped)


def open_turn(before: Lobby, after: Lobby, tapped: int | None) -> Iterator[Post]:
    if not (post := turn_post(after)):
        return
    if _purpose(before) != _purpose(after):
        yield post
    elif before.running.pause and not after.running.pause:
        yield anew(post)  # an edit would make no sound
    elif before.running.turn.chosen != after.running.turn.chosen or post != turn_post(before):
        yield replace(post, message=tapped)


def _purpose(lobby: Lobby) -> str | None:
    return f"turn:{lobby.games}:{lobby.running.turn_number}" if awaited_person(lobby) else None
