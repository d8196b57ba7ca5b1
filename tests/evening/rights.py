"""The rights table of docs/playing.md, written out again: what may one step have changed,
and what must it not have been refused?

It goes by the table and by what the watcher has seen, never by the code's own reckoning.
"""

import time
from collections import Counter
from dataclasses import replace

from core import notation
from core.lobby import Ending, Presence, Why
from core.lobby.night import GameName
from tests.support.wire import Action

PATIENCE, SHORT = 10 * 60, 2 * 60
IDLE_AFTER = 6 * 3600
FOR_WANT_OF_A_RIGHT = {Why.NOT_HOST, Why.NOT_PLAYING, Why.NOT_SEATED, Why.HOSTS_PAUSE}
OF_THOSE_IN_CHARGE = {
    *(Action.PAUSE, Action.RESUME, Action.ASK_TO_END, Action.END, Action.SETTINGS),
    *(Action.PACE, Action.ASK_TO_REMOVE, Action.REMOVE, Action.LET_BACK, Action.ADD_COMPUTER),
}


class Past:
    """What the table asks about besides the lobby itself."""

    def __init__(self):
        self.began = time.time()  # which is where the deadline clock begins
        self.lobbies, self.now = {}, self.began  # before this step, and the time after it
        self.last_active = {}  # by lobby and person
        self.removals = set()  # lobby, host, and who was removed

    def games_of(self, lobby):
        return [
            one for one in self.lobbies.values() if one.match and lobby.id in (one.id, one.parent)
        ]

    def silence_of(self, lobby):
        return self.now - self.last_active.get((lobby.id, lobby.host), self.began)

    def was_removed(self, lobby, person):
        return (lobby.id, lobby.host, person) in self.removals

    def note(self, before, after, step):
        by = step.person and step.person.id
        if before.host != after.host:
            self.removals = {one for one in self.removals if one[0] != before.id}
        if (
            by
            and not step.refused
            and (step.lobby == before.id or (before.place and step.in_group))
        ):
            self.last_active[before.id, by] = self.now
        if step.action is Action.FORGET:
            self.removals = {one for one in self.removals if one[2] != by}
        if step.action in (Action.REMOVE, Action.KEEP_OUT) and by == before.host == after.host:
            gone = _ids(before.members) - _ids(after.members) if step.lobby == before.id else ()
            self.removals |= {(before.id, by, id) for id in gone}


def breaches(before, after, ended, step, is_admin, past):
    """`ended` is the lobby as its game ended, if that was in this step."""
    by = step.person.id if step.person else None
    if step.refused and before != replace(after, inline_messages=before.inline_messages):
        yield "a refusal changed the lobby"
    if before.parent and not before.match:
        return  # whether it may be dealt is its parent's matter
    in_charge = by is not None and (is_admin or by == before.host)
    is_their_due = in_charge and step.lobby == before.id and step.action in OF_THOSE_IN_CHARGE
    if is_their_due and step.refused in FOR_WANT_OF_A_RIGHT:
        yield "the host or an admin was refused"
    if before.parent and (ended or after).barred:
        yield "someone was kept out from a game beside the lobby"
    if before.is_public:
        yield from _at_a_public_table(before, ended or after, by)
        return
    if before.challenge:
        yield from _in_a_challenge(before, after, ended, by)
        return
    # An idle lobby sends its people home, and then fills with those who played beside it.
    may_be_refilled = before.side_games and step.seconds >= IDLE_AFTER
    if not ((before.parent and ended) or may_be_refilled):
        yield from _hosting(before, after, step, past)
        yield from _seats(before, after, ended, by, in_charge)
    yield from _settings(before, after, is_admin, in_charge)
    if before.place and before.settings.language != after.settings.language:
        yield from () if " tongue:" in step.words else ["the group's language changed"]
    yield from _starts(before, after, by, is_admin)
    if before.match:
        yield from _in_game(before, (ended or after).match, by, in_charge)


