"""A card about today's deal or the ladder. A chat shows it as a message, and a page as a sheet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from core.challenges.terms import Terms
from tg_bot.actions.buttons import Action
from tg_bot.content import AppAddress, Button, Screen
from tg_bot.locales import Language
from tg_bot.screens.durations import date_and_time
from tg_bot.screens.house_rules import house_rules
from tg_bot.screens.layout import Line, Row, bold, screen
from tg_bot.screens.names import level_name


@dataclass(frozen=True, slots=True)
class Leaflet:
    opened_by: Action
    title: str
    paragraphs: Sequence[Sequence[Line]]
    rows: Sequence[Row]
    next_deal_at: int | None = None  # Unix time
    is_pending: bool = False  # it will say more in a moment

    def in_chat(self, app: AppAddress | None, t: Language) -> Screen:
        at = self.next_deal_at
        label = "🎮 " + t("Open in the app")
        to_the_page = Button(label, web_app=f"{app.url}?open={self.opened_by}") if app else None
        return screen(
            bold(self.title),
            *self.paragraphs,
            next_deal(date_and_time(at, t), t) if at else None,
            rows=[*self.rows, [to_the_page]],
        )


def next_deal(when: str, t: Language) -> str:
    return "⏰ " + t("The next deal: {time}", time=when)


def terms_lines(terms: Terms, t: Language) -> list[Line]:
    levels = (
        level_name(level, t) + (f" ×{count}" if count > 1 else "")
        for level, count in Counter(terms.rivals).items()
    )
    in_force = (rule.label for rule in house_rules(terms.rules, t) if rule.is_on)
    return [
        "🤖 " + t("Computers: {levels}", levels=", ".join(levels)),
        f"📖 {t('House rules here')}: {', '.join(in_force)}",
    ]
