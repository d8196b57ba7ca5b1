"""The ladder: its card, and what the ending of a step says and offers."""

from core.challenges.ladder import LESSON, STEPS
from core.challenges.progress import Progress
from core.challenges.terms import Climb
from tg_bot.actions.buttons import Action, Press
from tg_bot.content import Button
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.layout import Line, Row, bold
from tg_bot.screens.names import step_name
from tg_bot.screens.terms import Leaflet, terms_lines

STEPS_A_ROW = 5


def card(progress: Progress, under_way: Climb | None, t: Language) -> Leaflet:
    won, step = progress.steps_won, under_way.step if under_way else progress.highest_open

    def listed(number: int) -> str:
        sign = "✅" if number <= won else "👉" if number == won + 1 else "🔒"
        return f"{sign} {step_name(number, t)}"

    again = [_step(number).button(f"🔁 {number}") for number in STEPS if number <= won]
    rows = [again[start : start + STEPS_A_ROW] for start in range(0, len(again), STEPS_A_ROW)]
    play_on = _step(step).button("▶️ " + t("Play on"), "success")
    title, steps = controls.ladder(t).text, list(map(listed, STEPS))
    if won >= len(STEPS) and not under_way:
        return Leaflet(Action.LADDER, title, [[_at_the_top(t)], steps], rows)
    return Leaflet(
        Action.LADDER,
        title,
        [[t("Win a step, and the next one opens.")], steps, _about(step, t, bool(under_way))],
        [[play_on]] if under_way else [[_start(step, t)], *rows],
    )


def ending_lines(step: int, is_won: bool, t: Language) -> list[Line]:
    if not is_won:
        return []
    return _about(step + 1, t) if step + 1 in STEPS else [bold(_at_the_top(t))]


def ending_row(step: int, is_won: bool, t: Language) -> Row:
    if is_won and step + 1 in STEPS:
        return [_start(step + 1, t)]
    return [_step(step).button("🔁 " + t("Play again"), "primary")]


def _about(step: int, t: Language, is_under_way: bool = False) -> list[Line]:
    name = step_name(step, t)
    heading = t("Under way: {name}", name=name) if is_under_way else t("Next: {name}", name=name)
    return [
        bold("🪜 " + heading),
        *terms_lines(STEPS[step], t),
        step == LESSON and "💡 " + t("I explain the game as you play."),
    ]


def _at_the_top(t: Language) -> str:
    return "🏔 " + t("You have climbed the whole ladder!")


def _step(number: int) -> Press:
    return Press(Action.CLIMB, game=number)


def _start(step: int, t: Language) -> Button:
    return _step(step).button("▶️ " + step_name(step, t), "success")
