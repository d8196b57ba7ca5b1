"""Lengths of time in words."""

from math import ceil

from core.lobby.state import DAY, HOUR, MINUTE
from tg_bot.locales import Language


def duration(seconds: float, t: Language) -> str:
    if seconds % DAY == 0:
        return t.plural("{n} day", "{n} days", int(seconds // DAY))
    if seconds >= 2 * HOUR:
        return t("{n} h", n=round(seconds / HOUR))
    if seconds >= 3 * MINUTE:
        return t("{n} min", n=round(seconds / MINUTE))
    return t("{n} s", n=ceil(seconds))


def pace(turn_seconds: float | None, t: Language) -> str:
    if turn_seconds is None:
        return t("no time limit")
    return t("{time} a turn", time=duration(turn_seconds, t))
