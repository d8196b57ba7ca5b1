"""A challenge's game. Nothing is drawn by lot but its cards, so one seed is one game for all."""

from dataclasses import replace

from core import rules
from core.challenges.deals import Deal
from core.challenges.terms import PLAYER, Daily
from core.lobby.intents import TakeOn
from core.lobby.players import Player
from core.lobby.state import Ending, Lobby, Match, Moment, Seat, Settings, Turn


def deal(lobby: Lobby, person: Player, intent: TakeOn, now: Moment) -> Lobby:
    terms = intent.terms
    players = (person, *(Player(-n, level=level) for n, level in enumerate(terms.rivals, 1)))
    game = rules.new_game(terms.players, intent.seed, terms.rules, first=PLAYER)
    return replace(
        lobby,
        challenge=intent.challenge,
        settings=replace(lobby.settings, rules=terms.rules, language=person.language),
        players=players,
        host=person.id,
        match=Match(game, tuple(map(Seat, players)), Turn(now.clock)),
        games=lobby.games + 1,
        touched=now,
    )


def at_par(day: int, found: Deal, person: Player, now: Moment) -> Lobby:
    """As if that person had just played the line that made par. It is only for showing."""
    intent = TakeOn(Daily(day, found.par, counts=False), found.terms, found.seed)
    lobby = deal(Lobby("", None, Settings(), now, solo=True), person, intent, now)
    return replace(lobby, match=replace(lobby.running, game=found.at_par, ending=Ending.WON))
