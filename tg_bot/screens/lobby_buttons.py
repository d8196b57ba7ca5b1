"""Which of a lobby's buttons stand under its message, and which lie behind ⋯."""

from collections.abc import Callable
from typing import NamedTuple

from core.lobby import LobbyView
from tg_bot.actions import settings, table
from tg_bot.actions.buttons import inline_query, link_to_share, share_link
from tg_bot.actions.table import Action
from tg_bot.content import Button, Links
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.app_links import latest_game
from tg_bot.screens.layout import Row

MOST_BUTTONS = 6


class Reader(NamedTuple):
    """Whom a lobby's message is for."""

    in_group: bool = True
    can_use: Callable[[Button], bool] = lambda _: True


class Arrangement(NamedTuple):
    rows: list[Row]
    behind: list[Button]


def arrange(lobby: LobbyView, links: Links, reader: Reader, t: Language) -> Arrangement:
    def usable(action: Action) -> Button | None:
        button = action.button(lobby, t)
        return button if reader.can_use(button) else None

    def between_games(action: Action) -> Button | None:
        return None if lobby.is_playing else usable(action)

    starts = [*filter(None, map(usable, _ways_to_start(lobby)))]
    start, other_starts = next(iter(starts), None), starts[1:]
    way_in = usable(table.JOIN) if lobby.place else invite(lobby, links, t)
    leave, ready, later = usable(table.LEAVE), *map(between_games, (table.READY, table.MORE_TIME))
    crown, add, set_up = map(between_games, (table.TAKE_CROWN, table.ADD_COMPUTER, settings.OPEN))
    bell = controls.subscribe(lobby, t) if lobby.place and not lobby.is_playing else None
    app = latest_game(links, lobby, reader.in_group, t)
    needed_app = app if not all(person.has_chat for person in lobby.queue) else None

    by_need = (way_in, start, needed_app, leave, ready, later, crown, add, set_up, bell, app)
    wanted = [*dict.fromkeys(filter(None, by_need))]
    fits = len(wanted) <= MOST_BUTTONS and not other_starts
    shown = wanted if fits else wanted[: MOST_BUTTONS - 1]
    layout = ((way_in, leave), (ready, later), (add, set_up), (crown,), (start,), (bell,))
    rows: list[Row] = [[button for button in row if button in shown] for row in layout]
    last = [app if app in shown else None, None if fits else table.LOBBY_MENU.button(lobby, t)]
    return Arrangement([*rows, last], [*other_starts, *wanted[len(shown) :]])


def _ways_to_start(lobby: LobbyView) -> tuple[Action, ...]:
    """The likeliest first: where there is a line, that everyone plays."""
    if lobby.is_playing:
        return table.SPLIT, table.START_ANOTHER, table.CUP
    return table.SPLIT, table.START, table.CUP


def invitation(lobby: LobbyView, links: Links) -> str | None:
    """A group's lobby is joined in its group."""
    is_open = lobby.is_by_invitation and not lobby.is_playing
    return link_to_share(links, table.JOIN.press(lobby)) if is_open else None


def invite(lobby: LobbyView, links: Links, t: Language) -> Button | None:
    if not (link := invitation(lobby, links)):
        return None
    return Button(
        "💌 " + t("Invite"),
        url=share_link(url=link),
        style="primary" if lobby.missing else None,
        inline_query=inline_query(links, table.JOIN.press(lobby)),
    )
