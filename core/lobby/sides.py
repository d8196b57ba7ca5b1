"""Games beside a lobby. It deals them from its line, and takes their people back when they end.

Each runs in a `Lobby` of its own, which has a `parent` and never gathers anyone.
A change to one side is told to the other by `hear` or `align`, in the same commit.
"""

from base64 import urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import islice

from core.chance import shuffled
from core.lobby import cups, holdovers, hosting, line, playing, seating
from core.lobby.changes import Change, DealtAside
from core.lobby.night import Cup, Entrant, GameName, Heat, Round, SideGame
from core.lobby.players import Player, find, ids_of
from core.lobby.refusals import Refused, Why
from core.lobby.state import Holdovers, Lobby, LobbyFacts, Match, Moment

_NAMES = [name for name in GameName if name not in (GameName.MALL, GameName.FINAL)]


def side_id(lobby_id: str, name: GameName) -> str:
    """Each name has one record, which serves night after night."""
    digest = sha256(f"game {name.value} beside {lobby_id}".encode()).digest()
    return urlsafe_b64encode(digest).decode()[: len(lobby_id)]


def side_ids(lobby: LobbyFacts) -> list[str]:
    return [side_id(lobby.id, game.name) for game in lobby.side_games]


def whereabouts(lobby: LobbyFacts, person: int) -> str:
    """The id of the side game that they play in, or else the lobby's own."""
    game = lobby.side_game_of(person)
    return side_id(lobby.id, game.name) if game else lobby.id


# The lobby's side


def start_another(lobby: Lobby, deals: int, now: Moment) -> Change:
    """For the first of those who wait during its own game."""
    if not lobby.match:
        raise Refused(Why.OUT_OF_DATE)
    _check(lobby, deals)
    rules = lobby.settings.rules
    if len(lobby.waiting) < rules.min_players:
        raise Refused(Why.TOO_FEW_IN_LINE)
    return _deal(lobby, [lobby.waiting[: rules.max_players]], now)


def deal_everyone(lobby: Lobby, deals: int, seed: int, now: Moment, as_cup: bool = False) -> Change:
    _check(lobby, deals)
    if not (sizes := line.even_split(lobby)):
        raise Refused(Why.OUT_OF_DATE)
    if as_cup and lobby.is_playing_for_a_cup:
        raise Refused(Why.CUP_RUNNING)
    people = iter(shuffled(lobby.free[: sum(sizes)], seed, "games"))
    lobby, events = _deal(lobby, [tuple(islice(people, size)) for size in sizes], now)
    if as_cup:
        dealt = (event for event in events if isinstance(event, DealtAside))
        heats = tuple(Heat(one.name, tuple(map(Entrant, one.players))) for one in dealt)
        lobby = replace(lobby, cup=Cup(lobby.deals, heats))
    is_open = lobby.is_open and bool(lobby.people)
    return Change(replace(lobby, is_open=is_open, newcomers=(), self_start=None), events)


def hear(lobby: Lobby, side: Lobby, now: Moment) -> Change:
    """Of who plays in a side game by now, or of its end. Raises `Refused` if that cannot be."""
    known = next((game for game in lobby.side_games if game.name is side.name), None)
    if not known:
        return Change(lobby)
    match = side.running
    if side.host == lobby.host:
        lobby = hosting.note_removed(lobby, side.removed)
    back = set(ids_of(match.people)) - set(known.people)
    for id in back:
        if lobby.kept_out(id):
            raise Refused(Why.KEPT_OUT)
        seating.check_may_return(lobby, id)
    renewed = _summary(known.name, match)
    games = tuple(renewed if game is known else game for game in lobby.side_games)
    lobby = replace(holdovers.clear(line.call_away(lobby, back), back), side_games=games)
    for id in known.people:
        if id not in renewed.people:
            lobby = seating.unseat(lobby, id, now)
    return finish(lobby, known.name, match, now) if match.ending else Change(lobby)


def finish(lobby: Lobby, name: GameName, match: Match | None, now: Moment) -> Change:
    """A side game is over. With None, its record is lost."""
    others = tuple(game for game in lobby.side_games if game.name is not name)
    lobby = replace(lobby, side_games=others, touched=lobby.touched if lobby.match else now)
    if match:
        match = _without_novices(match) if match.game.outcome else match
        if winner := match.winning_person:
            wins = lobby.wins | {winner.id: lobby.wins.get(winner.id, 0) + 1}
            lobby = replace(lobby, wins=wins)
    lobby = cups.note_result(lobby, name, match)
    staying = [seat.player for seat in match.seats if seat.is_attended] if match else []
    held_back = lobby.cup.held_back if lobby.cup else ()
    lobby = line.admit(lobby, (one for one in staying if not find(held_back, one.id)))
    lobby = holdovers.carry_over(lobby, (one.id for one in staying if lobby.member(one.id)))
    if lobby.host in ids_of(staying):  # they have been at the game until now
        lobby = seating.see_host(lobby, now)
    return _go_on_with_the_cup(lobby, now)


