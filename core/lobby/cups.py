"""A cup: heats side by side, and then a final. `core.lobby.sides` deals them."""

from collections.abc import Callable
from dataclasses import replace

from core.lobby import line
from core.lobby.night import Cup, Entrant, GameName, Round
from core.lobby.players import Player, ids_of
from core.lobby.state import Lobby, Match

FINAL_IS_FILLED_TO = 4
FEWEST_FINALISTS = 2  # a computer makes the third


def note_result(lobby: Lobby, name: GameName, match: Match | None) -> Lobby:
    """Of any side game. None is one whose record is lost."""
    if not (cup := lobby.cup):
        return lobby
    if name is GameName.FINAL:
        champion = match.winning_person if match else None
        return replace(lobby, cup=replace(cup, round=Round.OVER, champion=champion))
    heats = tuple(
        replace(heat, entrants=_results(match) if match else (), is_over=True)
        if heat.name is name and not heat.is_over
        else heat
        for heat in cup.heats
    )
    return _pick_finalists(replace(lobby, cup=replace(cup, heats=heats)))


def has_a_final(cup: Cup) -> bool:
    """With every heat stopped, somebody is ending the evening."""
    return len(cup.finalists) >= FEWEST_FINALISTS and any(one.has_won for one in cup.entrants)


def withdraw(lobby: Lobby, person: int) -> Lobby:
    """The next best takes their place in the final."""

    def marked(entrant: Entrant) -> Entrant:
        return replace(entrant, is_gone=True) if entrant.player.id == person else entrant

    if not (lobby.cup and lobby.cup.round is Round.HEATS):
        return lobby
    heats = (
        replace(heat, entrants=tuple(map(marked, heat.entrants))) if heat.is_over else heat
        for heat in lobby.cup.heats
    )
    return _pick_finalists(replace(lobby, cup=replace(lobby.cup, heats=tuple(heats))))


def with_players(cup: Cup, renewed: Callable[[Player], Player]) -> Cup:
    heats = (
        replace(heat, entrants=tuple(replace(e, player=renewed(e.player)) for e in heat.entrants))
        for heat in cup.heats
    )
    return replace(cup, heats=tuple(heats), finalists=tuple(map(renewed, cup.finalists)))


def _results(match: Match) -> tuple[Entrant, ...]:
    game, winner = match.game, match.winning_person
    return tuple(
        Entrant(
            seat.player,
            items=len(table.items) if table else 0,
            zombies=len(table.zombies) if table else game.rules.goal,
            has_won=seat.player == winner,
            is_gone=not seat.is_attended,
        )
        for seat, table in zip(match.seats, game.tables, strict=True)
    )


def _pick_finalists(lobby: Lobby) -> Lobby:
    """As things stand: each heat that still runs is counted on for a winner."""
    cup = lobby.cup
    if not (cup and cup.round is Round.HEATS):
        return lobby
    to_come = sum(not heat.is_over for heat in cup.heats)
    if not (to_come or any(one.has_won for one in cup.entrants)):
        return lobby  # there will be no final
    at_hand = [
        entrant
        for heat in cup.heats
        for entrant in heat.entrants
        if heat.is_over and not (entrant.is_gone or lobby.is_in_a_game(entrant.player.id))
    ]
    ranked = sorted(at_hand, key=lambda one: (not one.has_won, -one.items, one.zombies))
    places = max(sum(one.has_won for one in at_hand), FINAL_IS_FILLED_TO - to_come)
    finalists = tuple(one.player for one in ranked[:places])
    outdone = [one.player for one in ranked[places:] if one.player in cup.finalists]
    lobby = line.call_away(lobby, ids_of(finalists))
    return line.admit(replace(lobby, cup=replace(cup, finalists=finalists)), outdone)
