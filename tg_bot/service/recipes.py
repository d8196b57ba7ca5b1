"""Makes a `Recipe` from the state as it is when the post is sent."""

from core.lobby import match_view
from core.results.story import story_of
from tg_bot.content import Drawn, Recipe, Subject
from tg_bot.locales import language
from tg_bot.screens.board import board
from tg_bot.screens.ending import ending, game_log
from tg_bot.screens.rules import how_to_play
from tg_bot.store import Store
from tg_bot.store.formats import Corrupt
from tg_bot.store.records import LOBBY, LOG, Log, log_id
from tg_bot.store.work import Work


async def draw(
    store: Store, bot: str, recipe: Recipe, in_group: bool, photos_allowed: bool
) -> Drawn | None:
    """None when there is nothing to show any more."""
    t = language(recipe.language)
    if recipe.subject is Subject.HOW_TO_PLAY:
        return how_to_play(t) if photos_allowed else None
    try:
        log = await _game(Work(store), recipe)
    except Corrupt:
        return None  # the next handler to meet it sets it aside
    if log is None:
        return None
    lobby, seen = log.lobby, match_view(log.lobby)
    as_picture = photos_allowed and lobby.settings.pictures
    if recipe.subject is Subject.BOARD:
        return board(seen, bot, t, in_group, as_picture)
    story = story_of(lobby.running.game)
    if recipe.subject is Subject.LOG:
        return game_log(seen, story, t)
    # A group's players see the winner's picture there, so their own copy is text.
    return ending(
        seen, story, log.earned, t, in_group, as_picture and in_group == bool(lobby.place)
    )


async def _game(work: Work, recipe: Recipe) -> Log | None:
    if recipe.subject is Subject.BOARD:
        lobby = await work.get(LOBBY, recipe.lobby)
        if lobby and lobby.match and lobby.games == recipe.game:
            return Log(lobby)
    return await work.get(LOG, log_id(recipe.lobby, recipe.game))
