"""The one place where a stored game becomes what a page may know of it."""

from collections.abc import Iterator, Sequence

import orjson

from core import Event, replay, view
from core.lobby import Actor, Match, Membership, Player, Presence, Seat, lobby_view, match_view
from core.lobby.views import from_seat
from tg_bot.actions.offers import offered
from tg_bot.actions.table import JOIN, Claim
from tg_bot.locales import Language
from tg_bot.mini_app.clients import Viewer
from tg_bot.mini_app.gateway import Gateway
from tg_bot.screens.app_links import watch_link
from tg_bot.screens.ending import Aftermath
from tg_bot.screens.page import sheets
from tg_bot.screens.page.controls import candidates, control
from tg_bot.screens.page.frames import Control, Spectators, State, Step
from tg_bot.screens.page.player_view import PlayerView
from tg_bot.screens.page.state import shared_part, state
from tg_bot.service.watching import Snapshot


def has_a_part(snapshot: Snapshot, person: int) -> bool:
    """Anyone else is a spectator."""
    has_a_seat = person in snapshot.members or snapshot.has_seated(person)
    return snapshot.is_latest and has_a_seat


def surroundings(snapshot: Snapshot | None) -> object:
    """All that an ended game's page shows of other lobbies."""
    if not snapshot or snapshot.lobby.match:
        return None
    home = snapshot.home
    return snapshot.others, home.is_open, home.members, home.cup, home.barred


class States:
    """The frames of one snapshot. What its readers share is made once for each language."""

    def __init__(self, snapshot: Snapshot, gateway: Gateway, spectators: Spectators) -> None:
        self._snapshot, self._gateway, self._spectators = snapshot, gateway, spectators
        self._public: PlayerView | None = None
        self._for_players: dict[Language, State] = {}
        self._for_spectators: dict[tuple[Language, bool], bytes] = {}

    def for_player(self, viewer: Viewer, events: Sequence[Event]) -> State:
        t, page = viewer.t, self._snapshot.presence.of(viewer.person)
        seen = self._view_of(viewer.person, t)
        if t not in self._for_players:
            self._for_players[t] = self._shared_part(seen, t)
        is_asked = seen.match and seen.match.asks_for_helicopter  # for this turn alone
        controls = (not is_asked and viewer.controls) or self._controls(viewer, seen)
        viewer.controls = None if is_asked else controls
        frame = state(seen, self._for_players[t], events, t, controls)
        frame["stamp"] = (page and page.stamp) or self._snapshot.on_trust.get(viewer.person)
        return frame

    def for_spectators(self, events: Sequence[Event], t: Language) -> bytes:
        """`events` are the same for all who get any."""
        if (alike := (t, bool(events))) not in self._for_spectators:
            seen = self._view_of(None, t)
            frame = state(seen, self._shared_part(seen, t), events, t)
            self._for_spectators[alike] = orjson.dumps(frame)
        return self._for_spectators[alike]

    def _view_of(self, person: int | None, t: Language) -> PlayerView:
        """While the game runs, a player's is a spectator's with their own seat's secrets added."""
        snapshot, match = self._snapshot, self._snapshot.lobby.match
        if not (match and snapshot.is_latest):
            return player_view_of(snapshot, person, self._gateway, t)
        public = self._public = self._public or player_view_of(snapshot, None, self._gateway, t)
        assert public.match
        own = from_seat(public.match, match, _seat_of(match, person))
        return public._replace(reader=person, match=own)

    def _shared_part(self, seen: PlayerView, t: Language) -> State:
        return shared_part(seen, t) | {"onlookers": self._spectators}

    def _controls(self, viewer: Viewer, seen: PlayerView) -> list[Control]:
        snapshot, home = self._snapshot, self._snapshot.home
        membership = Membership.ADMIN if viewer.is_admin else Membership.UNKNOWN
        actor = Actor(snapshot.members.get(viewer.person) or Player(viewer.person), membership)
        claim = Claim(snapshot.lobby, seen.running.game.turns_taken if seen.running else 0)
        wanted = [row for row in candidates(seen) if not (viewer.is_spectator and row is JOIN)]
        offers = offered(wanted, claim, home, actor, snapshot.now)
        return [control(action, seen, viewer.t) for action in offers]


def player_view_of(
    snapshot: Snapshot, person: int | None, gateway: Gateway, t: Language
) -> PlayerView:
    """With None, a spectator's. A seat goes by the person's id, and by nothing else."""
    setup = gateway.setup
    assert setup.app
    lobby, log, story = snapshot.lobby, snapshot.log, snapshot.story
    played = snapshot.played if log or snapshot.is_latest else None
    if person and log and log.lobby.deals != lobby.deals and not lobby.parent:
        played = log = None  # its people have played beside it since
    match = played and played.match
    seen = match_view(played, _seat_of(match, person), snapshot.now) if played and match else None
    aftermath = then = None
    if seen and log and story:
        epilogue = gateway.epilogue(seen, log.verdict, setup.links, t)
        point = None if seen.game.seat is None else log.turning_point
        aftermath = Aftermath(story, log.earned, log.ratings, epilogue, point)
        then = point.view_in(log.lobby.running.game) if point else None
    return PlayerView(
        code=snapshot.code,
        lobby=seen.lobby if seen and not log else lobby_view(snapshot.home if person else lobby),
        match=seen,
        aftermath=aftermath,
        reader=person,
        in_app=snapshot.presence.people if snapshot.is_latest else frozenset(),
        now=snapshot.now.wall,
        watch_link=watch_link(setup.app, setup.bot, snapshot.code),
        links=setup.links,
        is_latest=snapshot.is_latest,
        is_aside=lobby.parent is not None,
        others=snapshot.others if person or not lobby.parent else (),
        starts_in=max(0, lobby.self_start.due_at - snapshot.now.clock)
        if lobby.self_start
        else None,
        at_turning_point=then,
    )


def _seat_of(match: Match, person: int | None) -> int | None:
    return match.seat_of(person) if person and match.is_played_by(person) else None


def replay_steps(snapshot: Snapshot, t: Language) -> Iterator[Step]:
    """None for a game that still runs, or that today's rules cannot play again."""
    if not (snapshot.log and snapshot.story and snapshot.story.chapters):
        return
    last, final = match_view(snapshot.log.lobby), snapshot.log.lobby.running.game
    # The log does not say when anyone went away.
    seats = tuple(Seat(seat.player, Presence.HERE) for seat in last.seats)
    earlier = last._replace(seats=seats, pause=None, ending=None)
    for game, events in replay(final):
        then = last if game.record == final.record else earlier._replace(game=view(game))
        yield sheets.step(then, events, t)
