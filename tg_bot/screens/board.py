"""The board: what anyone may see of a game, in text or as a picture with a caption."""

from collections.abc import Sequence
from functools import partial

from core.events import Won
from core.lobby import MatchView
from tg_bot.actions import table
from tg_bot.content import Attachment, Links, Rendered
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.app_links import latest_game
from tg_bot.screens.events import helicopter_line, tell
from tg_bot.screens.game_menu import join_next_game, urgent
from tg_bot.screens.layout import Line, Row, bold, dotted, listed, screen
from tg_bot.screens.names import host_line, name_of_its_game, title_of
from tg_bot.screens.pictures import draw_board
from tg_bot.screens.tables import nameplates, seat_names, table_lines

EVENTS_IN_TEXT = 4
EVENTS_IN_CAPTION = 3


def board(
    match: MatchView, links: Links, t: Language, in_group: bool, as_picture: bool
) -> Rendered:
    game, names = match.game, seat_names(match, t)
    shown = EVENTS_IN_CAPTION if as_picture else EVENTS_IN_TEXT
    events = [event for event in game.recent if not isinstance(event, Won)][-shown:]
    heading = name_of_its_game(match.lobby, t) if in_group else "📋 " + title_of(match.lobby, t)
    message = screen(
        heading and bold(heading),
        not as_picture and table_lines(match, names, t),
        [tell(event, names, t) for event in events],
        game.helicopter_circling and not match.ending and helicopter_line(t),
        [
            bold(status(match, names, t)),
            dotted(
                not as_picture and _counters(match, t),
                not match.ending and host_line(match.lobby, t),
            ),
        ],
        rows=[] if match.ending else _rows(match, links, t, in_group),
    )
    return Rendered(message, _picture(match, t) if as_picture else None)


def parked_board(match: MatchView, links: Links, t: Language, as_picture: bool) -> Rendered:
    """A group's while all its players are in the app. It skips their moves, so it gives its age."""
    game, names, heading = match.game, seat_names(match, t), name_of_its_game(match.lobby, t)
    has_begun = game.turns_taken > 0
    stood = t("This is how things stood in round {n}. Tap 🎮 to watch live.", n=game.round)
    message = screen(
        heading and bold(heading),
        [
            bold("🎮 " + t("Everyone is playing in the app")),
            stood if has_begun else t("Tap 🎮 to watch live."),
        ],
        not as_picture and (table_lines(match, names, t) if has_begun else listed(names)),
        host_line(match.lobby, t),
        rows=_rows(match, links, t, in_group=True),
    )
    return Rendered(message, _picture(match, t) if as_picture else None)


def status(match: MatchView, names: Sequence[str], t: Language) -> str:
    if match.ending:
        return "🏁 " + t("Game over")
    if not match.pause:
        return "👉 " + t("Now playing: {name}", name=names[match.game.turn])
    if match.pause.by_admin:
        return "⏸ " + t("An admin pauses the game")
    if match.pause.by_host:
        return "⏸ " + t("The host pauses the game")
    if match.pause.by is None:
        return "⏸ " + t("Everyone is away. The game waits until somebody is back.")
    return "⏸ " + t("{name} pauses the game", name=names[match.pause.by])


def _picture(match: MatchView, t: Language) -> Attachment:
    plates = nameplates(match, t)
    return Attachment(partial(draw_board, match.game, plates, t, paused=bool(match.pause)))


def _counters(match: MatchView, t: Language) -> Line:
    deck = t.plural("{n} card in the deck", "{n} cards in the deck", match.game.deck_size)
    return dotted(t("Round {n}", n=match.game.round), deck)


def _rows(match: MatchView, links: Links, t: Language, in_group: bool) -> list[Row]:
    """Four at most, and only one of them means "play"."""
    lobby, app = match.lobby, latest_game(links, match.lobby, in_group, t)
    play = app or (controls.play_in_chat(links.bot, t) if in_group else None)
    way_on = urgent(match, t) or (join_next_game(lobby, t) if in_group else None)
    return [[play, table.HAND.button(lobby, t)], [way_on, table.GAME_MENU.button(lobby, t)]]
