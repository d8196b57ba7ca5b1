"""The board: what anyone may see of a game, in text or as a picture with a caption."""

from collections.abc import Sequence
from functools import partial

from core.events import Won
from core.lobby import MatchView, Presence
from tg_bot.actions.buttons import Action
from tg_bot.content import Attachment, Rendered
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.events import helicopter_line, tell
from tg_bot.screens.layout import Line, Row, bold, dotted, screen
from tg_bot.screens.names import host_line, name_of_its_game, title_of
from tg_bot.screens.pictures import draw_board
from tg_bot.screens.tables import nameplates, seat_names, table_lines

EVENTS_IN_TEXT = 4
EVENTS_IN_CAPTION = 3


def board(match: MatchView, bot: str, t: Language, in_group: bool, as_picture: bool) -> Rendered:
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
        rows=[] if match.ending else _rows(match, bot, t, in_group),
    )
    if not as_picture:
        return Rendered(message)
    render = partial(draw_board, game, nameplates(match, t), t, paused=bool(match.pause))
    return Rendered(message, Attachment(render))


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


def _counters(match: MatchView, t: Language) -> Line:
    deck = t.plural("{n} card in the deck", "{n} cards in the deck", match.game.deck_size)
    return dotted(t("Round {n}", n=match.game.round), deck)


def _rows(match: MatchView, bot: str, t: Language, in_group: bool) -> list[Row]:
    lobby = match.lobby
    someone_is_away = any(s.presence in (Presence.AWAY, Presence.UNREACHABLE) for s in match.seats)
    hand = controls.press(lobby, Action.HAND).button("👀 " + t("My hand"))
    common: list[Row] = [
        [controls.come_back(lobby, t) if someone_is_away else None],
        [controls.helicopter(match, t)],
        [controls.take_crown(lobby, t)],
    ]
    managing = [None if lobby.challenge else controls.settings(lobby, t), controls.end(lobby, t)]
    if in_group:
        join = controls.press(lobby, Action.JOIN).button("✋ " + t("Join the next game"))
        return [
            [controls.play(bot, t), hand],
            [controls.pause_or_resume(match, t), join],
            managing,
            *common,
        ]
    return [
        [hand, controls.pause_or_resume(match, t)],
        [] if lobby.place else managing,
        [] if lobby.place or lobby.solo else [controls.leave(lobby, t)],
        *common,
    ]
