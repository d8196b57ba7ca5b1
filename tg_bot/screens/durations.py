"""Lengths of time in words."""

from datetime import UTC, datetime
from math import ceil

from babel.dates import format_skeleton

from core.lobby.deadlines import Countdown
from core.lobby.state import DAY, HOUR, MINUTE, SelfStart
from tg_bot.locales import Language
from tg_bot.screens.layout import local_time, relative_time


def duration(seconds: float, t: Language) -> str:
    if seconds % DAY == 0:
        return t.plural("{n} day", "{n} days", int(seconds // DAY))
    if seconds >= 2 * HOUR:
        return t("{n} h", n=round(seconds / HOUR))
    if seconds >= 3 * MINUTE:
        return minutes(seconds, t)
    return t("{n} s", n=ceil(seconds))


def ends_in(countdown: Countdown, t: Language) -> str:
    seconds = countdown.seconds
    if seconds % DAY == 0:  # some languages decline the days
        words = t.plural("in {n} day", "in {n} days", int(seconds // DAY))
    else:
        words = t("in {time}", time=duration(seconds, t))
    return t("ends {when}", when=relative_time(countdown.ends_at, words))


def starts_in(start: SelfStart, t: Language) -> str:
    words = t("in {time}", time=minutes(start.seconds, t))
    when = relative_time(round(start.since.wall + start.seconds), words)
    return t("Starts by itself {when}, if there are enough players", when=when)


def date_of(day: int, t: Language) -> str:
    return format_skeleton("MMMd", datetime.fromtimestamp(day * DAY, UTC), UTC, locale=t.code)


def date_and_time(unix: int, t: Language) -> str:
    words = f"{date_of(unix // DAY, t)}, {datetime.fromtimestamp(unix, UTC):%H:%M} UTC"
    return local_time(unix, words)


def minutes(seconds: float, t: Language) -> str:
    return t("{n} min", n=round(seconds / MINUTE))


def pace(turn_seconds: float | None, t: Language) -> str:
    if turn_seconds is None:
        return t("no time limit")
    return t("{time} a turn", time=duration(turn_seconds, t))
