"""Makes a `Recipe` from the state as it is when the post is sent."""

from core.lobby import Lobby
from tg_bot.chat.announce.boards import BOARD_IS_BURIED_AFTER, board_post
from tg_bot.chat.announce.destinations import group
from tg_bot.chat.announce.drawing import draw_cards, draw_game, draw_rules, with_app_button
from tg_bot.content import OWN_CARDS, AppAddress, Drawn, Recipe, Subject
from tg_bot.store import Store
from tg_bot.store.formats import Corrupt
from tg_bot.store.preferences import PREFERENCES
from tg_bot.store.records import LOBBY, LOG, Log, log_id
from tg_bot.store.unit_of_work import Work


async def draw(
    store: Store,
    bot: str,
    recipe: Recipe,
    in_group: bool,
    photos_allowed: bool,
    app: AppAddress | None = None,
) -> Drawn | None:
    """None when there is nothing to show any more."""
    drawn = await _draw(store, bot, recipe, in_group, photos_allowed)
    if not (drawn and app and recipe.lobby):
        return drawn
    return with_app_button(drawn, recipe, app, bot, in_group)


async def _draw(
    store: Store, bot: str, recipe: Recipe, in_group: bool, photos_allowed: bool
) -> Drawn | None:
    if recipe.subject is Subject.HOW_TO_PLAY:
        return draw_rules(recipe) if photos_allowed else None
    work = Work(store)
    if recipe.reader:
        await work.fetch(LOBBY.key(recipe.lobby), PREFERENCES.key(recipe.reader))
    prefers_text = await _prefers_text(work, recipe.reader)
    photos_allowed = photos_allowed and not prefers_text
    try:
        if recipe.subject not in OWN_CARDS:
            log = await _game(work, recipe)
            return draw_game(recipe, log, bot, in_group, photos_allowed) if log else None
        lobby = await work.get(LOBBY, recipe.lobby)
    except Corrupt:
        return None  # the next handler to meet it sets it aside
    if not lobby:
        return None
    board = await _board_in_the_group(work, lobby) if recipe.subject is Subject.TURN else None
    return draw_cards(recipe, lobby, work.now, photos_allowed, prefers_text, board)


async def _prefers_text(work: Work, person: int | None) -> bool:
    try:
        preferences = await work.get(PREFERENCES, person)
    except Corrupt:
        return False
    return preferences is not None and preferences.text_only


async def _game(work: Work, recipe: Recipe) -> Log | None:
    if recipe.subject is Subject.BOARD:
        lobby = await work.get(LOBBY, recipe.lobby)
        if lobby and lobby.match and lobby.games == recipe.game:
            return Log(lobby)
    return await work.get(LOG, log_id(recipe.lobby, recipe.game))


async def _board_in_the_group(work: Work, lobby: Lobby) -> int | None:
    """Its message, if a link can lead there and it is not about to be posted again."""
    if not (lobby.place and lobby.place.is_supergroup and (there := group(lobby))):
        return None
    slot = await work.slot(there.chat, board_post(lobby, there).slot)
    stays = lobby.is_one_of_several or work.now.clock - slot.sent_at < BOARD_IS_BURIED_AFTER
    return slot.message if stays else None
