"""What is kept of an ended game. It shares a commit with the last move, so it counts once."""

from dataclasses import replace

from core.challenges.terms import Daily
from core.lobby import Lobby, Match
from core.results.ratings import RatingChange, rate, rating_changes, with_cup
from core.results.statistics import Achievement, Statistics, count_game, count_given_up, given_up
from core.results.story import story_of
from tg_bot.features.daily import ranking
from tg_bot.store import large_groups
from tg_bot.store.records import GROUP, LOG, LOGS_KEPT, PERSON, STATISTICS, Log, log_id
from tg_bot.store.unit_of_work import UnitOfWork


async def record(work: UnitOfWork, lobby: Lobby) -> None:
    match = lobby.running
    players = [seat.player for seat in match.seats]
    earned: list[tuple[int, Achievement]] = []
    ratings: tuple[RatingChange, ...] = ()
    is_practice = isinstance(lobby.challenge, Daily) and not lobby.challenge.counts
    if (outcome := match.game.outcome) and not is_practice:
        earned, winner = await _count_for_people(work, match), match.seats[outcome.winner]
        if lobby.place and (group := await large_groups.load(work, lobby.place.chat)):
            old = await large_groups.standings_of(work, group, (one.id for one in players))
            new = rate(old, players, winner.player, winner.is_on_autopilot)
            ratings, new = rating_changes(old, new, players), with_cup(new, lobby.champion)
            large_groups.save(work, replace(group, standings=group.standings | new))
            for person in new:
                work.link(person, GROUP, group.overflow or group.id)
    elif not is_practice:
        await _count_losses(work, match)
    verdict = await ranking.record(work, lobby) if lobby.challenge else None
    work.put(LOG, log_id(lobby.id, lobby.games), Log(lobby, tuple(earned), ratings, verdict))
    work.delete(LOG, log_id(lobby.id, lobby.games - LOGS_KEPT))


async def _count_losses(work: UnitOfWork, match: Match) -> None:
    losers = [player.id for player in given_up(match.seats)]
    await work.fetch(*map(STATISTICS.key, losers))
    for id in losers:
        work.put(STATISTICS, id, count_given_up(await work.get(STATISTICS, id) or Statistics()))


async def _count_for_people(work: UnitOfWork, match: Match) -> list[tuple[int, Achievement]]:
    story, earned = story_of(match.game, match.played_for), []
    players = [seat.player for seat in match.seats]
    people = {seat: player.id for seat, player in enumerate(players) if player.is_person}
    await work.fetch(*map(STATISTICS.key, people.values()), *map(PERSON.key, people.values()))
    for seat, id in people.items():
        old = await work.get(STATISTICS, id) or Statistics()
        new = count_game(old, story, players, seat, match.seats[seat].is_on_autopilot)
        work.put(STATISTICS, id, new)
        earned += [(seat, feat) for feat in new.achievements[len(old.achievements) :]]
        if person := await work.get(PERSON, id):
            work.put(PERSON, id, replace(person, has_played=True))
    return earned
