"""What a `DeferredRender` turns into, given the game as it is when the message is sent."""

from dataclasses import replace

from core.game import PRINTED_RULES
from core.lobby import Lobby, Moment, deadlines, match_view
from core.results.story import story_of
from tg_bot.content import AppAddress, DeferredRender, Rendered, Subject
from tg_bot.locales import language
from tg_bot.screens import app_links
from tg_bot.screens.board import board
from tg_bot.screens.ending import ending, game_log
from tg_bot.screens.hand import waiting
from tg_bot.screens.rules import how_to_play
from tg_bot.screens.turn import Look, turn_message
from tg_bot.store.codes import game_code
from tg_bot.store.records import Log


def draw_rules(deferred: DeferredRender) -> Rendered:
    return how_to_play(language(deferred.language), deferred.goal or PRINTED_RULES.goal)


def draw_game(
    deferred: DeferredRender, log: Log, bot: str, in_group: bool, photos_allowed: bool
) -> Rendered:
    lobby, seen, t = log.lobby, match_view(log.lobby), language(deferred.language)
    as_picture = photos_allowed and lobby.settings.pictures
    if deferred.subject is Subject.BOARD:
        return board(seen, bot, t, in_group, as_picture)
    story = story_of(lobby.running.game, lobby.running.played_for)
    if deferred.subject is Subject.LOG:
        return game_log(seen, story, t)
    # A group's players see the winner's picture there, so only the winner gets it again.
    has_won = seen.game.outcome is not None and seen.game.outcome.winner == deferred.seat
    as_picture = as_picture and (in_group or has_won or not lobby.place)
    return ending(
        seen,
        story,
        log.earned,
        t,
        in_group,
        as_picture,
        deferred.seat,
        log.ratings,
        log.verdict,
        bot,
    )


def draw_cards(
    deferred: DeferredRender,
    lobby: Lobby,
    now: Moment,
    photos_allowed: bool,
    prefers_text: bool,
    board_message: int | None,
) -> Rendered | None:
    """A turn, a deal or a hand, from its reader's own view. None if the game has moved on."""
    match, t = lobby.match, language(deferred.language)
    seat = match.seat_of(deferred.reader) if match and deferred.reader else None
    if not match or seat is None or lobby.games != deferred.game:
        return None
    look = Look(photos_allowed and lobby.settings.pictures, prefers_text, board_message)
    if deferred.subject is not Subject.TURN:
        return waiting(
            match_view(lobby, seat), t, deferred.subject is Subject.DEAL, look.as_picture
        )
    if deferred.turn not in (None, match.turn_number):
        return None
    lobby = deadlines.start_clock(lobby, deferred.first_sent_at or now.clock)
    return turn_message(match_view(lobby, seat, now), t, look)


def with_app_button(
    drawn: Rendered, deferred: DeferredRender, app: AppAddress, bot: str, in_group: bool
) -> Rendered:
    """A message with no buttons is over, and gets none. A turn's own come first."""
    rows, t = drawn.screen.keyboard, language(deferred.language)
    code = game_code(deferred.lobby, deferred.game)
    if deferred.subject is Subject.WINNER:
        code += app_links.REPLAY
    row = (app_links.app_button(app, bot, code, in_group, t),)
    if deferred.subject is Subject.TURN or deferred.subject is Subject.WINNER:
        rows = (*rows, row)
    elif rows:
        rows = (row, *rows)
    return replace(drawn, screen=replace(drawn.screen, keyboard=rows))
