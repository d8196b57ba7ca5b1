"""The group's board, those that people have asked for in private, and a cup's bracket."""

from collections.abc import Iterator
from dataclasses import replace

from core.lobby import Lobby, match_view, offers_stand
from core.lobby.night import Round
from core.lobby.state import MINUTE
from tg_bot.chat.announce.destinations import Destination, anew, chat_of, group, private
from tg_bot.chat.announce.windows import Scene
from tg_bot.content import Keyboard, Links, Subject
from tg_bot.screens.board import board
from tg_bot.screens.bracket import bracket
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.windows import Pane

# The bot cannot see talk bury the board, so it assumes so.
BOARD_IS_BURIED_AFTER = 5 * MINUTE


def outgoing_board(lobby: Lobby, to: Destination) -> Outgoing:
    # A group keeps each game's board, and a private chat only the latest.
    purpose = f"board:{lobby.games}" if to.chat < 0 else "board"
    outgoing = to.outgoing(lobby, purpose, Act.SHOW, to.deferred(lobby, Subject.BOARD))
    # The group's first tells it that the game has begun, whichever message gets to send it.
    return replace(outgoing, silent=True, first_is_loud=to.chat < 0 and lobby.match is not None)


def group_board(before: Lobby, after: Lobby) -> Iterator[Outgoing]:
    to = group(after)
    if not (to and after.match) or (group(before) == to and _look_alike(before, after, to)):
        return
    outgoing = outgoing_board(after, to)
    if not before.match:
        yield replace(outgoing, silent=False)
    elif after.match.ending:
        yield replace(outgoing, act=Act.CLOSE)
    else:
        moved = before.match.game.record != after.match.game.record
        may_repost = moved and not after.is_one_of_several
        yield replace(
            outgoing, calm=True, repost_after=BOARD_IS_BURIED_AFTER if may_repost else None
        )


def private_boards(before: Scene, after: Scene) -> Iterator[Outgoing]:
    old, new = before.lobby, after.lobby
    for window in before.windows:
        if window.pane is not Pane.BOARD:
            continue
        to = chat_of(window, new if window in after.windows else old)
        outgoing = outgoing_board(new, to)
        if not new.under_way:
            yield replace(outgoing, act=Act.CLOSE)
        elif not after.fills_spot_of(window):
            yield replace(outgoing, act=Act.REMOVE, content=None)
        elif (old.place, chat_of(window, old)) != (new.place, to) or not _look_alike(old, new, to):
            yield replace(outgoing, act=Act.REFRESH, calm=True)


def _look_alike(before: Lobby, after: Lobby, to: Destination) -> bool:
    def buttons(lobby: Lobby) -> Keyboard:
        drawn = board(match_view(lobby), Links(""), to.t, in_group=to.chat < 0, as_picture=False)
        return to.offer(drawn.screen, lobby).keyboard

    if _on_it(before) != _on_it(after):
        return False
    return offers_stand(before, after) or buttons(before) == buttons(after)


def _on_it(lobby: Lobby) -> object:
    """A board is drawn only when it is sent, so this stands for it in a comparison."""
    match = lobby.match
    return match and (
        (match.game.record, match.seats, match.pause, match.helicopter_votes, match.ending),
        (lobby.settings.pictures, lobby.crowned, lobby.name),
    )


def cup_bracket(before: Lobby, after: Lobby) -> Iterator[Outgoing]:
    old, cup = before.cup, after.cup
    if not cup or (old, group(before)) == (cup, group(after)):
        return
    purpose, readers = f"cup:{cup.number}", _readers(after)
    for gone in () if after.place else _readers(before):
        if all(to.chat != gone.chat for to in readers):
            yield gone.outgoing(after, purpose, Act.REMOVE)
    for to in readers:
        outgoing = to.outgoing(after, purpose, Act.SHOW, bracket(cup, to.t))
        if cup.round is Round.OVER:
            yield replace(outgoing, act=Act.CLOSE)
        elif old and old.round is not cup.round:
            yield anew(outgoing)  # the heats' endings have buried it
        else:
            yield replace(outgoing, calm=old is not None)


def _readers(lobby: Lobby) -> list[Destination]:
    if there := group(lobby):
        return [there]
    entrants = lobby.cup.entrants if lobby.cup else ()
    return [private(one.player) for one in entrants if one.player.is_person and not one.is_gone]
