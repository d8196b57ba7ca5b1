"""Makes a `Recipe` from the state as it is when the post is sent."""

from tg_bot.announce.drawing import draw_game, draw_rules
from tg_bot.content import Drawn, Recipe, Subject
from tg_bot.store import Store
from tg_bot.store.formats import Corrupt
from tg_bot.store.records import LOBBY, LOG, Log, log_id
from tg_bot.store.work import Work


async def draw(
    store: Store, bot: str, recipe: Recipe, in_group: bool, photos_allowed: bool
) -> Drawn | None:
    """None when there is nothing to show any more."""
    if recipe.subject is Subject.HOW_TO_PLAY:
        return draw_rules(recipe) if photos_allowed else None
    try:
        log = await _game(Work(store), recipe)
    except Corrupt:
        return None  # the next handler to meet it sets it aside
    return draw_game(recipe, log, bot, in_group, photos_allowed) if log else None


async def _game(work: Work, recipe: Recipe) -> Log | None:
    if recipe.subject is Subject.BOARD:
        lobby = await work.get(LOBBY, recipe.lobby)
        if lobby and lobby.match and lobby.games == recipe.game:
            return Log(lobby)
    return await work.get(LOG, log_id(recipe.lobby, recipe.game))
