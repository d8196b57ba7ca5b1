"""The messages that take every chat from one scene to the next, or bring one back on request."""

from collections.abc import Container, Iterator, Sequence

from core.lobby import Lobby
from core.lobby.changes import LobbyEvent
from tg_bot.chat.announce import boards, live, notices, turns
from tg_bot.chat.announce.boards import outgoing_board
from tg_bot.chat.announce.destinations import anew, chat_of
from tg_bot.chat.announce.live import live_messages
from tg_bot.chat.announce.turns import outgoing_game
from tg_bot.chat.announce.windows import Scene, who_came_back
from tg_bot.content import Links
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.windows import CHOICE_SLOT, THE_GROUP, Pane, Window


def messages_for(
    before: Scene,
    after: Scene,
    events: Sequence[LobbyEvent],
    links: Links,
    tapped: int | None = None,
    spared: Container[int | None] = (),
) -> Iterator[Outgoing]:
    """In the order in which a chat should get them: tidying up holds up nothing.

    `tapped` is the turn's message that the change came from, if it did. The `spared` chats get
    no turn and no board.
    """
    old, new = before.lobby, after.lobby
    shown, taken_away = live.follow(before, after, links)
    if old.awaited in spared and not tapped:
        yield from turns.drop_turn(old)
    else:
        yield from turns.close_turn(old, new, events, tapped)
    yield from notices.news(old, new, events)
    yield from shown
    yield from boards.cup_bracket(old, new)
    for person in who_came_back(old, new):
        yield from recall(after, Window(person, Pane.HAND), links)
    if new.awaited not in spared:
        yield from turns.open_turn(old, new, tapped)
    if new.place and new.place.chat not in spared:
        yield from boards.group_board(old, new)
    yield from boards.private_boards(before, after)
    yield from notices.endings(old, new, tapped)
    yield from turns.sweeps(old, new, tapped)
    yield from taken_away
    for window in before.windows:
        if window.pane is Pane.CHOICE and not after.fills_spot_of(window):
            yield Outgoing(window.reader, CHOICE_SLOT, Act.REMOVE)


def recall(scene: Scene, window: Window, links: Links) -> Iterator[Outgoing]:
    """Whatever stands in the window's spot. A player's turn stands for their hand and a pause."""
    lobby, to = scene.lobby, chat_of(window, scene.lobby)
    if window.pane is Pane.BOARD:
        yield anew(outgoing_board(lobby, to))
    elif live := live_messages(scene, links).get((to.chat, window.pane.purpose)):
        yield anew(live.outgoing(lobby))
    elif window.pane is Pane.HAND and (turn := outgoing_game(lobby)) and turn.chat == to.chat:
        yield anew(turn)


def afresh_in_the_group(lobby: Lobby, links: Links) -> Iterator[Outgoing]:
    """Its board, line or lobby, once the bot may write there again."""
    panes = (Pane.LOBBY, Pane.BOARD) if lobby.match else (Pane.LOBBY,)
    for outgoing in (
        p for pane in panes for p in recall(Scene(lobby), Window(THE_GROUP, pane), links)
    ):
        # Removing it first also forgets that photos were refused.
        yield Outgoing(outgoing.chat, outgoing.slot, Act.REMOVE)
        yield outgoing
