"""A group's ratings and a person's statistics."""

from collections.abc import Sequence

from core.challenges.terms import STEPS
from core.lobby import Player
from core.results.ratings import Standing
from core.results.statistics import Achievement, Statistics
from tg_bot.content import Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.house_rules import streak_line
from tg_bot.screens.layout import bold, dotted, italic, places, screen, spaced
from tg_bot.screens.names import achievement_name, name_of, names_of
from tg_bot.screens.weeks import WeekRows, how_it_counts, week_lines


def top(
    rows: Sequence[tuple[Player, Standing]],
    t: Language,
    week: WeekRows = (),
    last_weeks_winners: Sequence[Player] = (),
) -> Screen:
    if not rows:
        line = t("No ratings yet. They begin with a game that has at least two people in it.")
        return screen(line, rows=[[controls.new_game(t)]])
    names = names_of((player for player, _ in rows), t)
    ratings = [standing.rating for _, standing in rows]
    lines = [
        dotted(
            spaced(place, name),
            bold(str(standing.rating)),
            t.plural("{n} game", "{n} games", standing.games),
            t.plural("{n} win", "{n} wins", standing.wins),
            standing.cups > 0 and ("🏆" if standing.cups == 1 else f"🏆×{standing.cups}"),
        )
        for place, name, (_, standing) in zip(places(ratings), names, rows, strict=True)
    ]
    winners = ", ".join(names_of(last_weeks_winners, t))
    return screen(
        bold("📊 " + t("The best survivors here")),
        lines,
        [bold("⭐ " + t("This week")), *week_lines(week, t), italic(how_it_counts(t))],
        winners and "🎖 " + t("The best of last week: {names}", names=winners),
    )


def statistics(
    mine: Statistics, nemesis: Player | None, t: Language, steps_won: int = 0, streak: int = 0
) -> Screen:
    if not mine.games:
        return screen(
            t("You haven't finished a game yet."),
            streak_line(streak, t),
            rows=[[controls.solo(t)], controls.challenges(t)],
        )
    figures = [
        "🎲 " + t("Games: {n}", n=mine.games),
        "🥇 " + t("Wins: {n}", n=mine.wins),
        "🏃 " + t("Escapes: {n}", n=mine.escapes),
        "🧟 " + t("Times turned: {n}", n=mine.turned),
        "🔥 " + t("Best winning streak: {n}", n=mine.best_streak),
    ]
    if nemesis:
        who = f"{name_of(nemesis, t)} ({mine.zombies_from[nemesis.id]})"
        figures.append("😈 " + t("Sends you the most zombies: {name}", name=who))
    count = t("Achievements: {n} of {total}", n=len(mine.achievements), total=len(Achievement))
    feats = [
        ("🏅 " if feat in mine.achievements else "▫️ ") + achievement_name(feat, t)
        for feat in sorted(Achievement, key=lambda feat: feat not in mine.achievements)
    ]
    climbed = "🪜 " + t("The ladder: {n} of {total} steps won", n=steps_won, total=len(STEPS))
    return screen(
        bold("📊 " + t("Your games")),
        figures,
        [climbed, streak_line(streak, t)],
        [bold(count), *feats],
        rows=[controls.challenges(t)],
    )
