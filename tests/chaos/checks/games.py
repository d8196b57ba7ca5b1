"""What is stored of games and their results."""

from dataclasses import replace

from core.lobby.night import GameName
from core.results.ratings import rate
from core.results.statistics import Statistics, count_game
from core.results.story import story_of


def every_game_has_a_winner(evidence):
    end = evidence.snapshots[-1]
    begun = {(one.id, n + 1) for one in (end.lobby, *end.sides) for n in range(one.games)}
    if begun != set(evidence.games):
        yield f"of the games {sorted(begun)}, {sorted(evidence.games)} are stored"
    for game_id, history in evidence.games.items():
        if not history.lobby.match.game.outcome:
            yield f"game {game_id} has no winner"


def seed_and_moves_give_the_state(evidence):
    for game_id, history in evidence.games.items():
        evidence.journal.counts["moves"] += len(history.turns)
        if history.steps[-1][0] != history.lobby.match.game:
            yield f"game {game_id} replays to another state"


def results_count_once(evidence):
    statistics, standings, wins = dict.fromkeys(evidence.statistics), {}, {}
    for history in evidence.games.values():
        match, players = history.lobby.match, history.players
        game = match.game
        if not game.outcome:
            continue
        winner, story = players[game.outcome.winner], story_of(game, match.played_for)
        on_autopilot = [seat.is_on_autopilot for seat in match.seats]
        # A side game's computer is nobody that the lobby knows.
        if history.winner or not (winner.is_person or history.lobby.parent):
            wins[winner.id] = wins.get(winner.id, 0) + 1
        standings = rate(standings, players, winner, on_autopilot[game.outcome.winner])
        if history.winner and history.lobby.name is GameName.FINAL:
            standings[winner.id] = replace(standings[winner.id], cups=standings[winner.id].cups + 1)
        for seat, player in enumerate(players):
            if player.is_person:
                so_far = statistics[player.id] or Statistics()
                statistics[player.id] = count_game(so_far, story, players, seat, on_autopilot[seat])
    for what, stored, counted in (
        ("statistics", evidence.statistics, statistics),
        ("ratings and cups", evidence.standings, standings),
        ("wins", evidence.lobby.wins, wins),
    ):
        if stored != counted:
            yield f"the {what} are {stored}, and the games give {counted}"


def failovers_keep_what_was_replicated(evidence):
    for failover in evidence.journal.failovers:
        for game_id, history in evidence.games.items():
            if kept := failover.kept.get(game_id):
                then, now = kept.match.game, history.lobby.match.game
                if now.seed != then.seed or not now.record.startswith(then.record):
                    yield f"game {game_id} lost moves that the new master had"
