"""The question, and its two answers."""

from core.lobby import Refused, Why
from tg_bot.actions.buttons import Open, Press
from tg_bot.actions.panels import Caller, Panel
from tg_bot.chat.request import Request
from tg_bot.content import Screen
from tg_bot.features.privacy import forgetting
from tg_bot.locales import Language
from tg_bot.screens.layout import screen
from tg_bot.service.context import Context
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.records import Person

_QUESTION = "forget"


async def ask(request: Request) -> None:
    request.ask(_QUESTION, _question(request.t))


async def keep_me(request: Request) -> None:
    request.withdraw(_QUESTION)


async def forget(request: Request) -> None:
    if not request.incoming.message:  # the question has been withdrawn or answered
        raise Refused(Why.OUT_OF_DATE)
    await _forget(request.context, request.person, request.t)


async def ask_on_page(context: Context, caller: Caller, press: Press) -> Panel:
    return Panel(Open.ASK_TO_FORGET, _question(caller.t))


async def keep_me_on_page(context: Context, caller: Caller, press: Press) -> None:
    pass


async def forget_on_page(context: Context, caller: Caller, press: Press) -> Panel:
    await _forget(context, caller.person, caller.t)
    return Panel(Open.PROFILE, screen("👋 " + caller.t("Done: I have forgotten you.")))


async def _forget(context: Context, person: Person, t: Language) -> None:
    await forgetting.forget(context, person.id)
    if not person.app_only:  # delivery forgets their chat after this last message
        done = t("Done: I have forgotten you. Send /start if you want to play again.")
        context.work.enqueue(
            Outgoing(person.id, _QUESTION, Act.REMOVE),
            Outgoing(person.id, "forgotten", Act.NOTIFY, screen(f"👋 {done}"), parting=True),
        )


def _question(t: Language) -> Screen:
    yes = Press(Open.FORGET).button("🗑 " + t("Yes, forget me"), "danger")
    return screen(
        t("Forget your name, statistics, ratings and 🔔 everywhere? This cannot be undone."),
        t("Your streak of daily deals and your place on the ladder go too."),
        t(
            "If you have tried today's deal, a nameless mark stays until the next one, "
            "so that another try is only practice."
        ),
        t("You leave your games, and the others play on."),
        rows=[[yes, Press(Open.KEEP_ME).button("↩️ " + t("No"))]],
    )
