"""The questions that a game puts to its players."""

from core.challenges.terms import Daily
from core.lobby import MatchView
from core.results.statistics import given_up
from tg_bot.actions import table
from tg_bot.content import Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.events import helicopter_line
from tg_bot.screens.layout import Line, bold, dotted, screen
from tg_bot.screens.names import names_of, title_of


def ask_to_end(match: MatchView, t: Language) -> Screen:
    lobby = match.lobby
    return screen(
        dotted(bold(t("End this game with no winner?")), title_of(lobby, t)),
        what_ending_means(match, t),
        rows=[[table.END.button(lobby, t), table.PLAY_ON.button(lobby, t)]],
    )


def ask_for_helicopter(match: MatchView, t: Language) -> Screen:
    return screen(
        dotted(bold(t("Shall we call the helicopter?")), title_of(match.lobby, t)),
        helicopter_line(t),
        rows=[[controls.helicopter(match, t)]],
    )


def what_ending_means(match: MatchView, t: Language) -> list[Line]:
    challenge = match.lobby.challenge
    if isinstance(challenge, Daily):
        return [challenge.counts and t("It counts as a loss, and further tries are only practice.")]
    if match.lobby.solo:
        return [t("It counts as a loss, and ends a winning streak.")]
    names = ", ".join(names_of(given_up(match.seats), t))
    return [names and t("It counts as a loss for: {names}.", names=names), *who_decides(match, t)]


def who_decides(match: MatchView, t: Language) -> list[Line]:
    poll = match.end_poll
    count = t(
        "The host or an admin decides, or else a majority of the players: {votes} of {needed}.",
        votes=poll.votes,
        needed=poll.needed,
    )
    host_plays = any(s.is_attended and s.player.id == match.lobby.host for s in match.seats)
    stand_in = t("The host is not playing now, so a player who taps 🏳 takes the 👑 and decides.")
    return [count, not host_plays and stand_in]
