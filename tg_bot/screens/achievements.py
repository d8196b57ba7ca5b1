"""Achievements in words."""

from core.results.statistics import Achievement
from tg_bot.locales import Language


def achievement_name(achievement: Achievement, t: Language) -> str:
    """Its title, and in brackets how it is earned."""
    return {
        Achievement.ESCAPE: t("Runaway (escape with a full bag)"),
        Achievement.LAST_SURVIVOR: t("Tough cookie (be the last survivor)"),
        Achievement.AIRLIFT: t("Window seat (win by helicopter)"),
        Achievement.COMEBACK: t("By a whisker (win after being one zombie from turning)"),
        Achievement.SPOTLESS: t("Not a scratch (win with never a zombie on your table)"),
        Achievement.SPOILER: t("Not so fast! (spoil two escapes in a game)"),
        Achievement.DEFENDER: t("Shoo! (drive off three zombies in a game)"),
        Achievement.KINGMAKER: t("Kind zombie (hand someone the winning item)"),
        Achievement.HAT_TRICK: t("Hat-trick (win three games in a row)"),
        Achievement.REGULAR: t("Regular (finish ten games)"),
    }[achievement]
