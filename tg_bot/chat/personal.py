"""The commands of a private chat."""

from dataclasses import replace

from core.computers import Level
from core.lobby import Lobby, Player, Refused, Why, lobby_view
from core.results.statistics import Statistics
from tg_bot import locales
from tg_bot.actions.buttons import AS_PICTURES, AS_TEXT, Action
from tg_bot.chat.request import Handler, Request
from tg_bot.features.daily.storage import progress_of
from tg_bot.features.ratings import panels
from tg_bot.screens import app_links, choices, controls, greetings
from tg_bot.screens.answers import Done
from tg_bot.service import people
from tg_bot.store.preferences import PREFERENCES, Preferences
from tg_bot.store.records import PERSON, STATISTICS
from tg_bot.store.windows import CHOICE_SLOT, Pane


async def start(request: Request) -> None:
    """Someone who is in a game wants their cards, not the menu."""
    app, code = request.setup.app, app_links.code_in(request.incoming.argument)
    if app and code:
        request.reply("app", app_links.way_in(app, request.setup.bot, code, request.t))
    else:
        await (hands(request) if await _games(request) else menu(request))


async def menu(request: Request) -> None:
    request.reply("menu", greetings.main_menu(request.setup.bot, request.t))


async def hands(request: Request) -> None:
    games = await _games(request)
    if not games:
        request.reply("no_games", greetings.no_games(request.setup.bot, request.t))
    for lobby in games:
        await request.show(lobby, Pane.HAND)


def in_which_game(action: Action, handler: Handler, or_lobby: bool = False) -> Handler:
    """A command about one game acts at once if there is only one, and otherwise asks."""

    async def handle(request: Request) -> None:
        match await (_lobbies(request) if or_lobby else _games(request, or_hosted=True)):
            case []:
                request.reply("no_games", greetings.no_games(request.setup.bot, request.t))
            case [lobby]:
                press = controls.press(lobby_view(lobby), action)
                request.incoming = replace(request.incoming, press=press)
                await handler(request)
            case lobbies:
                for lobby in lobbies:
                    await request.show(lobby, Pane.CHOICE)
                seen = list(map(lobby_view, lobbies))
                request.ask(CHOICE_SLOT, choices.which_lobby(seen, action, request.t))

    return handle


async def statistics(request: Request) -> None:
    mine = await request.work.get(STATISTICS, request.person.id) or Statistics()
    nemesis = None
    if mine.nemesis and mine.nemesis < 0:
        nemesis = Player(mine.nemesis, level=Level.NORMAL)
    elif mine.nemesis and (person := await request.work.get(PERSON, mine.nemesis)):
        nemesis = person.player
    progress = await progress_of(request.work, request.person.id)
    streak = progress.streak_at(request.now.wall)
    request.reply("stats", panels.statistics(mine, nemesis, request.t, progress.steps_won, streak))


async def offer_languages(request: Request) -> None:
    request.ask("language", choices.languages(request.t))


async def set_language(request: Request) -> None:
    code = request.press.choice
    if code not in locales.codes():
        raise Refused(Why.UNKNOWN_BUTTON)
    request.sender = replace(request.person, chosen_language=code)
    await people.update(request, request.sender)
    request.ask("language", choices.languages(request.own_t), in_place=True)


async def offer_turn_styles(request: Request) -> None:
    preferences = await request.work.get(PREFERENCES, request.person.id) or Preferences()
    request.ask("turns", choices.turn_styles(preferences.text_only, request.t))


async def set_turn_style(request: Request) -> None:
    if request.press.choice not in (AS_TEXT, AS_PICTURES):
        raise Refused(Why.UNKNOWN_BUTTON)
    as_text = request.press.choice == AS_TEXT
    await people.prefer(request, request.person.id, Preferences(text_only=as_text))
    request.update("turns", choices.turn_styles(as_text, request.t))
    request.toast(Done.TURNS_AS_TEXT if as_text else Done.TURNS_AS_PICTURES)


async def _games(request: Request, or_hosted: bool = False) -> list[Lobby]:
    id = request.person.id
    return [
        one
        for one in await request.lobbies_of(id)
        if one.match and (one.match.is_played_by(id) or (or_hosted and one.host == id))
    ]


async def _lobbies(request: Request) -> list[Lobby]:
    """Where they have a seat. One that rests between games counts only if there is no other."""
    theirs = await request.lobbies_with_a_seat()
    return [lobby for lobby in theirs if lobby.is_in_use] or theirs
