"""After a game alone: a move of the player's, beside what the hard computer would have played."""

from collections.abc import Sequence
from functools import partial

from core import Move, View
from core.lobby import MatchView
from core.results.turning_point import TurningPoint
from tg_bot.content import Attachment, Rendered
from tg_bot.locales import Language
from tg_bot.screens.cards import card_label
from tg_bot.screens.events import card_list
from tg_bot.screens.layout import bold, italic, screen
from tg_bot.screens.moves import effect_words
from tg_bot.screens.pictures import draw_turning_point
from tg_bot.screens.tables import nameplates, seat_names, table_lines


def label(t: Language) -> str:
    return "💡 " + t("Turning point")


def heading(then: View, t: Language) -> str:
    return f"{label(t)} · " + t("Round {n}", n=then.round)


def message(then: MatchView, point: TurningPoint, t: Language, as_picture: bool) -> Rendered:
    """`then` has the game as its player saw it before that move."""
    game, names = then.game, seat_names(then, t)
    words = screen(
        bold(heading(game, t)),
        not as_picture and [*table_lines(then, names, t), hand_line(game, t)],
        both_moves(game, point, names, t),
        italic(t("It knows only what you could see then.")),
    )
    draw = partial(draw_turning_point, game, nameplates(then, t), t, point.played, point.advised)
    return Rendered(words, Attachment(draw) if as_picture else None)


def both_moves(then: View, point: TurningPoint, names: Sequence[str], t: Language) -> list[str]:
    def told(move: Move) -> str:
        aimed = "" if move.target == then.seat else f" → {names[move.target]}"
        parts = (card_label(move.card, t) + aimed, effect_words(then, move, t))
        return " · ".join(filter(None, parts))

    return [
        "👆 " + t("Your move: {move}", move=told(point.played)),
        "💡 " + t("The hard computer's choice: {move}", move=told(point.advised)),
    ]


def hand_line(then: View, t: Language) -> str:
    return t("Your hand") + ": " + card_list(then.sorted_hand, t)
