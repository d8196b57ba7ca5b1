"""The board: what anyone may see of a game, in text or as a picture with a caption."""

from collections.abc import Sequence
from functools import partial

from core.events import Won
from core.lobby import MatchView
from tg_bot.actions import settings, table
from tg_bot.content import Attachment, Rendered
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.events import helicopter_line, tell
from tg_bot.screens.layout import Line, Row, bold, dotted, listed, screen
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
    return Rendered(message, _picture(match, t) if as_picture else None)


def parked_board(match: MatchView, bot: str, t: Language, as_picture: bool) -> Rendered:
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
        rows=_rows(match, bot, t, in_group=True),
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


def _rows(match: MatchView, bot: str, t: Language, in_group: bool) -> list[Row]:
    lobby, hand, pause = (
        match.lobby,
        table.HAND.button(match.lobby, t),
        controls.pause_or_resume(match, t),
    )
    common: list[Row] = [
        [table.COME_BACK.button(lobby, t)],
        [controls.helicopter(match, t)],
        [table.TAKE_CROWN.button(lobby, t)],
    ]
    managing = [settings.OPEN.button(lobby, t), table.ASK_TO_END.button(lobby, t)]
    if in_group:
        join = table.JOIN.press(lobby).button("✋ " + t("Join the next game"))
        return [[controls.play(bot, t), hand], [pause, join], managing, *common]
    in_place_of_a_group = [] if lobby.place else [managing, [table.LEAVE.button(lobby, t)]]
    return [[hand, pause], *in_place_of_a_group, *common]
