"""Makes a `DeferredRender` from the state as it is when its message is sent."""

from dataclasses import dataclass, replace

from core.game import PRINTED_RULES
from core.lobby import Actor, Lobby, Moment, deadlines, match_view
from core.results.story import story_of
from tg_bot.actions.offers import as_offered
from tg_bot.actions.panels import EpilogueMaker
from tg_bot.chat.announce.boards import BOARD_IS_BURIED_AFTER, outgoing_board
from tg_bot.chat.announce.destinations import chat_of, group
from tg_bot.content import OWN_CARDS, DeferredRender, Links, Rendered, Subject
from tg_bot.locales import Language, language
from tg_bot.screens import app_links, turning_point
from tg_bot.screens.board import board, parked_board
from tg_bot.screens.ending import Aftermath, ending, game_log
from tg_bot.screens.hand import waiting
from tg_bot.screens.rules import how_to_play
from tg_bot.screens.turn import Look, turn_message
from tg_bot.store import Store
from tg_bot.store.codes import game_code
from tg_bot.store.formats import Corrupt
from tg_bot.store.page_presence import PAGE_PRESENCE
from tg_bot.store.records import LOBBY, LOG, PREFERENCES, Log, log_id
from tg_bot.store.unit_of_work import UnitOfWork
from tg_bot.store.windows import WINDOWS, Pane


@dataclass(frozen=True, slots=True)
class Renderer:
    store: Store
    links: Links
    epilogue: EpilogueMaker

    async def __call__(
        self, deferred: DeferredRender, in_group: bool, photos_allowed: bool
    ) -> Rendered | None:
        """None when there is nothing to show any more."""
        if deferred.subject is Subject.HOW_TO_PLAY:
            goal = deferred.goal or PRINTED_RULES.goal
            return how_to_play(language(deferred.language), goal) if photos_allowed else None
        work = UnitOfWork(self.store)
        if deferred.reader:
            await work.fetch(LOBBY.key(deferred.lobby), PREFERENCES.key(deferred.reader))
        look = Look(photos_allowed and not await _prefers_text(work, deferred.reader))
        try:
            if deferred.subject in OWN_CARDS:
                rendered = await _own_cards(work, deferred, look)
            else:
                rendered = await self._game(work, deferred, in_group, look.as_picture)
        except Corrupt:
            return None  # the next handler to meet it sets it aside
        return rendered and self._with_app_button(rendered, deferred, in_group)

    async def _game(
        self, work: UnitOfWork, deferred: DeferredRender, in_group: bool, photos_allowed: bool
    ) -> Rendered | None:
        if not (log := await _log_so_far(work, deferred)):
            return None
        lobby, seen, t = log.lobby, match_view(log.lobby), language(deferred.language)
        as_picture = photos_allowed and lobby.settings.pictures
        if deferred.subject is Subject.BOARD:
            viewer = await _viewer_of_a_board(work, lobby, deferred.reader)
            if in_group and await self._is_parked(work, lobby):
                return _as_offered(parked_board(seen, self.links, t, as_picture), lobby, viewer)
            return _as_offered(board(seen, self.links, t, in_group, as_picture), lobby, viewer)
        if deferred.subject is Subject.TURNING_POINT:
            return _turning_point(log, deferred.reader, t, as_picture)
        story = story_of(lobby.running.game, lobby.running.played_for)
        if deferred.subject is Subject.LOG:
            return game_log(seen, story, t)
        # A group's players see the winner's picture there, so only the winner gets it again.
        has_won = seen.game.outcome is not None and seen.game.outcome.winner == deferred.seat
        as_picture = as_picture and (in_group or has_won or not lobby.place)
        epilogue, seat = self.epilogue(seen, log.verdict, self.links, t), deferred.seat
        aftermath = Aftermath(story, log.earned, log.ratings, epilogue, log.turning_point)
        return ending(seen, aftermath, t, in_group, as_picture, seat)

    async def _is_parked(self, work: UnitOfWork, lobby: Lobby) -> bool:
        moves_on = self.links.app and lobby.under_way and not lobby.running.pause
        presence = await work.get(PAGE_PRESENCE, lobby.id) if moves_on else None
        return presence is not None and presence.board_is_parked

    def _with_app_button(
        self, rendered: Rendered, deferred: DeferredRender, in_group: bool
    ) -> Rendered:
        """A message with no buttons is over, and gets none. A board has placed its own."""
        if not (app := self.links.app) or deferred.subject is Subject.BOARD:
            return rendered
        rows, t = rendered.screen.keyboard, language(deferred.language)
        code = game_code(deferred.lobby, deferred.game)
        if deferred.subject is Subject.WINNER:
            code += app_links.REPLAY
        row = (app_links.app_button(app, self.links.bot, code, in_group, t),)
        if deferred.subject is Subject.TURN and len(rows[-1]) == 1:  # beside ⋯
            rows = (*rows[:-1], row + rows[-1])
        elif deferred.subject is Subject.TURN or deferred.subject is Subject.WINNER:
            rows = (*rows, row)
        elif rows:
            rows = (row, *rows)
        return replace(rendered, screen=replace(rendered.screen, keyboard=rows))


