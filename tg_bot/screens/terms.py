"""A challenge's rivals and house rules, and a run of days, in words."""

from collections import Counter

from core.challenges.terms import Terms
from tg_bot.locales import Language
from tg_bot.screens.house_rules import house_rules
from tg_bot.screens.layout import Line
from tg_bot.screens.names import level_name


def terms_lines(terms: Terms, t: Language) -> list[Line]:
    levels = (
        level_name(level, t) + (f" ×{count}" if count > 1 else "")
        for level, count in Counter(terms.rivals).items()
    )
    in_force = (rule.label for rule in house_rules(terms.rules, t) if rule.is_on)
    return [
        "🤖 " + t("Computers: {levels}", levels=", ".join(levels)),
        "📖 " + t("House rules here") + ": " + ", ".join(in_force),
    ]


def streak_line(streak: int, t: Language) -> Line:
    return streak > 0 and "🔥 " + t("Days played in a row: {n}", n=streak)
