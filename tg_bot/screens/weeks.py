"""A week's table in words."""

from collections.abc import Sequence

from core.lobby import Player
from tg_bot.locales import Language
from tg_bot.screens.layout import Line, dotted, places, spaced
from tg_bot.screens.names import names_of

WeekRows = Sequence[tuple[Player, int]]  # with their points, the most first


def week_lines(rows: WeekRows, t: Language) -> list[Line]:
    names, scores = names_of((player for player, _ in rows), t), [score for _, score in rows]
    return [
        dotted(spaced(place, name), points(score, t))
        for place, name, score in zip(places(scores), names, scores, strict=True)
    ]


def points(number: int, t: Language) -> str:
    return t.plural("{n} point", "{n} points", number)


def how_it_counts(t: Language) -> str:
    return t("A win gives a point for each person whom you beat. Each Monday it begins again.")
