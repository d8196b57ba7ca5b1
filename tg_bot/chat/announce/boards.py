"""The group's board, and those that people have asked for in private."""

from collections.abc import Iterator
from dataclasses import replace

from core.lobby import Lobby, match_view
from core.lobby.state import MINUTE
from tg_bot.chat.announce.destinations import Destination, chat_of, group
from tg_bot.chat.announce.windows import Scene
from tg_bot.content import Keyboard, Subject
from tg_bot.screens.board import board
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
        drawn = board(match_view(lobby), "", to.t, in_group=to.chat < 0, as_picture=False)
        return to.offer(drawn.screen, lobby).keyboard

    return _on_it(before) == _on_it(after) and buttons(before) == buttons(after)


def _on_it(lobby: Lobby) -> object:
    """A board is drawn only when it is sent, so this stands for it in a comparison."""
    match = lobby.match
    return match and (
        (match.game.record, match.seats, match.pause, match.helicopter_votes, match.ending),
        (lobby.settings.pictures, lobby.crowned, lobby.name),
    )
