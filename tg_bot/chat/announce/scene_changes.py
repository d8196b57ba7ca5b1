"""Screens follow from state: the messages that take every chat from one scene to the next."""

from collections.abc import Iterator, Sequence

from core.lobby.changes import LobbyEvent
from tg_bot.chat.announce import boards, brackets, live, notices, turns
from tg_bot.chat.announce.recalls import recall
from tg_bot.chat.announce.windows import Scene, who_came_back
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.windows import CHOICE_SLOT, Pane, Window


def messages_for(
    before: Scene,
    after: Scene,
    events: Sequence[LobbyEvent],
    bot: str,
    tapped: int | None = None,
) -> Iterator[Outgoing]:
    """In the order in which a chat should get them: tidying up holds up nothing.

    `tapped` is the turn's message that the change came from, if it did.
    """
    old, new = before.lobby, after.lobby
    shown, taken_away = live.follow(before, after, bot)
    yield from turns.close_turn(old, new, events, tapped)
    yield from notices.news(old, new, events)
    yield from shown
    yield from brackets.follow(old, new)
    for person in who_came_back(old, new):
        yield from recall(after, Window(person, Pane.HAND), bot)
    yield from turns.open_turn(old, new, tapped)
    yield from boards.group_board(old, new)
    yield from boards.private_boards(before, after)
    yield from notices.endings(old, new, tapped)
    yield from turns.sweeps(old, new, tapped)
    yield from taken_away
    for window in before.windows:
        if window.pane is Pane.CHOICE and not after.fills_spot_of(window):
            yield Outgoing(window.reader, CHOICE_SLOT, Act.REMOVE)
