"""Who a page's reader is to the rest of the bot. Someone who only looks is never stored."""

from dataclasses import replace

from tg_bot import locales
from tg_bot.actions.panels import Caller
from tg_bot.mini_app.clients import Viewer
from tg_bot.mini_app.sign_in import Identity
from tg_bot.screens.names import tidy
from tg_bot.service.context import Context
from tg_bot.store.records import PERSON, Person


async def caller_of(context: Context, viewer: Viewer, lobby_id: str | None) -> Caller:
    known = await context.work.get(PERSON, viewer.person)
    person = known or as_signed(Person(viewer.person, app_only=True), viewer.identity, context)
    return Caller(person, viewer.t, on_page=True, beside=lobby_id)


def as_signed(person: Person, identity: Identity, context: Context) -> Person:
    """Of anyone else, their chat has later news than initData, which can be a day old."""
    if not person.app_only:
        return person
    name = tidy(f"{identity.first_name} {identity.last_name}")
    person = replace(person, name=name, username=identity.username)
    if identity.language_code:
        person = replace(person, telegram_language=locales.closest(identity.language_code))
    return with_a_chat(person, context) if identity.allows_write_to_pm else person


def with_a_chat(person: Person, context: Context) -> Person:
    return replace(person, app_only=False, reachable_since=context.now.clock)
