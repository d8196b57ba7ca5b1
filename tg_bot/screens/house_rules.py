"""The house rules in words, and with them a challenge's rivals."""

from collections import Counter
from dataclasses import dataclass

from core import HouseRules
from core.challenges.terms import Terms
from core.game import HELICOPTER_ROUND
from core.lobby import LobbyView
from tg_bot.locales import Language
from tg_bot.screens.events import tie_rule
from tg_bot.screens.layout import Line
from tg_bot.screens.names import level_name

LONG_GAME_PLAYERS = 5


@dataclass(frozen=True, slots=True)
class HouseRule:
    field: str  # of `HouseRules`
    is_on: bool
    label: str
    meaning: str


def house_rules(rules: HouseRules, t: Language) -> list[HouseRule]:
    lands = t(
        "After {n} rounds it circles, lands at random and takes whoever has the most items.",
        n=HELICOPTER_ROUND,
    )
    helicopter = f"{lands} {tie_rule(t)}"
    quick = t("4 items escape, and 4 zombies turn you.")
    duel = t("For two players, who take turns to start.")
    return [
        HouseRule("helicopter", rules.helicopter, "🚁 " + t("Helicopter"), helicopter),
        HouseRule("quick", rules.quick, "⚡ " + t("Quick"), quick),
        HouseRule("duel", rules.duel, "⚔️ " + t("Duel"), duel),
    ]


def helicopter_advice(lobby: LobbyView, t: Language) -> str | None:
    """So many can spoil each other's items for hundreds of turns."""
    if len(lobby.players) < LONG_GAME_PLAYERS or lobby.settings.rules.helicopter:
        return None
    return "🚁 " + t("With so many players a game can drag on. The helicopter in ⚙️ keeps it short.")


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
