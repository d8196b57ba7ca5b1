"""The game told in a few lines, and in full."""

from functools import partial

from core import HouseRules
from core.game import HELICOPTER_ROUND, PRINTED_RULES
from tg_bot.content import Attachment, Rendered, Screen
from tg_bot.locales import Language
from tg_bot.screens.events import tie_rule
from tg_bot.screens.house_rules import house_rules
from tg_bot.screens.layout import bold, italic, screen, spaced
from tg_bot.screens.pictures import draw_how_to_play


def game_title(t: Language) -> str:
    return bold("🧟 " + t("Zombie! Run for your lives!"))


def goal_line(goal: int, t: Language) -> str:
    return t.plural(
        "Collect {n} item to escape. Send zombies to everyone else.",
        "Collect {n} items, all different, to escape. Send zombies to everyone else.",
        goal,
    )


def credit(t: Language) -> str:
    return t("An unofficial bot. The game is by Danila Goryunov, published by Right Games.")


def in_four_lines(goal: int, t: Language) -> list[str]:
    return [
        "🃏 " + t("On your turn, play one card: an item for you, or a zombie for someone else."),
        "🎒 "
        + t.plural(
            "Collect {n} item, or be the last survivor, and you win.",
            "Collect {n} different items, or be the last survivor, and you win.",
            goal,
        ),
        "🧟 " + t("Get {n} different zombies and you turn into one, but play on.", n=goal),
        "💥 " + t("The same symbols cancel: the 🦴 Bone drives off the 🦴 Dog, and both are gone."),
    ]


def introduction(goal: int, t: Language) -> Screen:
    return screen(game_title(t), in_four_lines(goal, t))


def fine_print(rules: HouseRules, t: Language) -> list[str]:
    details = [
        t("You hold 4 secret cards and draw one each turn. You must play if you can."),
        t("A table never holds two of the same card."),
        t("Nothing drives off the 🪳 Cockroaches."),
        t("If you can play nothing, you show your hand, discard it and draw 5."),
        t("A zombie player draws one card a turn and gives it to any survivor, even an item."),
    ]
    if not rules.helicopter:
        call = t("From round {n}, a majority can call the 🚁 helicopter.", n=HELICOPTER_ROUND)
        takes = t("It takes whoever has the most items.")
        details.append(f"{call} {takes} {tie_rule(t)}")
    return details


def full_rules(rules: HouseRules, t: Language) -> Screen:
    chosen = [spaced(bold(f"{r.label}:"), r.meaning) for r in house_rules(rules, t) if r.is_on]
    return screen(
        bold("📖 " + t("How to play")),
        in_four_lines(rules.goal, t),
        [f"• {line}" for line in fine_print(rules, t)],
        chosen and [bold(t("House rules here")), *chosen],
        italic(credit(t)),
    )


def how_to_play(t: Language, goal: int = PRINTED_RULES.goal) -> Rendered:
    name = f"how-to-play:{t.code}:{goal}"
    picture = Attachment(partial(draw_how_to_play, t, goal), reuse_as=name)
    return Rendered(screen(game_title(t)), picture)
