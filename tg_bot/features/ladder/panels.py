"""The ladder: its card, and what the ending of a step says and offers."""

from core.challenges.progress import Progress, Verdict, score_of
from core.challenges.terms import LESSON, STEPS, Climb
from core.lobby import MatchView
from tg_bot.actions.buttons import Open, Press
from tg_bot.actions.panels import Epilogue
from tg_bot.content import Button, Links, Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.house_rules import terms_lines
from tg_bot.screens.layout import Line, Row, bold, screen
from tg_bot.screens.names import step_name

CLIMB = "ladder!"  # its step stands in place of the game's number
LOWER, UPPER = "lower", "upper"  # choices of `Open.LADDER`: which won steps have buttons
STEPS_A_ROW = 5


def card(progress: Progress, under_way: Climb | None, t: Language, lower: bool = False) -> Screen:
    won, step = progress.steps_won, under_way.step if under_way else progress.highest_open

    def listed(number: int) -> str:
        sign = "✅" if number <= won else "👉" if number == won + 1 else "🔒"
        return f"{sign} {step_name(number, t)}"

    again = [_step(number).button(f"🔁 {number}") for number in STEPS if number <= won]
    more = Press(Open.LADDER, choice=UPPER if lower else LOWER).button("⋯ " + t("More"))
    rows: list[Row] = [again[:STEPS_A_ROW] if lower else again[-STEPS_A_ROW:]]
    rows += [[more]] if won > STEPS_A_ROW else []
    play_on = _step(step).button("▶️ " + t("Play on"), "success")
    title, steps = controls.ladder(t).text, list(map(listed, STEPS))
    if won >= len(STEPS) and not under_way:
        return screen(bold(title), _at_the_top(t), steps, rows=rows)
    return screen(
        bold(title),
        t("Win a step, and the next one opens."),
        steps,
        _about(step, t, bool(under_way)),
        rows=[[play_on]] if under_way else [[_start(step, t)], *rows],
    )


def epilogue(
    match: MatchView, verdict: Verdict | None, links: Links, t: Language
) -> Epilogue | None:
    if not isinstance(climb := match.lobby.challenge, Climb):
        return None
    step, is_won = climb.step, score_of(match.game).won
    if is_won and step + 1 in STEPS:
        return Epilogue(_about(step + 1, t), [[_start(step + 1, t)]])
    again = _step(step).button("🔁 " + t("Play again"), "primary")
    return Epilogue([is_won and bold(_at_the_top(t))], [[again]])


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
    return Press(CLIMB, game=number)


def _start(step: int, t: Language) -> Button:
    return _step(step).button("▶️ " + step_name(step, t), "success")
