"""What is offered to someone who types the bot's name. It comes for each key, and only reads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from telegram import User

from tg_bot import locales
from tg_bot.actions.panels import Caller, InlineSource
from tg_bot.bot_api.fields import Fields
from tg_bot.chat.incoming import person_in
from tg_bot.content import InlineResult
from tg_bot.screens.names import tidy
from tg_bot.service.context import Context
from tg_bot.store.records import PERSON, Person


@dataclass(frozen=True, slots=True)
class InlineQuery:
    id: str
    user: User
    text: str


def read_inline_query(body: dict[str, Any]) -> InlineQuery | None:
    query = Fields(body).part("inline_query")
    user = person_in(query.part("from"))
    return InlineQuery(query.text("id"), user, query.text("query").strip()) if user else None


async def results_for(
    context: Context, query: InlineQuery, sources: Sequence[InlineSource]
) -> list[InlineResult]:
    user, known = query.user, await context.work.get(PERSON, query.user.id)
    person = known or Person(user.id, telegram_language=locales.closest(user.language_code))
    if user.first_name:
        person = replace(person, name=tidy(user.full_name))
    caller = Caller(person, locales.language(person.language))
    results = [result for make in sources if (result := await make(context, caller, query.text))]
    return sorted(results, key=lambda result: result.name != query.text)
