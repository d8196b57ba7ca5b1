"""The question, and its two answers."""

from core.lobby import Refused, Why
from tg_bot.actions.buttons import Open, Press
from tg_bot.chat.request import Request
from tg_bot.features.privacy import forgetting
from tg_bot.screens.layout import screen
from tg_bot.store.outgoing import Act, Outgoing

_QUESTION = "forget"


async def ask(request: Request) -> None:
    t = request.t
    yes = Press(Open.FORGET).button("🗑 " + t("Yes, forget me"), "danger")
    question = screen(
        t("Forget your name, statistics, ratings and 🔔 everywhere? This cannot be undone."),
        t("Your streak of daily deals and your place on the ladder go too."),
        t(
            "If you have tried today's deal, a nameless mark stays until the next one, "
            "so that another try is only practice."
        ),
        t("You leave your games, and the others play on."),
        rows=[[yes, Press(Open.KEEP_ME).button("↩️ " + t("No"))]],
    )
    request.ask(_QUESTION, question)


async def keep_me(request: Request) -> None:
    request.withdraw(_QUESTION)


async def forget(request: Request) -> None:
    if not request.incoming.message:  # the question has been withdrawn or answered
        raise Refused(Why.OUT_OF_DATE)
    person, t = request.person.id, request.t
    await forgetting.forget(request.context, person)
    request.withdraw(_QUESTION)
    done = screen("👋 " + t("Done: I have forgotten you. Send /start if you want to play again."))
    request.context.work.enqueue(Outgoing(person, "forgotten", Act.NOTIFY, done, parting=True))
