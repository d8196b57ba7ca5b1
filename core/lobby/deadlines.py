"""What time does to a lobby. A lobby has one timer, and `due_at` reads it off the state."""

from dataclasses import dataclass, replace
from math import ceil, inf

from core.lobby import playing, seating, succession, votes
from core.lobby.state import DAY, HOUR, MINUTE, Ending, Lobby, Moment, Stage, Turn

SAYS_IT_WAITS_AFTER = 10 * MINUTE
IDLE_AFTER = 6 * HOUR
IDLE_AFTER_AT_SLOW_PACE = 7 * DAY
GAME_EXPIRES_AFTER = 30 * DAY
CUP_WAITS_FOR_THE_AWAY = 10 * MINUTE
PUBLIC_TABLE_WAITS_FOR_THE_AWAY = 2 * MINUTE
SECONDS_TO_FINISH = 5

# The share of a turn's time at which each stage ends.
_STAGE_ENDS = {Stage.ON_TIME: 0.5, Stage.REMINDED: 0.75, Stage.MENTIONED: 1.0}
# A countdown that is out by less is not worth a call.
TOLERATED_SECONDS = 2
_TOLD_TO_SECONDS = 5


def due_at(lobby: Lobby, computer_delay: float) -> float | None:
    """When something next happens here unless somebody acts."""
    since = lobby.touched.clock
    times = [None if lobby.host_is_silent or lobby.is_vacant else succession.silent_from(lobby)]
    if lobby.match:
        move = _next_in_turn(lobby, computer_delay)
        due = since + _expires_after(lobby) if move is None else move
        return _earliest(*times, due, votes.end_vote_lapses_at(lobby.match))
    times += (newcomer.until for newcomer in lobby.newcomers)
    if _may_say_it_waits(lobby):
        times.append(since + SAYS_IT_WAITS_AFTER)
    if lobby.self_start:
        times.append(lobby.self_start.due_at)
    if not lobby.is_vacant:
        times.append(since + _idle_after(lobby))
    return _earliest(*times)


def catch_up(lobby: Lobby, now: Moment) -> Lobby:
    """Apply what the mere passing of time has done, turns aside."""
    if lobby.is_vacant:
        return lobby
    lobby = succession.note_silence(lobby, now)
    if lobby.match:
        if now.clock >= lobby.touched.clock + _expires_after(lobby):
            is_awaited = lobby.is_in_cup or lobby.is_public
            return playing.end(lobby, Ending.DESERTED if is_awaited else Ending.EXPIRED)
        match = lobby.match if lobby.match.ending else votes.still_standing(lobby.match, now)
        return lobby if match is lobby.match else replace(lobby, match=match)
    if is_idle(lobby, now):
        return _sent_home(lobby, now)
    awaited = tuple(one for one in lobby.newcomers if one.until > now.clock)
    if awaited == lobby.newcomers:
        return lobby
    return seating.close_if_deserted(replace(lobby, newcomers=awaited))


def is_idle(lobby: Lobby, now: Moment) -> bool:
    """People go home whether or not the bot is running, so its downtime counts here."""
    limit = _idle_after(lobby)
    return now.clock >= lobby.touched.clock + limit or now.wall >= lobby.touched.wall + limit


def note_waiting(lobby: Lobby, now: Moment) -> Lobby:
    if _may_say_it_waits(lobby) and now.clock >= lobby.touched.clock + SAYS_IT_WAITS_AFTER:
        return replace(lobby, has_waited=True)
    return lobby


def turn_is_due(lobby: Lobby, now: Moment, computer_delay: float) -> bool:
    due = _next_in_turn(lobby, computer_delay) if lobby.match else None
    return due is not None and due <= now.clock


def start_clock(lobby: Lobby, delivered_at: float) -> Lobby:
    turn = lobby.running.turn
    if turn.shown is not None:
        return lobby
    shown = max(delivered_at, turn.began) if _waits_for_delivery(lobby) else turn.began
    return _with_turn(lobby, replace(turn, shown=shown))


def unstart_clock(lobby: Lobby) -> Lobby:
    return _with_turn(lobby, replace(lobby.running.turn, shown=None))


def stop_clock(lobby: Lobby, now: Moment) -> Lobby:
    """The player has their turn nowhere, so what is left of its time waits for `start_clock`."""
    turn = lobby.running.turn
    if turn.shown is None or not _waits_for_delivery(lobby):
        return lobby
    spent = now.clock - turn.runs_from
    return _with_turn(lobby, replace(turn, began=now.clock, shown=None, spent=spent))


def turn_ends_at(lobby: Lobby) -> float:
    turn, seconds = lobby.running.turn, lobby.settings.turn_seconds
    return max(turn.not_before, turn.runs_from + (seconds or inf))


def give_back(lobby: Lobby, lost_since: float, now: Moment) -> Lobby:
    """The player could not see their turn for a while. Only once, or it could be held for ever."""
    turn = lobby.running.turn
    if turn.shown is None or turn.not_before or not _waits_for_delivery(lobby):
        return lobby
    lost = now.clock - max(lost_since, turn.shown)
    return _with_turn(lobby, replace(turn, shown=turn.shown + lost, not_before=now.clock))


