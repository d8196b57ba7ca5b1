"""The commands of a private chat."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from core.computers import Level
from core.lobby import Lobby, Player, Refused, Why, match_view
from core.lobby.presence import presence_of
from core.results.statistics import Statistics
from tg_bot import locales
from tg_bot.announce.destinations import hand_post
from tg_bot.handlers.visit import Ask
from tg_bot.screens import controls, greetings, rivalry
from tg_bot.screens.buttons import Action
from tg_bot.store.posts import Act, Post
from tg_bot.store.records import PERSON, STATISTICS

Handler = Callable[[Ask], Awaitable[None]]


async def start(ask: Ask) -> None:
    """Someone who is in a game wants their cards, not the menu."""
    if await _games(ask):
        await hands(ask)
    else:
        await menu(ask)


async def menu(ask: Ask) -> None:
    ask.reply("menu", greetings.main_menu(ask.setup.bot, ask.t))


async def hands(ask: Ask) -> None:
    games = await _games(ask)
    if not games:
        ask.reply("no_games", greetings.no_games(ask.setup.bot, ask.t))
    for lobby in games:
        ask.work.post(hand_post(lobby, ask.player))


def in_which_game(action: Action, handler: Handler) -> Handler:
    """A command about one game acts at once if there is only one, and otherwise asks."""

    async def handle(ask: Ask) -> None:
        match await _games(ask):
            case []:
                ask.reply("no_games", greetings.no_games(ask.setup.bot, ask.t))
            case [lobby]:
                ask.request = replace(ask.request, press=controls.press(lobby, action))
                await handler(ask)
            case games:
                ask.reply(
                    "which", greetings.which_game(list(map(match_view, games)), action, ask.t)
                )

    return handle


async def statistics(ask: Ask) -> None:
    mine = await ask.work.get(STATISTICS, ask.person.id) or Statistics()
    nemesis = None
    if mine.nemesis and mine.nemesis < 0:
        nemesis = Player(mine.nemesis, level=Level.NORMAL)
    elif mine.nemesis and (person := await ask.work.get(PERSON, mine.nemesis)):
        nemesis = person.player
    ask.reply("stats", rivalry.statistics(mine, nemesis, ask.t))


async def offer_languages(ask: Ask) -> None:
    ask.work.post(
        Post(ask.person.id, "language", Act.SHOW, greetings.languages(ask.t), repost=True)
    )


async def set_language(ask: Ask) -> None:
    code = ask.press.choice
    if code not in locales.codes():
        raise Refused(Why.UNKNOWN_BUTTON)
    await ask.update_sender(replace(ask.person, chosen_language=code))
    ask.work.post(Post(ask.person.id, "language", Act.SHOW, greetings.languages(ask.own_t)))


async def _games(ask: Ask) -> list[Lobby]:
    id = ask.person.id
    lobbies = await ask.lobbies_of(id)
    return [lobby for lobby in lobbies if (state := presence_of(lobby, id)) and not state.is_gone]
