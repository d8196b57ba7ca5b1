"""The one place where a stored game becomes what a page may know of it."""

from collections.abc import Iterator
from dataclasses import replace

from core import replay, view
from core.lobby import Presence, Seat, lobby_view, match_view
from tg_bot.locales import Language
from tg_bot.screens.app_links import watch_link
from tg_bot.screens.page import sheets
from tg_bot.screens.page.frames import Step
from tg_bot.screens.page.player_view import Aftermath, Sight
from tg_bot.service.context import Setup
from tg_bot.service.watching import Glance


def has_a_part(glance: Glance, person: int) -> bool:
    """Anyone else is an onlooker."""
    has_a_seat = bool(glance.home.member(person)) or glance.has_seated(person)
    return glance.is_latest and has_a_seat


def surroundings(glance: Glance | None) -> object:
    """All that an ended game's page shows of other lobbies."""
    if not glance or glance.lobby.match:
        return None
    home = glance.home
    return glance.others, home.is_open, home.members, home.cup, home.barred


def sight_of(glance: Glance, person: int | None, setup: Setup) -> Sight:
    """With None, an onlooker's. A seat goes by the person's id, and by nothing else."""
    assert setup.app
    lobby, log, story = glance.lobby, glance.log, glance.story
    played = glance.played if log or glance.is_latest else None
    if person and log and log.lobby.deals != lobby.deals and not lobby.parent:
        played = log = None  # its people have played beside it since
    match = played and played.match
    seat = match.seat_of(person) if match and person and match.is_played_by(person) else None
    seen = match_view(played, seat, glance.now) if played and match else None
    return Sight(
        code=glance.code,
        lobby=seen.lobby if seen and not log else lobby_view(glance.home if person else lobby),
        match=seen,
        aftermath=Aftermath(story, log.earned, log.ratings, log.verdict) if log and story else None,
        reader=person,
        in_app=glance.attendance.people if glance.is_latest else frozenset(),
        now=glance.now.wall,
        watch_link=watch_link(setup.app, setup.bot, glance.code),
        is_latest=glance.is_latest,
        is_aside=lobby.parent is not None,
        others=glance.others if person or not lobby.parent else (),
        starts_in=max(0, lobby.self_start.due_at - glance.now.clock) if lobby.self_start else None,
        bot=setup.bot,
    )


def replay_steps(glance: Glance, t: Language) -> Iterator[Step]:
    """None for a game that still runs, or that today's rules cannot play again."""
    if not (glance.log and glance.story and glance.story.chapters):
        return
    last, final = match_view(glance.log.lobby), glance.log.lobby.running.game
    # The log does not say when anyone went away.
    seats = tuple(Seat(seat.player, Presence.HERE) for seat in last.seats)
    earlier = replace(last, seats=seats, pause=None, ending=None)
    for game, events in replay(final):
        then = last if game.record == final.record else replace(earlier, game=view(game))
        yield sheets.step(then, events, t)
