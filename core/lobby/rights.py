"""Who may do what. `check` is the table in docs/playing.md."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import assert_never

from core.lobby import intents, succession
from core.lobby.intents import Intent
from core.lobby.players import Player, find
from core.lobby.refusals import Refused, Why
from core.lobby.state import MINUTE, Lobby, Moment, Presence

LONG_PAUSE = 10 * MINUTE
_AMONG_STRANGERS = (
    intents.Choose | intents.Play | intents.Looking | intents.ComeBack | intents.Leave
)


class Membership(Enum):
    """Of the lobby's group."""

    ADMIN = auto()
    MEMBER = auto()
    OUTSIDER = auto()
    UNKNOWN = auto()  # counts as a member: not every group lets itself be asked


@dataclass(frozen=True, slots=True)
class Actor:
    """All that a front end says of whoever acts."""

    player: Player | None  # None for an anonymous admin or a channel
    membership: Membership = Membership.UNKNOWN

    @property
    def is_admin(self) -> bool:
        return self.membership is Membership.ADMIN

    @property
    def person(self) -> Player:
        if not self.player:
            raise Refused(Why.NOT_A_PERSON)
        return self.player

    @property
    def id(self) -> int:
        return self.person.id


def check(lobby: Lobby, actor: Actor, intent: Intent, now: Moment) -> None:
    """Raises `Refused` if the actor has no such right. The intent may still be impossible."""
    check_may_look(lobby, actor)
    if lobby.parent and is_for_the_parent(lobby, actor, intent):
        raise Refused(Why.OUT_OF_DATE)
    if lobby.is_public and not isinstance(intent, _AMONG_STRANGERS):
        raise Refused(Why.PUBLIC_TABLE)
    if lobby.challenge and _would_change_terms(intent):
        raise Refused(Why.FIXED_TERMS)
    if lobby.parent and _reaches_beyond_its_game(lobby, intent):
        raise Refused(Why.FOR_THE_LOBBY)
    match intent:
        case intents.TakeOn():
            if not lobby.challenge:
                raise Refused(Why.UNKNOWN_BUTTON)
            _check_between_games(lobby)
        case intents.Open() | intents.Join() | intents.BeginJoining() | intents.Rematch():
            if actor.player and lobby.kept_out(actor.id):
                raise Refused(Why.KEPT_OUT)
        case intents.Leave() | intents.Look():
            pass
        case intents.SayReady():
            if not lobby.member(actor.id):
                raise Refused(Why.NOT_SEATED)
        case intents.AskForTime():
            if not (actor.is_admin or lobby.queued(actor.id)):
                raise Refused(Why.NOT_SEATED)
            if not lobby.self_start:  # to begin it again is to start a game
                _check_may_start(lobby, actor, lobby.queue, Why.NOT_SEATED)
        case intents.TakeCrown():
            if why := succession.why_not(succession.note_silence(lobby, now), actor.id):
                raise Refused(why)
        case intents.AddComputer():
            _check_between_games(lobby)
            if not (is_in_charge(lobby, actor) or lobby.queued(actor.id)):
                raise Refused(Why.NOT_SEATED)
        case intents.Start() | intents.StartWithTwo():
            _check_between_games(lobby)
            _check_may_start(lobby, actor, lobby.people, Why.IN_LINE)
        case intents.DealEveryone() | intents.StartAnother():
            _check_may_start(lobby, actor, lobby.free, Why.NOT_IN_LINE)
        case intents.SetGroupSettings():
            if not (lobby.place and actor.is_admin):
                raise Refused(Why.NOT_ADMIN)
        case intents.Configure(settings) if settings.countdown != lobby.settings.countdown:
            check(lobby, actor, intents.Manage(), now)
            if lobby.group_settings.admins_start and not actor.is_admin:
                raise Refused(Why.ADMINS_START)
        case (
            intents.Manage()
            | intents.Configure()
            | intents.SetLevel()
            | intents.Remove()
            | intents.LetBack()
            | intents.End()
        ):
            if not is_in_charge(lobby, actor):
                raise Refused(Why.NOT_HOST)
        case intents.PauseGame() | intents.Resume():
            if not is_in_charge(lobby, actor):
                seat_in_game(lobby, actor.id)
                _check_may_pause(lobby, now)
        case intents.ComeBack() | intents.LookAtHand():
            seat_in_game(lobby, actor.id)
        case intents.EndOrVote() | intents.PlayOn():
            if not is_in_charge(lobby, actor):
                attended_seat(lobby, actor.id)
        case (
            intents.Choose()
            | intents.Play()
            | intents.SkipLatePlayer()
            | intents.VoteForHelicopter()
            | intents.VoteToEnd()
        ):
            attended_seat(lobby, actor.id)
        case intents.SkipToResult():
            seat = attended_seat(lobby, actor.id)
            if not lobby.solo or lobby.running.game.tables[seat] is not None:
                raise Refused(Why.NO_SKIPPING)
        case _:
            assert_never(intent)


