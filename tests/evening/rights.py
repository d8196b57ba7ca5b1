"""The rights table of docs/playing.md, written out again: what may one step have changed?"""

from core import notation
from core.lobby import Ending, Presence

PATIENCE = 10 * 60


def breaches(before, after, ended, deed, is_admin, host_idle_for):
    """`ended` is the lobby as its game ended, if that was in this step."""
    by = deed.person.id if deed.person else None
    if deed.refused and before != after:
        yield "a refusal changed the lobby"
    may_replace_host = _may_replace_host(before, by, host_idle_for)
    in_charge = by is not None and (is_admin or by == before.host or may_replace_host)
    yield from _hosting(before, after, ended, by, may_replace_host)
    yield from _seats(before, after, ended, by, in_charge)
    if not in_charge and _choices(before) != _choices(after):
        yield "the settings changed"
    if before.place and before.settings.language != after.settings.language:
        yield from () if " tongue:" in deed.words else ["the group's language changed"]
    if after.games != before.games and not (is_admin or by in _ids(before.people)):
        yield "a game began"
    if before.match:
        yield from _in_game(before, (ended or after).match, by, is_admin, in_charge)


def _may_replace_host(lobby, by, host_idle_for):
    if lobby.match:
        return by in _attending(lobby.match) and lobby.host not in _attending(lobby.match)
    seated = _ids(lobby.people)
    return by in seated and (lobby.host not in seated or host_idle_for >= PATIENCE - 1)


def _hosting(before, after, ended, by, may_replace_host):
    seated, playing = _ids(after.people), _playing(after.match) if after.match else set()
    if after.host not in (None, *seated, *playing, after.opener and after.opener.id):
        yield "the crown is on a name that nobody can see"
    if after.host == before.host or (by == after.host and may_replace_host):
        return
    if before.host in seated or (before.people and not after.people and after.host):
        yield "the host was replaced"
    if after.match and after.host not in playing:
        yield "someone who is not playing got the crown"


def _seats(before, after, ended, by, in_charge):
    was, now = _ids(before.people), _ids(after.people)
    if now - was - {by}:
        yield "someone was seated by another"
    if now & _ids(after.barred):
        yield "someone who is kept out has a seat"
    away = {s.player.id for s in ended.match.seats if s.presence != "here"} if ended else set()
    is_idle = not now and (by is None or not before.match)
    if was - now - {by} - away and not (in_charge or is_idle):
        yield "someone lost their seat"
    if _ids(before.barred) - {by} != _ids(after.barred) - {by} and not in_charge:
        yield "someone was kept out or let back"


def _in_game(before, new, by, is_admin, in_charge):
    old = before.match
    plays, attends = by in _playing(old), by in _attending(old)
    seat = old.seat_of(by)
    if new.ending is Ending.STOPPED and not in_charge:
        votes = {old.seats[voter].player.id for voter in (*old.end_votes, seat) if attends}
        if 2 * len(votes & _attending(old)) <= len(_attending(old)):
            yield "the game was stopped"
    if old.pause != new.pause and _attending(old) == _attending(new) and not (plays or is_admin):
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


def _choices(lobby):
    settings = lobby.settings
    return settings.turn_seconds, settings.rules, settings.pictures


def _ids(players):
    return {player.id for player in players}


def _playing(match):
    return {s.player.id for s in match.seats if s.player.id > 0 and not s.presence.is_gone}


def _attending(match):
    return {s.player.id for s in match.seats if s.player.id > 0 and s.presence is Presence.HERE}