def mix_ups(before, after, ended, step):
    """Of a lobby and the games beside it, each by its id. `ended` has those that just did."""
    for lobby in (one for one in after.values() if not one.parent):
        beside = [one for one in after.values() if one.parent == lobby.id and one.match]
        if {one.name: _playing(one.match) for one in beside} != {
            game.name: set(game.people) for game in lobby.side_games
        }:
            yield "a lobby is wrong about the games beside it"
        games = [one.match for one in (lobby, *beside) if one.match]
        places = Counter(id for match in games for id in _playing(match))
        places.update(_ids(lobby.free) | _ids(lobby.cup.held_back if lobby.cup else ()))
        if set(places.values()) - {1}:
            yield "someone has two places"
        if bool(lobby.cup) != any(one.is_in_cup for one in beside):
            yield "a cup and its games have parted"
        was = before.get(lobby.id, lobby)
        if (
            any(
                one.games != before.get(one.id, lobby).games or one.id not in before
                for one in beside
            )
            and lobby.deals == was.deals
        ):
            yield "a game began beside the lobby by itself"
        for game in (one for one in ended.values() if one.parent == lobby.id):
            if _attending(game.match) - places.keys() and (step.person or lobby.queue):
                yield "someone came back from a game to no place"


def _in_a_challenge(before, after, ended, by):
    if not before.match:
        if after.match and after.host != by:
            yield "a challenge began for somebody else"
        return
    then = ended or after
    if (then.challenge, then.settings.rules) != (before.challenge, before.settings.rules) or [
        seat.player.level for seat in then.match.seats
    ] != [seat.player.level for seat in before.match.seats]:
        yield "the terms of a challenge changed"
    yield from _in_game(before, then.match, by, by == before.host)


def _at_a_public_table(before, then, by):
    if then.host or then.is_open or (then.games, then.settings) != (1, before.settings):
        yield "somebody ran a public table"
    if _ids(then.members) - _ids(before.members) - {0}:
        yield "somebody sat down at a public table"
    if before.match:
        new = then.match
        if new.end_votes or new.ending is Ending.STOPPED or (new.pause and _attending(new)):
            yield "a public table was paused or stopped"
        yield from _in_game(before, new, by, in_charge=False)


def _settings(before, after, is_admin, in_charge):
    group_settings = after.group_settings
    if before.group_settings != group_settings and not (
        is_admin or before.is_vacant or after.is_vacant
    ):
        yield "the group's settings changed"
    if (
        before.is_vacant
        and group_settings.defaults
        and _choices(after.settings) == _choices(group_settings.defaults)
    ):
        return
    if not in_charge and _choices(before.settings) != _choices(after.settings):
        yield "the settings changed"
    if (
        before.settings.countdown != after.settings.countdown
        and group_settings.admins_start
        and not is_admin
    ):
        yield "a countdown was set where only admins start"


def _starts(before, after, by, is_admin):
    def may_start(people):
        if by is None:
            return before.self_start is not None
        return is_admin or (by in _ids(people) and not before.group_settings.admins_start)

    seated = after.people if after.solo else before.people  # alone, 🔁 seats and deals at once
    if after.games != before.games and not (may_start(seated) or before.parent):
        yield "a game began"
    dealt = {game.name for game in after.side_games} - {game.name for game in before.side_games}
    is_the_final = before.cup and dealt == {GameName.FINAL}
    if after.deals != before.deals and not (may_start(before.free) or is_the_final):
        yield "games began side by side"
    if after.cup and not before.cup and by is None:
        yield "a cup began by itself"
    old, new = before.self_start, after.self_start
    has_a_say = is_admin or by in (before.host, after.host, *_ids(before.queue))
    if old and new and old != new and not has_a_say:
        yield "the countdown was put off"
    if new and not old and before.is_open and before.group_settings.admins_start and not is_admin:
        yield "a countdown began again where only admins start"
    for id in _ids(before.queue) & _ids(after.queue) - {by}:
        if before.is_unready(id) and not after.is_unready(id):
            yield "someone was made ready by another"


def _may_take_the_crown(lobby, by, past):
    host, games = lobby.host, [one.match for one in past.games_of(lobby)]
    playing, attending = (set().union(*map(those, games)) for those in (_playing, _attending))
    if host in playing:
        is_away = host not in attending
    else:
        is_away = past.silence_of(lobby) >= (PATIENCE if host in _waiting(lobby) else SHORT) - 1
    have_a_say = _attending(lobby.match) if lobby.match else attending | _waiting(lobby)
    is_shut_out = lobby.cup and by not in _in_the_cup(lobby, past)
    return is_away and by in have_a_say and not (is_shut_out or past.was_removed(lobby, by))


