"""Commands that only tell something."""

from core.game import PRINTED_RULES
from core.lobby import Lobby, Player
from tg_bot.chat.greeting import greet
from tg_bot.chat.request import Request
from tg_bot.content import DeferredRender, Subject
from tg_bot.features.ratings import panels
from tg_bot.screens import greetings
from tg_bot.screens.rules import full_rules
from tg_bot.store import large_groups
from tg_bot.store.records import PERSON


async def start_in_group(request: Request) -> None:
    """Adding the bot by a link sends this too, right after the greeting."""
    await greet(request, await request.group(), request.incoming.topic, unless_just_done=True)


async def rules(request: Request) -> None:
    lobby = await request.find_lobby() or await _latest_lobby(request)
    chosen = lobby.settings.rules if lobby else PRINTED_RULES
    request.reply(
        "rules_picture", DeferredRender(Subject.HOW_TO_PLAY, request.t.code, goal=chosen.goal)
    )
    request.reply("rules", full_rules(chosen, request.t))


async def top(request: Request) -> None:
    best = await large_groups.best(request.work, await request.group(), panels.TOP_SIZE)
    people = {p.id: p.player for p in await request.work.get_all(PERSON, (id for id, _ in best))}
    rows = [(people.get(id, Player(id)), standing) for id, standing in best]
    request.reply("top", panels.top(rows, request.t))


async def only_in_group(request: Request) -> None:
    request.reply("elsewhere", greetings.only_in_group(request.setup.bot, request.t))


async def only_in_private(request: Request) -> None:
    request.reply("elsewhere", greetings.only_in_private(request.setup.bot, request.t))


async def _latest_lobby(request: Request) -> Lobby | None:
    if request.incoming.in_group:
        return None
    theirs = await request.lobbies_with_a_seat()
    return max(theirs, key=lambda one: (one.is_in_use, one.touched.clock), default=None)
