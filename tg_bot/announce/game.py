"""The posts that follow from a change in a running game."""

from collections.abc import Iterator
from dataclasses import replace

from core import notation, view
from core.events import Played
from core.lobby import Lobby, Match, Presence, Stage, match_view
from core.lobby.state import MINUTE
from core.moves import Effect
from tg_bot.announce.destinations import (
    audience,
    board_post,
    group,
    hand_post,
    private,
    turn_post,
    turn_purpose,
)
from tg_bot.content import Subject
from tg_bot.screens import notices, turn
from tg_bot.store.posts import Act, Post

# The bot cannot see talk bury the board, so it assumes so.
BOARD_IS_BURIED_AFTER = 5 * MINUTE


def announce_game(before: Lobby, after: Lobby, bot: str, tapped: int | None) -> Iterator[Post]:
    """In the order in which a chat should get them."""
    old, new = before.match, after.running
    if not old:
        yield from _deal(after)
    else:
        yield from _close_turn(before, after, tapped)
        yield from _lateness(before, after, bot)
        if not new.ending:
            yield from _turnings(old, after)
            yield from _presences(old, after)
            yield from _pauses_and_helicopter(old, after)
    yield from _open_turn(before, after, tapped)
    yield from _board(before, after)
    if old and new.ending:
        yield from _ending(old, after)


def _deal(lobby: Lobby) -> Iterator[Post]:
    match = lobby.running
    for number, seat in enumerate(match.seats):
        # The first player's cards come with their turn.
        if seat.is_attended and number != match.game.turn:
            to = private(seat.player)
            yield to.notify(
                lobby, "hand", turn.waiting(match_view(lobby, number), to.t, dealt=True)
            )


def _close_turn(before: Lobby, after: Lobby, tapped: int | None) -> Iterator[Post]:
    purpose, old = turn_purpose(before), before.running
    if not purpose or purpose == turn_purpose(after):
        return
    seat, to = old.game.turn, private(old.on_turn.player)
    seen = match_view(after, seat)
    if move := _move_between(old, after.running):
        screen = turn.played(seen, move, after.running.seats[seat].missed > 0, to.t)
    else:
        screen = turn.withdrawn(seen, to.t)
    yield replace(to.post(after, purpose, Act.CLOSE, screen), message=tapped)


def _open_turn(before: Lobby, after: Lobby, tapped: int | None) -> Iterator[Post]:
    if not (post := turn_post(after)):
        return
    if turn_purpose(before) != turn_purpose(after):
        yield post
    elif before.running.pause and not after.running.pause:
        yield replace(post, repost=True)  # an edit would make no sound
    elif before.running.turn.chosen != after.running.turn.chosen or post != turn_post(before):
        yield replace(post, message=tapped)


def _lateness(before: Lobby, after: Lobby, bot: str) -> Iterator[Post]:
    was, match = before.running.turn.stage, after.running
    stage = Stage.ON_TIME if match.ending else match.turn.stage
    late = match.on_turn.player
    if was is Stage.ON_TIME and stage is not was:
        to = private(late)
        yield to.notify(after, "reminder", notices.reminder(match_view(after), to.t))
    # With no group, the others are told only if there is something that they can do.
    worth_telling = after.place or after.settings.turn_seconds is None
    if was is Stage.MENTIONED and stage is not was:
        yield from (to.remove(before, "late") for to in audience(before))
    elif stage is Stage.MENTIONED and stage is not was and worth_telling:
        for to in audience(after):
            if to.chat != late.id:
                yield to.show_anew(after, "late", notices.late(match_view(after), bot, to.t))


def _turnings(old: Match, lobby: Lobby) -> Iterator[Post]:
    match = lobby.running
    for number, seat in enumerate(match.seats):
        if match.game.tables[number] is None and old.game.tables[number] is not None:
            purpose, seen = f"turned:{lobby.games}:{number}", match_view(lobby)
            if seat.player.is_person and seat.presence in (Presence.HERE, Presence.AWAY):
                to = private(seat.player)
                yield to.notify(lobby, purpose, notices.you_turned(seen, to.t))
            if there := group(lobby):
                yield there.notify(lobby, purpose, notices.someone_turned(seen, number, there.t))


def _presences(old: Match, lobby: Lobby) -> Iterator[Post]:
    match = lobby.running
    for number, (was, seat) in enumerate(zip(old.seats, match.seats, strict=True)):
        if seat.presence is was.presence or not seat.player.is_person:
            continue
        to = private(seat.player)
        if seat.is_attended:
            if number != match.game.turn:
                yield hand_post(lobby, seat.player)
        elif Presence.UNREACHABLE not in (was.presence, seat.presence):
            notice = notices.on_autopilot(match_view(lobby).lobby, seat.presence, to.t)
            yield to.notify(lobby, "autopilot", notice)


def _pauses_and_helicopter(old: Match, lobby: Lobby) -> Iterator[Post]:
    match = lobby.running
    if old.pause and not match.pause:
        yield from (private(person).remove(lobby, "pause") for person in lobby.people)
    elif match.pause and not old.pause and not lobby.place:
        for seat in match.seats:
            if seat.is_attended and seat is not match.on_turn:
                to = private(seat.player)
                yield to.show_anew(lobby, "pause", notices.paused(match_view(lobby), to.t))
    if match.game.helicopter_circling and not old.game.helicopter_circling:
        for to in audience(lobby):
            yield to.notify(lobby, "helicopter", notices.helicopter_circles(to.t))


def _board(before: Lobby, after: Lobby) -> Iterator[Post]:
    to = group(after)
    if not to or _on_the_board(before) == _on_the_board(after):
        return
    post = board_post(after, to)
    if not before.match:
        yield replace(post, silent=False)  # it tells the group that the game has begun
    elif after.running.ending:
        yield replace(post, act=Act.CLOSE)
    else:
        moved = before.match.game.record != after.running.game.record
        yield replace(post, calm=True, repost_after=BOARD_IS_BURIED_AFTER if moved else None)


def _on_the_board(lobby: Lobby) -> object:
    match = lobby.match
    return match and (
        (match.game.record, match.seats, match.pause, match.helicopter_votes, match.ending),
        (lobby.settings.pictures, group(lobby)),
    )


def _ending(old: Match, lobby: Lobby) -> Iterator[Post]:
    listeners = [
        private(seat.player)
        for was, seat in zip(old.seats, lobby.running.seats, strict=True)
        if seat.player.is_person and was.presence in (Presence.HERE, Presence.AWAY)
    ]
    for to in audience(lobby):
        yield to.remove(lobby, "question")
    for to in (*listeners, *filter(None, [group(lobby)])):
        yield to.notify(lobby, f"end:{lobby.games}", to.recipe(lobby, Subject.WINNER))


def _move_between(old: Match, new: Match) -> Played | None:
    move = next(notation.read(new.game.record[len(old.game.record) :]), None)
    if move is None:
        return None
    cancelled = view(old.game).effect(move) is Effect.CANCELS
    return Played(old.game.turn, move.card, move.target, cancelled)
