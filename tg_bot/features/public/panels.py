"""The wait for a public table, its ending, and the table of the week."""

from math import ceil

from core.challenges.progress import Verdict
from core.lobby import MatchView, Moment
from core.lobby.players import Alias
from core.lobby.public import LONGEST_WAIT, SEATS, TURN_SECONDS
from core.lobby.state import MINUTE
from core.results.weeks import points_won
from tg_bot.actions.buttons import Open, Press
from tg_bot.actions.panels import Epilogue
from tg_bot.content import Links, Screen
from tg_bot.features.public.strangers import Wait
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.app_links import to_a_panel
from tg_bot.screens.durations import minutes, pace
from tg_bot.screens.layout import Line, bold, dotted, italic, relative_time, screen, spaced
from tg_bot.screens.names import alias_name
from tg_bot.screens.tables import seat_names
from tg_bot.screens.weeks import WeekRows, how_it_counts, points, week_lines
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.unit_of_work import UnitOfWork

WAIT, LEAVE, WEEK = "anyone?", "anyone!", "week"  # only a page asks for the first
SLOT = "public"  # of the one message that shows a wait in a chat


def waiting(alias: Alias, wait: Wait, now: Moment, links: Links, t: Language) -> Screen:
    app = to_a_panel(links.app, Open.ANYONE, t) if links.app and wait.is_held else None
    return screen(
        _title(t),
        _held(links, t) if wait.is_held else _gathering(wait, now, t),
        [
            t("You play as {alias}. Nobody here sees your name.", alias=bold(alias_name(alias, t))),
            dotted(pace(TURN_SECONDS, t), "🚁 " + t("Helicopter")),
        ],
        rows=[[app], [Press(LEAVE).button("🚪 " + t("Leave"))]],
    )


def looking(t: Language) -> str:
    return t("Looking for players…")


def chat_is_full(t: Language) -> str:
    return t("All the tables in chat are taken. You are in line for the next free one.")


def no_table(links: Links, t: Language) -> Screen:
    line = t("You are not waiting for a table any more.")
    return screen(_title(t), line, rows=[[controls.anyone(links, t)], [controls.solo(t)]])


def sitting_out(seconds: float, now: Moment, links: Links, t: Language) -> Screen:
    words = t("in {time}", time=minutes(ceil(seconds / MINUTE) * MINUTE, t))
    return screen(
        _title(t),
        [
            t("You have left two games unfinished lately, which spoils them for the others."),
            t("Your next table: {when}.", when=relative_time(ceil(now.wall + seconds), words)),
        ],
        rows=[[controls.solo(t)], [controls.anyone(links, t)]],
    )


def week_title(t: Language) -> str:
    return t("The table of the week")


def week(
    rows: WeekRows, me: Alias | None, standing: tuple[int, int] | None, links: Links, t: Language
) -> Screen:
    place = standing and dotted(t("place {n}", n=standing[0]), points(standing[1], t))
    return screen(
        bold("⭐ " + week_title(t)),
        week_lines(rows, t) or t("Nobody has a point yet."),
        me is not None and dotted(spaced("👉", bold(alias_name(me, t))), place or points(0, t)),
        italic(how_it_counts(t)),
        rows=[[controls.anyone(links, t)]],
    )


def epilogue(
    match: MatchView, verdict: Verdict | None, links: Links, t: Language
) -> Epilogue | None:
    if not (anyone := controls.anyone(links, t)):
        return None
    if not match.lobby.is_public:
        return Epilogue([], [[anyone]]) if match.lobby.solo else None
    outcome, lines = match.game.outcome, []
    if outcome and (won := points_won(match.seats, outcome)):
        winner = seat_names(match, t)[outcome.winner]
        lines.append(dotted(spaced("⭐", winner), "+" + points(won, t)))
    again = Press(Open.ANYONE).button("🔁 " + t("Play again"), "primary")
    return Epilogue(lines, [[again], [Press(WEEK).button("⭐ " + week_title(t))]])


def _title(t: Language) -> str:
    return bold("🌍 " + t("Public table"))


def _gathering(wait: Wait, now: Moment, t: Language) -> list[Line]:
    seconds = max(1, ceil(wait.filled_at - now.clock))
    words = t("in {time}", time=t("{n} s", n=seconds).replace(" ", "\N{NO-BREAK SPACE}"))
    return [
        f"{looking(t)} 👥 {wait.people}/{SEATS}",
        t(
            "Computers take the empty seats {when}.",
            when=relative_time(round(now.wall + seconds), words),
        ),
    ]


def _held(links: Links, t: Language) -> list[Line]:
    return [
        chat_is_full(t),
        t("I keep your place for {time}.", time=minutes(LONGEST_WAIT, t)),
        links.app is not None and t("In the app you can play at once: tap 🎮."),
    ]


def show_wait(
    work: UnitOfWork, person: int, screen: Screen, anew: bool = False, in_bulk: bool = False
) -> None:
    message = Outgoing(person, SLOT, Act.SHOW, screen, repost=anew, in_bulk=in_bulk, is_public=True)
    work.enqueue(message)


def take_wait_away(work: UnitOfWork, person: int) -> None:
    work.enqueue(Outgoing(person, SLOT, Act.REMOVE, if_shown=True, is_public=True))
