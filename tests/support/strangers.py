"""People at public tables, and the search for what must not reach them."""

import re

from tests.support.driver import last
from tg_bot.features.public.strangers import STRANGER
from tg_bot.locales import language
from tg_bot.screens.names import alias_name
from tg_bot.store.records import LOBBY
from tg_bot.store.unit_of_work import UnitOfWork


def add_stranger(tg, language="en"):
    """Nothing that the bot says by itself has "Real" in it."""
    number = len(tg.people)
    return tg.add_person(
        f"Realname{number}x", f"Realsurname{number}x", f"realuser{number}x", language
    )


async def arrive(play, count, language="en"):
    people = [add_stranger(play.tg, language) for _ in range(count)]
    for person in people:
        play.tg.say(person, person.chat, "/start")
    await play.settle()
    return people


async def ask_for_a_table(play, *people):
    for person in people:
        await play.say(person, person.chat, "/play")
        tap = await play.tap(person, last(person.chat), "🌍")
    return tap


async def table_of(play, person):
    work = UnitOfWork(play.store)
    return await work.get(LOBBY, (await work.get(STRANGER, person.id)).table)


async def alias_of(play, person, code="en"):
    return alias_name((await UnitOfWork(play.store).get(STRANGER, person.id)).alias, language(code))


def all_shown_in(chat):
    """Every version of every message, with its buttons and its document."""
    for message in chat.history:
        document = message.document[1].decode() if message.document else ""
        yield f"{message.html} {message.buttons} {document}"


def giveaways(texts, people):
    """The names, usernames and ids of these people that the texts hold."""
    signs = (
        sign for one in people for sign in (one.first_name, one.last_name, one.username, one.id)
    )
    pattern = re.compile("|".join(re.escape(str(sign)) for sign in signs if sign), re.IGNORECASE)
    return {found for text in texts for found in pattern.findall(text)}
