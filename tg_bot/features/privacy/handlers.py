"""/forgetme."""

from core.lobby import Refused, Why
from tg_bot.chat.request import Visit
from tg_bot.features.privacy import forgetting
from tg_bot.screens import choices
from tg_bot.store.outgoing import Act, Post

_QUESTION = "forget"


async def ask_to_forget(visit: Visit) -> None:
    visit.ask(_QUESTION, choices.ask_to_forget(visit.t))


async def keep_me(visit: Visit) -> None:
    visit.withdraw(_QUESTION)


async def forget(visit: Visit) -> None:
    if not visit.incoming.message:  # the question has been withdrawn or answered
        raise Refused(Why.OUT_OF_DATE)
    await forgetting.forget(visit, visit.person.id)
    visit.withdraw(_QUESTION)
    farewell = choices.forgotten(visit.t)
    visit.work.post(Post(visit.person.id, "forgotten", Act.NOTIFY, farewell, parting=True))
