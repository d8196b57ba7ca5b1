"""Makes a `DeferredRender` from the state as it is when the message is sent."""

from core.lobby import Lobby
from tg_bot.chat.announce.boards import BOARD_IS_BURIED_AFTER, outgoing_board
from tg_bot.chat.announce.destinations import group
from tg_bot.chat.announce.drawing import draw_cards, draw_game, draw_rules, with_app_button
from tg_bot.content import OWN_CARDS, AppAddress, DeferredRender, Rendered, Subject
from tg_bot.store import Store
from tg_bot.store.formats import Corrupt
from tg_bot.store.preferences import PREFERENCES
from tg_bot.store.records import LOBBY, LOG, Log, log_id
from tg_bot.store.unit_of_work import UnitOfWork


async def draw(
    store: Store,
    bot: str,
    deferred: DeferredRender,
    in_group: bool,
    photos_allowed: bool,
    app: AppAddress | None = None,
) -> Rendered | None:
    """None when there is nothing to show any more."""
    drawn = await _draw(store, bot, deferred, in_group, photos_allowed)
    if not (drawn and app and deferred.lobby):
        return drawn
    return with_app_button(drawn, deferred, app, bot, in_group)


async def _draw(
    store: Store, bot: str, deferred: DeferredRender, in_group: bool, photos_allowed: bool
) -> Rendered | None:
    if deferred.subject is Subject.HOW_TO_PLAY:
        return draw_rules(deferred) if photos_allowed else None
    work = UnitOfWork(store)
    if deferred.reader:
        await work.fetch(LOBBY.key(deferred.lobby), PREFERENCES.key(deferred.reader))
    prefers_text = await _prefers_text(work, deferred.reader)
    photos_allowed = photos_allowed and not prefers_text
    try:
        if deferred.subject not in OWN_CARDS:
            log = await _game(work, deferred)
            return draw_game(deferred, log, bot, in_group, photos_allowed) if log else None
        lobby = await work.get(LOBBY, deferred.lobby)
    except Corrupt:
        return None  # the next handler to meet it sets it aside
    if not lobby:
        return None
    board = await _board_in_the_group(work, lobby) if deferred.subject is Subject.TURN else None
    return draw_cards(deferred, lobby, work.now, photos_allowed, prefers_text, board)


async def _prefers_text(work: UnitOfWork, person: int | None) -> bool:
    try:
        preferences = await work.get(PREFERENCES, person)
    except Corrupt:
        return False
    return preferences is not None and preferences.text_only


async def _game(work: UnitOfWork, deferred: DeferredRender) -> Log | None:
    if deferred.subject is Subject.BOARD:
        lobby = await work.get(LOBBY, deferred.lobby)
        if lobby and lobby.match and lobby.games == deferred.game:
            return Log(lobby)
    return await work.get(LOG, log_id(deferred.lobby, deferred.game))


async def _board_in_the_group(work: UnitOfWork, lobby: Lobby) -> int | None:
    """Its message, if a link can lead there and it is not about to be posted again."""
    if not (lobby.place and lobby.place.is_supergroup and (there := group(lobby))):
        return None
    slot = await work.slot(there.chat, outgoing_board(lobby, there).slot)
    stays = lobby.is_one_of_several or work.now.clock - slot.sent_at < BOARD_IS_BURIED_AFTER
    return slot.message if stays else None
