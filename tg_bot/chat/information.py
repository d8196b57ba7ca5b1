"""Commands that only tell something."""

from core.game import PRINTED_RULES
from core.lobby import Lobby, Player
from tg_bot.chat.greeting import greet
from tg_bot.chat.request import Visit
from tg_bot.content import Recipe, Subject
from tg_bot.features.ratings import panels
from tg_bot.screens import greetings
from tg_bot.screens.rules import full_rules
from tg_bot.store import large_groups
from tg_bot.store.records import PERSON


async def start_in_group(visit: Visit) -> None:
    """Adding the bot by a link sends this too, right after the greeting."""
    await greet(visit, await visit.group(), visit.incoming.topic, unless_just_done=True)


async def rules(visit: Visit) -> None:
    lobby = await visit.find_lobby() or await _latest_lobby(visit)
    chosen = lobby.settings.rules if lobby else PRINTED_RULES
    visit.reply("rules_picture", Recipe(Subject.HOW_TO_PLAY, visit.t.code, goal=chosen.goal))
    visit.reply("rules", full_rules(chosen, visit.t))


async def top(visit: Visit) -> None:
    best = await large_groups.best(visit.work, await visit.group(), panels.TOP_SIZE)
    people = {p.id: p.player for p in await visit.work.get_all(PERSON, (id for id, _ in best))}
    rows = [(people.get(id, Player(id)), standing) for id, standing in best]
    visit.reply("top", panels.top(rows, visit.t))


async def only_in_group(visit: Visit) -> None:
    visit.reply("elsewhere", greetings.only_in_group(visit.setup.bot, visit.t))


async def only_in_private(visit: Visit) -> None:
    visit.reply("elsewhere", greetings.only_in_private(visit.setup.bot, visit.t))


async def _latest_lobby(visit: Visit) -> Lobby | None:
    if visit.incoming.in_group:
        return None
    theirs = await visit.lobbies_with_a_seat()
    return max(theirs, key=lambda one: (one.is_in_use, one.touched.clock), default=None)