def postpone(lobby: Lobby, now: Moment) -> Lobby:
    """The player is waiting for us, so their time must not run out."""
    return _not_before(lobby, now.clock + _grace(lobby))


def allow_to_finish(lobby: Lobby, answered_at: float) -> Lobby:
    """A move can take two taps, and the second has to wait for our answer to the first."""
    return _not_before(lobby, answered_at + min(_grace(lobby), SECONDS_TO_FINISH))


def hurry(lobby: Lobby) -> Lobby | None:
    """Take a late player to the next stage. None means that their time is up."""
    turn = lobby.running.turn
    if turn.stage is Stage.MENTIONED:
        return None
    stage = Stage(turn.stage + 1) if lobby.settings.turn_seconds else Stage.MENTIONED
    return _with_turn(lobby, replace(turn, stage=stage))


def seconds_left(turn_seconds: float, stage: Stage) -> float:
    """How much of a turn remains when `stage` begins."""
    return turn_seconds * (1 - _STAGE_ENDS[Stage(stage - 1)]) if stage else turn_seconds


def _sent_home(lobby: Lobby, now: Moment) -> Lobby:
    lobby = replace(
        lobby,
        is_open=False,
        players=tuple(player for player in lobby.players if not player.is_person),
        line=(),
        newcomers=(),
        holdovers=None,
        self_start=None,
        touched=now,
    )
    if lobby.host and lobby.takes_part(lobby.host):  # in a game beside it, or waiting for the final
        return lobby
    return seating.crown(lobby, succession.heir(lobby), now)


def _earliest(*times: float | None) -> float | None:
    return min((time for time in times if time is not None), default=None)


def _expires_after(lobby: Lobby) -> float:
    """Others wait for a cup's game and for a public table, so those are given up sooner."""
    if lobby.is_public and lobby.running.pause:
        return PUBLIC_TABLE_WAITS_FOR_THE_AWAY
    if not lobby.is_in_cup:
        return GAME_EXPIRES_AFTER
    pause, limit = lobby.running.pause, _idle_after(lobby)
    is_deserted = pause and pause.is_for_want_of_players and limit == IDLE_AFTER
    return CUP_WAITS_FOR_THE_AWAY if is_deserted else limit


def _next_in_turn(lobby: Lobby, computer_delay: float) -> float | None:
    match, seconds = lobby.running, lobby.settings.turn_seconds
    turn = match.turn
    if match.pause or match.ending:
        return None
    if not match.on_turn.is_attended:
        return turn.began + computer_delay
    if seconds is None and turn.stage is Stage.MENTIONED:
        return None
    allowed = seconds * _STAGE_ENDS[turn.stage] if seconds else DAY
    return max(turn.not_before, turn.runs_from + allowed)


def _waits_for_delivery(lobby: Lobby) -> bool:
    """With no chat to send it to, a turn's time runs from its beginning and never stops."""
    return lobby.running.on_turn.player.has_chat


def _grace(lobby: Lobby) -> float:
    return min((lobby.settings.turn_seconds or DAY) / 4, MINUTE)


def _not_before(lobby: Lobby, time: float) -> Lobby:
    return _with_turn(lobby, replace(lobby.running.turn, not_before=time))


def _may_say_it_waits(lobby: Lobby) -> bool:
    is_waiting = lobby.is_open and bool(lobby.people) and not lobby.self_start
    return is_waiting and not lobby.has_waited and not lobby.solo


def _idle_after(lobby: Lobby) -> float:
    seconds = lobby.settings.turn_seconds
    return IDLE_AFTER if seconds is not None and seconds < HOUR else IDLE_AFTER_AT_SLOW_PACE


def _with_turn(lobby: Lobby, turn: Turn) -> Lobby:
    return replace(lobby, match=replace(lobby.running, turn=turn))


@dataclass(frozen=True, slots=True)
class Countdown:
    ends_at: int  # Unix time
    seconds: float  # roughly how many are left


def countdown(lobby: Lobby, now: Moment | None = None) -> Countdown | None:
    """None while no time can run out. Without `now`, it is as when the turn's stage began."""
    match, allowed = lobby.running, lobby.settings.turn_seconds
    if allowed is None or match.pause or match.ending or not match.on_turn.is_attended:
        return None
    turn, known = match.turn, now or lobby.touched
    ends = turn_ends_at(lobby)
    seconds = seconds_left(allowed, turn.stage)
    if now:
        seconds = min(
            seconds, _TOLD_TO_SECONDS * max(1, ceil((ends - now.clock) / _TOLD_TO_SECONDS))
        )
    return Countdown(round(ends + _lag(known)), seconds)


def allow_for_outage(lobby: Lobby, now: Moment) -> Lobby:
    """The deadline clock stands still in an outage, so a turn then ends at a later Unix time."""
    drift = _lag(now) - _lag(lobby.touched)
    if not lobby.match or abs(drift) <= TOLERATED_SECONDS:
        return lobby
    return replace(lobby, touched=replace(lobby.touched, wall=lobby.touched.wall + drift))


def _lag(moment: Moment) -> float:
    return round(moment.wall - moment.clock, 3)
