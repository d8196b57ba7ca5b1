"""Commands that only tell something."""

from core.game import PRINTED_RULES
from core.lobby import Player
from core.results.ratings import ranking
from tg_bot.content import Drawing, Subject
from tg_bot.handlers.visit import Ask
from tg_bot.screens import greetings, rivalry
from tg_bot.screens.rules import full_rules
from tg_bot.service.groups import greet
from tg_bot.store.records import PERSON


async def help(ask: Ask) -> None:
    ask.reply("help", greetings.help_screen(ask.request.in_group, ask.setup.bot, ask.t))


async def start_in_group(ask: Ask) -> None:
    """Adding the bot by a link sends this too, right after the greeting."""
    await greet(ask, await ask.group(), ask.request.topic, unless_just_done=True)


async def rules(ask: Ask) -> None:
    lobby = await ask.find_lobby()
    if not lobby and not ask.request.in_group:
        seated = [one for one in await ask.lobbies_of(ask.person.id) if one.player(ask.person.id)]
        lobby = max(seated, key=lambda one: one.touched.clock, default=None)
    ask.reply("rules_picture", Drawing(Subject.HOW_TO_PLAY, ask.t.code))
    ask.reply("rules", full_rules(lobby.settings.rules if lobby else PRINTED_RULES, ask.t))


async def top(ask: Ask) -> None:
    best = ranking((await ask.group()).standings)[: rivalry.TOP_SIZE]
    people = {p.id: p.player for p in await ask.work.get_all(PERSON, (id for id, _ in best))}
    rows = [(people.get(id, Player(id)), standing) for id, standing in best]
    ask.reply("top", rivalry.top(rows, ask.t))


async def only_in_group(ask: Ask) -> None:
    ask.reply("elsewhere", greetings.only_in_group(ask.setup.bot, ask.t))


async def only_in_private(ask: Ask) -> None:
    ask.reply("elsewhere", greetings.only_in_private(ask.setup.bot, ask.t))
