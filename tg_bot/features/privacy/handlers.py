"""/forgetme."""

from core.lobby import Refused, Why
from tg_bot.chat.request import Request
from tg_bot.features.privacy import forgetting
from tg_bot.screens import choices
from tg_bot.store.outgoing import Act, Outgoing

_QUESTION = "forget"


async def ask_to_forget(request: Request) -> None:
    request.ask(_QUESTION, choices.ask_to_forget(request.t))


async def keep_me(request: Request) -> None:
    request.withdraw(_QUESTION)


async def forget(request: Request) -> None:
    if not request.incoming.message:  # the question has been withdrawn or answered
        raise Refused(Why.OUT_OF_DATE)
    await forgetting.forget(request, request.person.id)
    request.withdraw(_QUESTION)
    farewell = choices.forgotten(request.t)
    request.work.enqueue(
        Outgoing(request.person.id, "forgotten", Act.NOTIFY, farewell, parting=True)
    )
