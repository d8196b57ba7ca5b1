"""The frames that a page gets when it asks: the rules, a replay, a panel, its reader's games."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from core import Event, HouseRules
from core.lobby import MatchView
from tg_bot.actions.panels import Panel
from tg_bot.content import Button
from tg_bot.locales import Language
from tg_bot.screens.board import status
from tg_bot.screens.house_rules import house_rules
from tg_bot.screens.layout import Row, keyboard, plain
from tg_bot.screens.names import title_of
from tg_bot.screens.page import game_parts, waiting
from tg_bot.screens.page.frames import GameRow, Offer, Rules, Sheet, Step
from tg_bot.screens.page.player_view import PlayerView
from tg_bot.screens.rules import credit, fine_print, in_four_lines
from tg_bot.screens.tables import seat_names

_LEADING = ("primary", "success")
_LOCAL_TIME = re.compile('<tg-time unix="([0-9]+)" format="wDt">.*?</tg-time>')


def rules(chosen: HouseRules, t: Language) -> Rules:
    in_force = (rule for rule in house_rules(chosen, t) if rule.is_on)
    return Rules(
        type="rules",
        basics=in_four_lines(chosen.goal, t),
        details=fine_print(chosen, t),
        house_rules=[f"{rule.label}: {rule.meaning}" for rule in in_force],
        credit=credit(t),
    )


def step(match: MatchView, events: Iterable[Event], t: Language) -> Step:
    names = seat_names(match, t)
    told = [game_parts.game_event(event, names, t) for event in events]
    return Step(board=game_parts.board(match, names), happenings=told)


def sheet(panel: Panel) -> Sheet:
    """Its first line is its title. The page fills in a time, in its reader's zone."""
    time, html = _LOCAL_TIME.search(panel.screen.html), _LOCAL_TIME.sub("{time}", panel.screen.html)
    title, _, rest = html.partition("\n")
    paragraphs = (text.split("\n") for text in rest.strip().split("\n\n") if text)
    return Sheet(
        type="leaflet",
        name=panel.name,
        title=plain(Markup(title)),
        paragraphs=[[plain(Markup(line)) for line in lines] for lines in paragraphs],
        rows=offer_rows(panel.screen.keyboard),
        next_deal_at=int(time[1]) if time else None,
        is_pending=panel.is_pending,
        follows_lobby=panel.follows_lobby,
        confirmation=panel.confirmation,
    )


def offer_rows(rows: Iterable[Row]) -> list[list[Offer]]:
    return [list(map(_offer, row)) for row in keyboard(rows)]


def _offer(button: Button) -> Offer:
    return Offer(
        label=button.text,
        press=button.data,
        link=button.url,
        inline_query=button.inline_query,
        is_primary=button.style in _LEADING,
    )


def game_row(view: PlayerView, t: Language) -> GameRow:
    if view.is_on_turn:
        words = t("Your turn")
    elif place := waiting.own_place(view, t):
        words = place
    elif view.match:
        words = status(view.match, seat_names(view.match, t), t)
    else:
        words = waiting.lobby_status(view, t)
    return GameRow(
        game=view.code,
        title=title_of(view.lobby, t),
        status=words,
        is_my_turn=view.is_on_turn,
        is_in_use=bool(view.lobby.is_open or view.lobby.is_playing or view.lobby.side_games),
    )
