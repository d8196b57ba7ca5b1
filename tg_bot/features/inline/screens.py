"""An inline message: the lobby, then whose turn it is, and then the winner. It names no card."""

from collections.abc import Sequence

from core.lobby import Lobby, LobbyView, MatchView, lobby_view, match_view
from tg_bot.actions import table
from tg_bot.actions.buttons import Press
from tg_bot.actions.offers import as_offered
from tg_bot.content import InlineResult, Links, Screen
from tg_bot.locales import Language, language
from tg_bot.screens import controls
from tg_bot.screens.app_links import latest_game
from tg_bot.screens.board import status
from tg_bot.screens.ending import headline, score_lines
from tg_bot.screens.layout import Row, bold, dotted, listed, screen, spaced
from tg_bot.screens.line import in_line
from tg_bot.screens.lobby import readiness, seat_lines
from tg_bot.screens.rules import game_title, goal_line
from tg_bot.screens.tables import absence, seat_names


def result(message: Screen, t: Language) -> InlineResult:
    about = t("Send an invitation here. Two are enough to play.")
    return InlineResult("game", "🎲 " + t("Play “Zombie!”"), about, message)


def unfounded(lobby: Lobby, join: Press) -> Screen:
    seen, t = lobby_view(lobby), language(lobby.settings.language)
    return _lobby(seen, [[join.button(table.JOIN.label(seen, t), table.JOIN.style)]], t)


def screen_of(lobby: Lobby, links: Links) -> Screen:
    if not lobby.match:
        return gathering(lobby, links)
    seen, t = match_view(lobby), language(lobby.settings.language)
    return _ending(seen, t) if seen.ending else _playing(seen, links, t)


def gathering(lobby: Lobby, links: Links) -> Screen:
    seen, t = lobby_view(lobby), language(lobby.settings.language)
    start = table.START_ANYWAY if lobby.newcomers else table.START
    pairs = (table.JOIN, table.LEAVE), (table.ADD_COMPUTER, start) if lobby.people else ()
    rows: list[Row] = [[action.button(seen, t) for action in pair] for pair in pairs]
    app = latest_game(links, seen, True, t) if lobby.is_open or lobby.side_games else None
    return as_offered(_lobby(seen, [*rows, [app]], t), lobby, None)


def _lobby(lobby: LobbyView, rows: Sequence[Row], t: Language) -> Screen:
    beside = len(lobby.side_games)
    return screen(
        [game_title(t), goal_line(lobby.settings.rules.goal, t)],
        list(seat_lines(lobby, t)),
        in_line(lobby, t),
        beside > 0 and t.plural("{n} game side by side.", "{n} games side by side.", beside),
        t("Tap ✋ to play. Two are enough.") if len(lobby.players) < 2 else readiness(lobby, t),
        rows=rows,
    )


def _playing(match: MatchView, links: Links, t: Language) -> Screen:
    names = seat_names(match, t)
    return screen(
        game_title(t),
        listed(spaced(name, absence(seat)) for name, seat in zip(names, match.seats, strict=True)),
        dotted(bold(status(match, names, t)), t("Round {n}", n=match.game.round)),
        rows=[[latest_game(links, match.lobby, True, t)], [controls.play_in_chat(links.bot, t)]],
    )


def _ending(match: MatchView, t: Language) -> Screen:
    names = seat_names(match, t)
    return screen(
        game_title(t),
        bold(headline(match, names, t)),
        score_lines(match, (), names, t),
        rows=[[table.REMATCH.button(match.lobby, t)]],
    )