def _hosting(before, after, step, past):
    by, seated = step.person and step.person.id, _waiting(after)
    playing = _playing(after.match) if after.match else set()
    if after.host not in (None, *seated, *playing, after.opener and after.opener.id):
        yield "the crown is on a name that nobody can see"
    if after.host == before.host:
        return
    if step.action is Action.TAKE_CROWN:
        if not (by == after.host and _may_take_the_crown(before, by, past)):
            yield "the crown was taken"
        return
    had_no_place = before.host not in _waiting(before) | _beside(before) | {None, by}
    has_stayed = before.host in seated | _beside(after) or (had_no_place and before.is_in_use)
    if has_stayed and (by or after.queue):  # an idle lobby sends everyone home
        yield "the host was replaced"
    if before.people and not after.people and after.host and not after.side_games:
        yield "the crown went to someone who was not there"
    if before.cup and after.cup:
        if after.host not in _in_the_cup(before, past) | _in_the_cup(after, past):
            yield "someone who is not in the cup got the crown"
    elif after.match and after.host not in playing:
        yield "someone who is not playing got the crown"


def _in_the_cup(lobby, past):
    games = (game.match for game in past.games_of(lobby) if game.is_in_cup)
    return _ids(lobby.cup.held_back).union(*map(_playing, games))


def _seats(before, after, ended, by, in_charge):
    was, now = _waiting(before), _waiting(after) | _beside(after)
    if now - was - _beside(before) - {by}:
        yield "someone was seated by another"
    waited = [one.id for one in before.free if one in after.free and one.id != by]
    if after.line and [one.id for one in after.free if one.id != by][: len(waited)] != waited:
        yield "someone jumped the line"
    if now & _ids(after.barred):
        yield "someone who is kept out has a seat"
    away = {s.player.id for s in ended.match.seats if s.presence != "here"} if ended else set()
    is_idle = not after.queue and (by is None or not before.match)
    if was - now - {by} - away and not (in_charge or is_idle):
        yield "someone lost their seat"
    if (_ids(before.barred) ^ _ids(after.barred)) - {by} and not in_charge:
        yield "someone was kept out or let back"


def _in_game(before, new, by, in_charge):
    old = before.match
    plays, attends = by in _playing(old), by in _attending(old)
    seat = old.seat_of(by)
    if new.ending is Ending.STOPPED and not in_charge:
        votes = {old.seats[voter].player.id for voter in (*old.end_votes, seat) if attends}
        if 2 * len(votes & _attending(old)) <= len(_attending(old)):
            yield "the game was stopped"
    is_for_anyone = not before.group_settings.hosts_pause or old.pause  # a long one, at least
    may_pause = in_charge or (plays and is_for_anyone)
    if old.pause != new.pause and _attending(old) == _attending(new) and not may_pause:
        yield "the game was paused or resumed"
    for kind in ("end_votes", "helicopter_votes"):
        if set(getattr(new, kind)) - set(getattr(old, kind)) - ({seat} if attends else set()):
            yield "a vote was cast"
    lapsed = by is None or _attending(old) != _attending(new) or old.game != new.game
    if set(old.end_votes) - set(new.end_votes) and not (attends or in_charge or lapsed):
        yield "a vote was wiped"
    has_moved = notation.count_moves(old.game.record) != notation.count_moves(new.game.record)
    may_skip = before.solo and attends and old.game.tables[seat] is None
    if has_moved and (
        old.pause or (by and not may_skip and (seat != old.game.turn or not attends))
    ):
        yield "a card was played"
    if new.game.record.count("!") > old.game.record.count("!") and not attends:
        yield "the helicopter was called"
    for was, now in zip(old.seats, new.seats, strict=True):
        yield from _presence(was, now, by, attends, in_charge)


def _presence(was, now, by, attends, in_charge):
    if was.presence is now.presence:
        return
    is_their_own = by == was.player.id
    allowed = {
        Presence.HERE: is_their_own,
        Presence.LEFT: is_their_own,
        Presence.REMOVED: is_their_own or in_charge,
        Presence.AWAY: by is None or attends,
    }
    if was.presence is Presence.REMOVED or not allowed[now.presence]:
        yield f"{was.player.name} went from {was.presence} to {now.presence}"


def _choices(settings):
    return settings.turn_seconds, settings.rules, settings.pictures, settings.countdown


def _waiting(lobby):
    return _ids(lobby.queue) | _ids(lobby.cup.held_back if lobby.cup else ())


def _beside(lobby):
    return {id for game in lobby.side_games for id in game.people}


def _ids(players):
    return {player.id for player in players}


def _playing(match):
    return {s.player.id for s in match.seats if s.player.id > 0 and not s.presence.is_gone}


def _attending(match):
    return {s.player.id for s in match.seats if s.player.id > 0 and s.presence is Presence.HERE}
