"""What is on offer: whatever `act` would accept, and would be of some use."""

from collections.abc import Iterator
from dataclasses import replace

from core.lobby import intents, succession
from core.lobby.acting import act
from core.lobby.intents import Intent
from core.lobby.players import Player, find
from core.lobby.playing import is_just_play
from core.lobby.presence import presence_of
from core.lobby.refusals import Refused
from core.lobby.rights import Actor, Membership
from core.lobby.state import Lobby, Moment, Presence
from core.rules import can_call_helicopter

_SOME_ADMIN = Actor(Player(2**63), Membership.ADMIN)  # who has no place in any lobby


def is_offered(
    lobby: Lobby, viewer: Actor | None, intent: Intent, now: Moment | None = None
) -> bool:
    """To a viewer, or with None on a group's shared message, where anyone may tap.

    Without `now` it goes by the state alone, as a message that is not redrawn must.
    """
    now = now or _last_known_moment(lobby)
    if viewer:
        return _is_of_use(lobby, viewer.id, intent) and _is_accepted(lobby, viewer, intent, now)
    if lobby.parent and isinstance(intent, intents.Join):
        return True  # the parent decides
    return any(is_offered(lobby, one, intent, now) for one in _anyone(lobby))


def offers_stand(before: Lobby, after: Lobby) -> bool:
    """Whether all but the moves is surely offered as before, as it is after most moves."""
    if not is_just_play(before, after):
        return False
    old, new = before.running, after.running
    has_turned = old.game.tables.count(None) != new.game.tables.count(None)
    return not (
        old.turn.stage
        or new.turn.stage
        or (has_turned and after.solo)
        or can_call_helicopter(old.game) != can_call_helicopter(new.game)
    )


def _is_accepted(lobby: Lobby, actor: Actor, intent: Intent, now: Moment) -> bool:
    try:
        act(lobby, actor, intent, now)
    except Refused:
        return False
    return True


def _is_of_use(lobby: Lobby, person: int, intent: Intent) -> bool:
    match intent:
        case intents.Join():  # or else 🙋 or 👍 says it better
            presence = presence_of(lobby, person)
            return presence is Presence.LEFT or not (presence or lobby.queued(person))
        case intents.SayReady():
            is_next = find(lobby.waiting if lobby.match else lobby.queue, person) is not None
            return is_next and lobby.is_unready(person)
        case intents.Leave():
            return not lobby.solo
        case intents.SkipLatePlayer():
            return lobby.awaited != person and not (lobby.match and lobby.match.pause)
    return True


def _anyone(lobby: Lobby) -> Iterator[Actor]:
    yield _SOME_ADMIN
    seats = lobby.match.seats if lobby.match else ()
    known = [*lobby.members, lobby.opener, *(seat.player for seat in seats)]
    known += (newcomer.player for newcomer in lobby.newcomers)
    people = {one.id: one for one in known if one and one.is_person}
    yield from map(Actor, (*people.values(), *map(Player, lobby.playing_beside)))


def _last_known_moment(lobby: Lobby) -> Moment:
    since = succession.silent_from(lobby) if lobby.host_is_silent else None
    return replace(lobby.touched, clock=max(lobby.touched.clock, since or 0))