def is_for_the_parent(side: Lobby, actor: Actor, intent: Intent) -> bool:
    """A side game gathers nobody. It only gives back the seats that it has."""
    match = side.match
    if not match:
        return isinstance(intent, intents.Gathering | intents.Splitting | intents.Managing)
    if isinstance(intent, intents.Join):
        seat = match.seat_of(actor.id)
        return seat is None or match.seats[seat].presence in (Presence.HERE, Presence.REMOVED)
    is_gathering = isinstance(
        intent, intents.Gathering | intents.Splitting | intents.SetGroupSettings
    )
    return is_gathering and not isinstance(intent, intents.Leave)


def check_may_look(lobby: Lobby, actor: Actor) -> None:
    if actor.membership is Membership.OUTSIDER and not lobby.takes_part(actor.id):
        raise Refused(Why.NOT_A_MEMBER)


def check_is_free(lobby: Lobby, person: int) -> None:
    """A person plays in one of a lobby's games."""
    if lobby.is_in_a_game(person):
        raise Refused(Why.ALREADY_PLAYING)
    if lobby.cup and find(lobby.cup.held_back, person):
        is_sure = lobby.cup.has_won_a_heat(person)
        raise Refused(Why.IN_THE_FINAL if is_sure else Why.IN_THE_FINAL_SO_FAR)


def allows(lobby: Lobby, actor: Actor, intent: Intent, now: Moment) -> bool:
    try:
        check(lobby, actor, intent, now)
    except Refused:
        return False
    return True


def hangs_on_being_admin(lobby: Lobby, actor: Actor, intent: Intent, now: Moment) -> bool:
    """Finding out who is an admin is slow, so a front end need do it only when this is true."""
    intent = intents.End() if isinstance(intent, intents.EndOrVote) else intent
    return not allows(lobby, actor, intent, now) and allows(
        lobby, replace(actor, membership=Membership.ADMIN), intent, now
    )


def is_in_charge(lobby: Lobby, actor: Actor) -> bool:
    return actor.is_admin or actor.id == lobby.host


def seat_in_game(lobby: Lobby, player: int) -> int:
    match = lobby.running
    seat = match.seat_of(player)
    if seat is None or match.seats[seat].presence.is_gone:
        raise Refused(Why.NOT_PLAYING)
    return seat


def attended_seat(lobby: Lobby, player: int) -> int:
    seat = seat_in_game(lobby, player)
    if not lobby.running.seats[seat].is_attended:
        raise Refused(Why.ON_AUTOPILOT)
    return seat


def _would_change_terms(intent: Intent) -> bool:
    is_a_way_out = isinstance(intent, intents.Leave | intents.End)
    arranges = isinstance(intent, intents.Managing | intents.Gathering | intents.Splitting)
    return arranges and not is_a_way_out


def _reaches_beyond_its_game(side: Lobby, intent: Intent) -> bool:
    if isinstance(intent, intents.Configure):
        return intent.settings.language != side.settings.language  # which is the whole group's
    return isinstance(intent, intents.Remove) and intent.for_good


def _check_may_start(lobby: Lobby, actor: Actor, who: tuple[Player, ...], others: Why) -> None:
    if actor.is_admin:
        return
    if lobby.group_settings.admins_start:
        raise Refused(Why.ADMINS_START)
    if not find(who, actor.id):
        if lobby.side_game_of(actor.id):
            raise Refused(Why.ALREADY_PLAYING)
        raise Refused(others if lobby.queued(actor.id) else Why.NOT_SEATED)


def _check_may_pause(lobby: Lobby, now: Moment) -> None:
    """Anyone playing may end a long pause, or a host who has gone could hold the game for ever."""
    match = lobby.running
    is_long = match.pause and now.clock - match.turn.began >= LONG_PAUSE
    is_nobodys = match.pause and match.pause.is_for_want_of_players
    if lobby.group_settings.hosts_pause and not (is_long or is_nobodys):
        raise Refused(Why.HOSTS_PAUSE)


def _check_between_games(lobby: Lobby) -> None:
    if lobby.match:
        raise Refused(Why.GAME_RUNNING)