def render_cards(
    deferred: DeferredRender, lobby: Lobby, now: Moment, look: Look
) -> Rendered | None:
    """A turn, a deal or a hand, from its reader's own view. None if the game has moved on."""
    match, t = lobby.match, language(deferred.language)
    seat = match.seat_of(deferred.reader) if match and deferred.reader else None
    if not match or seat is None or lobby.games != deferred.game:
        return None
    look = replace(look, as_picture=look.as_picture and lobby.settings.pictures)
    if deferred.subject is not Subject.TURN:
        is_dealt = deferred.subject is Subject.DEAL
        rendered = waiting(match_view(lobby, seat), t, is_dealt, look.as_picture)
    elif deferred.turn in (None, match.turn_number):
        lobby = deadlines.start_clock(lobby, deferred.first_sent_at or now.clock)
        rendered = turn_message(match_view(lobby, seat, now), t, look)
    else:
        return None
    return _as_offered(rendered, lobby, Actor(match.seats[seat].player))


async def _own_cards(work: UnitOfWork, deferred: DeferredRender, look: Look) -> Rendered | None:
    if not (lobby := await work.get(LOBBY, deferred.lobby)):
        return None
    message = await _board_in_the_group(work, lobby) if deferred.subject is Subject.TURN else None
    return render_cards(deferred, lobby, work.now, replace(look, board=message))


def _turning_point(log: Log, reader: int | None, t: Language, as_picture: bool) -> Rendered | None:
    """It shows a hand, so only its owner gets it."""
    point, match = log.turning_point, log.lobby.running
    then = point and point.view_in(match.game)
    if not (point and then and then.seat == match.seat_of(reader)):
        return None
    return turning_point.message(match_view(log.lobby)._replace(game=then), point, t, as_picture)


def _as_offered(rendered: Rendered, lobby: Lobby, viewer: Actor | None) -> Rendered:
    return replace(rendered, screen=as_offered(rendered.screen, lobby, viewer))


async def _viewer_of_a_board(work: UnitOfWork, lobby: Lobby, reader: int | None) -> Actor | None:
    windows = (await work.get(WINDOWS, lobby.id) or ()) if reader else ()
    own = (one for one in windows if (one.reader, one.pane) == (reader, Pane.BOARD))
    return next((chat_of(window, lobby).viewer for window in own), None)


async def _prefers_text(work: UnitOfWork, person: int | None) -> bool:
    try:
        preferences = await work.get(PREFERENCES, person)
    except Corrupt:
        return False
    return preferences is not None and preferences.text_only


async def _log_so_far(work: UnitOfWork, deferred: DeferredRender) -> Log | None:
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
