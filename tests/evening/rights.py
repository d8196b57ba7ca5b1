"""The rights table of docs/playing.md, written out again: what may one step have changed?"""

from collections import Counter

from core import notation
from core.lobby import Ending, Presence
from core.lobby.night import GameName

PATIENCE = 10 * 60
IDLE_AFTER = 6 * 3600


def breaches(before, after, ended, deed, is_admin, host_idle_for):
    """`ended` is the lobby as its game ended, if that was in this step."""
    by = deed.person.id if deed.person else None
    if deed.refused and before != after:
        yield "a refusal changed the lobby"
    if before.parent and not before.match:
        return  # whether it may be dealt is its parent's matter
    may_replace_host = _may_replace_host(before, by, host_idle_for)
    in_charge = by is not None and (is_admin or by == before.host or may_replace_host)
    if before.challenge:
        yield from _in_a_challenge(before, after, ended, by)
        return
    # An idle lobby sends its people home, and then fills with those who played beside it.
    may_be_refilled = before.side_games and deed.seconds >= IDLE_AFTER
    if not ((before.parent and ended) or may_be_refilled):
        yield from _hosting(before, after, ended, by, may_replace_host)
        yield from _seats(before, after, ended, by, in_charge)
    yield from _settings(before, after, is_admin, in_charge)
    if before.place and before.settings.language != after.settings.language:
        yield from () if " tongue:" in deed.words else ["the group's language changed"]
    yield from _starts(before, after, by, is_admin)
    if before.match:
        yield from _in_game(before, (ended or after).match, by, is_admin, in_charge)


def mix_ups(before, after, ended, deed):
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
            if _attending(game.match) - places.keys() and (deed.person or lobby.queue):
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
    yield from _in_game(before, then.match, by, False, by == before.host)


def _settings(before, after, is_admin, in_charge):
    customs = after.customs
    if before.customs != customs and not (is_admin or before.is_vacant or after.is_vacant):
        yield "the group's settings changed"
    if (
        before.is_vacant
        and customs.defaults
        and _choices(after.settings) == _choices(customs.defaults)
    ):
        return
    if not in_charge and _choices(before.settings) != _choices(after.settings):
        yield "the settings changed"
    if (
        before.settings.countdown != after.settings.countdown
        and customs.admins_start
        and not is_admin
    ):
        yield "a countdown was set where only admins start"


def _starts(before, after, by, is_admin):
    def may_start(people):
        if by is None:
            return before.self_start is not None
        return is_admin or (by in _ids(people) and not before.customs.admins_start)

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
    for id in _ids(before.queue) & _ids(after.queue) - {by}:
        if before.is_unready(id) and not after.is_unready(id):
            yield "someone was made ready by another"


def _may_replace_host(lobby, by, host_idle_for):
    if lobby.match:
        return by in _attending(lobby.match) and lobby.host not in _attending(lobby.match)
    seated = _ids(lobby.queue)
    return by in seated and (lobby.host not in seated or host_idle_for >= PATIENCE - 1)


def _hosting(before, after, ended, by, may_replace_host):
    seated, playing = _waiting(after), _playing(after.match) if after.match else set()
    if after.host not in (None, *seated, *playing, after.opener and after.opener.id):
        yield "the crown is on a name that nobody can see"
    if after.host == before.host or (by == after.host and may_replace_host):
        return
    if before.host in seated or (before.people and not after.people and after.host):
        yield "the host was replaced"
    if after.match and after.host not in playing:
        yield "someone who is not playing got the crown"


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
    # Those who played beside it are kept out by their own game's host.
    if (_ids(before.barred) ^ _ids(after.barred)) - _beside(before) - {by} and not in_charge:
        yield "someone was kept out or let back"


def _in_game(before, new, by, is_admin, in_charge):
    old = before.match
    plays, attends = by in _playing(old), by in _attending(old)
    seat = old.seat_of(by)
    if new.ending is Ending.STOPPED and not in_charge:
        votes = {old.seats[voter].player.id for voter in (*old.end_votes, seat) if attends}
        if 2 * len(votes & _attending(old)) <= len(_attending(old)):
            yield "the game was stopped"
    is_for_anyone = not before.customs.hosts_pause or old.pause  # a long one, at least
    may_pause = is_admin or (plays and (is_for_anyone or by == before.host))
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