def once_told(lobby: Lobby) -> Lobby:
    """Without what it held only to tell of it: a cup's result."""
    return replace(lobby, cup=None) if lobby.cup and lobby.cup.round is Round.OVER else lobby


def _go_on_with_the_cup(lobby: Lobby, now: Moment) -> Change:
    cup = lobby.cup
    if not (cup and cup.round is Round.HEATS and all(heat.is_over for heat in cup.heats)):
        return Change(lobby)
    if not cups.has_a_final(cup):
        off = replace(lobby, cup=replace(cup, round=Round.OVER, finalists=()))
        return Change(line.admit(off, cup.finalists))
    lobby, events = _deal(lobby, [cup.finalists], now, [GameName.FINAL])
    return Change(replace(lobby, cup=replace(cup, round=Round.FINAL)), events)


def _check(lobby: Lobby, deals: int) -> None:
    if deals != lobby.deals:
        raise Refused(Why.OUT_OF_DATE)
    if lobby.settings.rules.duel:
        raise Refused(Why.DUELS_NEVER_SPLIT)
    if line.games_left(lobby) < 1:
        raise Refused(Why.TOO_MANY_AT_ONCE)


def _deal(
    lobby: Lobby,
    games: Sequence[tuple[Player, ...]],
    now: Moment,
    names: Sequence[GameName] = _NAMES,
) -> Change:
    taken = {game.name for game in lobby.side_games}
    unused = (name for name in names if name not in taken)
    dealt = tuple(
        DealtAside(name, players, tuple(filter(lobby.is_silent, ids_of(players))))
        for players, name in zip(games, unused, strict=False)
    )
    everyone = [id for one in dealt for id in ids_of(one.players)]
    lobby = replace(
        holdovers.clear(line.call_away(lobby, everyone), everyone),
        side_games=(*lobby.side_games, *(SideGame(one.name, ids_of(one.players)) for one in dealt)),
        deals=lobby.deals + 1,
        name=GameName.MALL if lobby.match else None,
        touched=lobby.touched if lobby.match else now,
    )
    return Change(lobby, dealt)


def _summary(name: GameName, match: Match) -> SideGame:
    """At a game's end, whoever is on autopilot has gone."""
    people = ids_of(match.people)
    if match.ending:
        return SideGame(name, tuple(filter(match.is_attended_by, people)))
    return SideGame(name, people, tuple(id for id in people if not match.is_attended_by(id)))


def _without_novices(match: Match) -> Match:
    seats = (replace(seat, player=replace(seat.player, novice=False)) for seat in match.seats)
    return replace(match, seats=tuple(seats))


# The side game's side


def empty_side(lobby: Lobby, name: GameName, now: Moment) -> Lobby:
    return Lobby(side_id(lobby.id, name), lobby.place, lobby.settings, now, parent=lobby.id)


def deal_side(side: Lobby, lobby: Lobby, dealt: DealtAside, seed: int, now: Moment) -> Lobby:
    people, heats = ids_of(dealt.players), lobby.cup.heats if lobby.cup else ()
    is_a_heat = any(heat.name is dealt.name and not heat.is_over for heat in heats)
    is_the_hosts = lobby.host in people
    side = replace(
        align(side, lobby),
        name=dealt.name,
        is_in_cup=is_a_heat or dealt.name is GameName.FINAL,
        settings=lobby.settings,
        players=dealt.players,
        host=lobby.host if is_the_hosts else people[0],
        removed=tuple(id for id in people if is_the_hosts and id in lobby.removed),
        wins={id: lobby.wins[id] for id in people if id in lobby.wins},
        holdovers=Holdovers(silent=dealt.silent),
    )
    while side.missing:
        side = seating.add_computer(side, now)
    return playing.deal(side, seed, now)


def has_news(before: Lobby, side: Lobby) -> bool:
    """Whether the parent must `hear` of a change. Of a move it need not."""
    if not (before.match and side.match):
        return False
    was, now_is = ([seat.presence for seat in one.running.seats] for one in (before, side))
    return bool(side.match.ending or was != now_is)


def shared(lobby: Lobby) -> object:
    """All of a lobby that `align` passes on."""
    return lobby.place, lobby.group_settings, lobby.settings.language, lobby.games_running > 1


def align(side: Lobby, lobby: Lobby) -> Lobby:
    return replace(
        side,
        place=lobby.place,
        group_settings=lobby.group_settings,
        settings=replace(side.settings, language=lobby.settings.language),
        has_company=lobby.games_running > 1,
    )
