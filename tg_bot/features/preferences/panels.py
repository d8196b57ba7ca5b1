"""Each shows its choices, after making the one that was tapped."""

from dataclasses import replace

from core.lobby import Refused, Why
from tg_bot import locales
from tg_bot.actions.buttons import AS_PICTURES, AS_TEXT, Open, Press
from tg_bot.actions.panels import Caller, Panel
from tg_bot.chat import showing
from tg_bot.screens.layout import screen
from tg_bot.screens.settings import language_rows, ticked
from tg_bot.service import people
from tg_bot.service.context import Context
from tg_bot.store.records import PREFERENCES, Preferences


async def language(context: Context, caller: Caller, press: Press) -> Panel:
    if code := press.choice:
        if code not in locales.codes():
            raise Refused(Why.UNKNOWN_BUTTON)
        await people.update(context, replace(caller.person, chosen_language=code))
    t = locales.language(code) if code else caller.t
    question = "🌐 " + t("Which language shall I speak with you?")
    choices = screen(question, rows=language_rows(Press(Open.LANGUAGE), t.code))
    return Panel(Open.LANGUAGE, choices, shown="in place" if code else "anew")


async def turn_style(context: Context, caller: Caller, press: Press) -> Panel:
    if press.choice not in ("", AS_TEXT, AS_PICTURES):
        raise Refused(Why.UNKNOWN_BUTTON)
    t, known = caller.t, await context.work.get(PREFERENCES, caller.id) or Preferences()
    as_text = press.choice == AS_TEXT if press.choice else known.text_only
    if as_text != known.text_only:
        await people.update(context, caller.person)
        context.work.put(PREFERENCES, caller.id, Preferences(text_only=as_text))
        await showing.redraw_pictures(context, caller.id)
    pictures = ticked("🖼 " + t("Turns as pictures"), not as_text)
    text = ticked("📝 " + t("Turns as text"), as_text)
    choices = screen(
        t("How shall I show you your turns? Text suits a screen reader or a slow connection."),
        rows=[
            [Press(Open.TURN_STYLE, choice=AS_PICTURES).button(pictures)],
            [Press(Open.TURN_STYLE, choice=AS_TEXT).button(text)],
        ],
    )
    if not press.choice:
        return Panel(Open.TURN_STYLE, choices)
    words = (
        t("Your turns now come as text. /turns changes that.")
        if as_text
        else t("Your turns now come as pictures, in games with a picture board.")
    )
    return Panel(Open.TURN_STYLE, choices, shown="if open", confirmation=words)
