"""The commands of a private chat."""

from dataclasses import replace

from core.computers import Level
from core.lobby import Lobby, Player, Refused, Why, lobby_view
from core.results.statistics import Statistics
from tg_bot import locales
from tg_bot.chat.request import Handler, Visit
from tg_bot.features.daily.storage import progress_of
from tg_bot.features.ratings import panels
from tg_bot.screens import app_links, choices, controls, greetings
from tg_bot.screens.answers import Done
from tg_bot.screens.buttons import AS_PICTURES, AS_TEXT, Action
from tg_bot.service import people
from tg_bot.store.preferences import PREFERENCES, Preferences
from tg_bot.store.records import PERSON, STATISTICS
from tg_bot.store.windows import CHOICE_SLOT, Pane


async def start(visit: Visit) -> None:
    """Someone who is in a game wants their cards, not the menu."""
    app, code = visit.setup.app, app_links.code_in(visit.incoming.argument)
    if app and code:
        visit.reply("app", app_links.way_in(app, visit.setup.bot, code, visit.t))
    else:
        await (hands(visit) if await _games(visit) else menu(visit))


async def menu(visit: Visit) -> None:
    visit.reply("menu", greetings.main_menu(visit.setup.bot, visit.t))


async def hands(visit: Visit) -> None:
    games = await _games(visit)
    if not games:
        visit.reply("no_games", greetings.no_games(visit.setup.bot, visit.t))
    for lobby in games:
        await visit.show(lobby, Pane.HAND)


def in_which_game(action: Action, handler: Handler, or_lobby: bool = False) -> Handler:
    """A command about one game acts at once if there is only one, and otherwise asks."""

    async def handle(visit: Visit) -> None:
        match await (_lobbies(visit) if or_lobby else _games(visit, or_hosted=True)):
            case []:
                visit.reply("no_games", greetings.no_games(visit.setup.bot, visit.t))
            case [lobby]:
                press = controls.press(lobby_view(lobby), action)
                visit.incoming = replace(visit.incoming, press=press)
                await handler(visit)
            case lobbies:
                for lobby in lobbies:
                    await visit.show(lobby, Pane.CHOICE)
                seen = list(map(lobby_view, lobbies))
                visit.ask(CHOICE_SLOT, choices.which_lobby(seen, action, visit.t))

    return handle


async def statistics(visit: Visit) -> None:
    mine = await visit.work.get(STATISTICS, visit.person.id) or Statistics()
    nemesis = None
    if mine.nemesis and mine.nemesis < 0:
        nemesis = Player(mine.nemesis, level=Level.NORMAL)
    elif mine.nemesis and (person := await visit.work.get(PERSON, mine.nemesis)):
        nemesis = person.player
    progress = await progress_of(visit.work, visit.person.id)
    streak = progress.streak_at(visit.now.wall)
    visit.reply("stats", panels.statistics(mine, nemesis, visit.t, progress.steps_won, streak))


async def offer_languages(visit: Visit) -> None:
    visit.ask("language", choices.languages(visit.t))


async def set_language(visit: Visit) -> None:
    code = visit.press.choice
    if code not in locales.codes():
        raise Refused(Why.UNKNOWN_BUTTON)
    visit.sender = replace(visit.person, chosen_language=code)
    await people.update(visit, visit.sender)
    visit.ask("language", choices.languages(visit.own_t), in_place=True)


async def offer_turn_styles(visit: Visit) -> None:
    preferences = await visit.work.get(PREFERENCES, visit.person.id) or Preferences()
    visit.ask("turns", choices.turn_styles(preferences.text_only, visit.t))


async def set_turn_style(visit: Visit) -> None:
    if visit.press.choice not in (AS_TEXT, AS_PICTURES):
        raise Refused(Why.UNKNOWN_BUTTON)
    as_text = visit.press.choice == AS_TEXT
    await people.prefer(visit, visit.person.id, Preferences(text_only=as_text))
    visit.update("turns", choices.turn_styles(as_text, visit.t))
    visit.toast(Done.TURNS_AS_TEXT if as_text else Done.TURNS_AS_PICTURES)


async def _games(visit: Visit, or_hosted: bool = False) -> list[Lobby]:
    id = visit.person.id
    return [
        one
        for one in await visit.lobbies_of(id)
        if one.match and (one.match.is_played_by(id) or (or_hosted and one.host == id))
    ]


async def _lobbies(visit: Visit) -> list[Lobby]:
    """Where they have a seat. One that rests between games counts only if there is no other."""
    theirs = await visit.lobbies_with_a_seat()
    return [lobby for lobby in theirs if lobby.is_in_use] or theirs
