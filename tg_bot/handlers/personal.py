"""The commands of a private chat."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from core.computers import Level
from core.lobby import Lobby, Player, Refused, Why, match_view
from core.lobby.presence import presence_of
from core.results.statistics import Statistics
from tg_bot import locales
from tg_bot.announce.destinations import hand_post
from tg_bot.handlers.visit import Visit
from tg_bot.screens import controls, greetings, rivalry
from tg_bot.screens.buttons import Action
from tg_bot.store.posts import Act, Post
from tg_bot.store.records import PERSON, STATISTICS

Handler = Callable[[Visit], Awaitable[None]]


async def start(visit: Visit) -> None:
    """Someone who is in a game wants their cards, not the menu."""
    if await _games(visit):
        await hands(visit)
    else:
        await menu(visit)


async def menu(visit: Visit) -> None:
    visit.reply("menu", greetings.main_menu(visit.setup.bot, visit.t))


async def hands(visit: Visit) -> None:
    games = await _games(visit)
    if not games:
        visit.reply("no_games", greetings.no_games(visit.setup.bot, visit.t))
    for lobby in games:
        visit.work.post(hand_post(lobby, visit.player))


def in_which_game(action: Action, handler: Handler) -> Handler:
    """A command about one game acts at once if there is only one, and otherwise asks."""

    async def handle(visit: Visit) -> None:
        match await _games(visit):
            case []:
                visit.reply("no_games", greetings.no_games(visit.setup.bot, visit.t))
            case [lobby]:
                visit.incoming = replace(visit.incoming, press=controls.press(lobby, action))
                await handler(visit)
            case games:
                visit.reply(
                    "which", greetings.which_game(list(map(match_view, games)), action, visit.t)
                )

    return handle


async def statistics(visit: Visit) -> None:
    mine = await visit.work.get(STATISTICS, visit.person.id) or Statistics()
    nemesis = None
    if mine.nemesis and mine.nemesis < 0:
        nemesis = Player(mine.nemesis, level=Level.NORMAL)
    elif mine.nemesis and (person := await visit.work.get(PERSON, mine.nemesis)):
        nemesis = person.player
    visit.reply("stats", rivalry.statistics(mine, nemesis, visit.t))


async def offer_languages(visit: Visit) -> None:
    visit.work.post(
        Post(visit.person.id, "language", Act.SHOW, greetings.languages(visit.t), repost=True)
    )


async def set_language(visit: Visit) -> None:
    code = visit.press.choice
    if code not in locales.codes():
        raise Refused(Why.UNKNOWN_BUTTON)
    await visit.update_sender(replace(visit.person, chosen_language=code))
    visit.work.post(Post(visit.person.id, "language", Act.SHOW, greetings.languages(visit.own_t)))


async def _games(visit: Visit) -> list[Lobby]:
    id = visit.person.id
    lobbies = await visit.lobbies_of(id)
    return [lobby for lobby in lobbies if (state := presence_of(lobby, id)) and not state.is_gone]
