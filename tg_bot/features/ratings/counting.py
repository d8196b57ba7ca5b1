"""What an ended game adds to ratings and statistics, and what forgetting takes from them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from core.challenges.terms import Daily
from core.lobby import Lobby, Match
from core.results.ratings import RatingChange, rate, rating_changes, with_cup
from core.results.statistics import Achievement, Statistics, count_game, count_given_up, given_up
from core.results.story import story_of
from tg_bot.service.context import Context
from tg_bot.service.events import (
    Forgotten,
    ForgottenInGroup,
    GameEnded,
    GroupMigrated,
    ServiceEvent,
)
from tg_bot.service.reactions import add_to_log
from tg_bot.service.steps import in_steps
from tg_bot.store import large_groups, weeks
from tg_bot.store.records import GROUP, STATISTICS
from tg_bot.store.unit_of_work import UnitOfWork


async def on_event(context: Context, event: ServiceEvent) -> None:
    work = context.work
    match event:
        case GameEnded(Lobby(challenge=Daily(counts=False))):
            pass  # practice
        case GameEnded(lobby) if lobby.running.game.outcome:
            earned, ratings = await _count(work, lobby.running), await _rate(work, lobby)
            await add_to_log(work, lobby, earned=earned, ratings=ratings)
        case GameEnded(lobby):
            await _count_losses(work, lobby.running)
        case Forgotten(person):
            if mine := await work.get(STATISTICS, person):
                await in_steps(
                    context, list(mine.zombies_from), partial(_forget_as_a_rival, person)
                )
            work.delete(STATISTICS, person)
        case GroupMigrated(old_chat, new_chat):
            weeks.move(work, old_chat, new_chat)
        case ForgottenInGroup(chat, person):
            await _forget_in_group(work, chat, person)


async def _count(work: UnitOfWork, match: Match) -> tuple[tuple[int, Achievement], ...]:
    """Returns what each seat has earned."""
    story, earned = story_of(match.game, match.played_for), []
    players = [seat.player for seat in match.seats]
    people = {seat: player.id for seat, player in enumerate(players) if player.is_person}
    await work.fetch(*map(STATISTICS.key, people.values()))
    for seat, id in people.items():
        old = await work.get(STATISTICS, id) or Statistics()
        new = count_game(old, story, players, seat, match.seats[seat].is_on_autopilot)
        work.put(STATISTICS, id, new)
        earned += [(seat, feat) for feat in new.achievements[len(old.achievements) :]]
    return tuple(earned)


async def _rate(work: UnitOfWork, lobby: Lobby) -> tuple[RatingChange, ...]:
    match, group = lobby.running, lobby.place and await large_groups.load(work, lobby.place.chat)
    if not (group and match.game.outcome):
        return ()
    players, winner = [seat.player for seat in match.seats], match.seats[match.game.outcome.winner]
    old = await large_groups.standings_of(work, group, (one.id for one in players))
    new = rate(old, players, winner.player, winner.is_on_autopilot)
    changes, new = rating_changes(old, new, players), with_cup(new, lobby.champion)
    large_groups.save(work, replace(group, standings=group.standings | new))
    weeks.count(work, group.id, match)
    for person in new:
        work.link(person, GROUP, group.overflow or group.id)
    return changes


async def _count_losses(work: UnitOfWork, match: Match) -> None:
    losers = [player.id for player in given_up(match.seats)]
    await work.fetch(*map(STATISTICS.key, losers))
    for id in losers:
        work.put(STATISTICS, id, count_given_up(await work.get(STATISTICS, id) or Statistics()))


async def _forget_as_a_rival(person: int, context: Context, rivals: Sequence[int]) -> None:
    work = context.work
    await work.fetch(*map(STATISTICS.key, rivals))
    for rival in rivals:
        if theirs := await work.get(STATISTICS, rival):
            work.put(STATISTICS, rival, theirs.without(person))


async def _forget_in_group(work: UnitOfWork, chat: int, person: int) -> None:
    """In its overflow too, whether or not a group still leads to that."""
    work.delete(large_groups.STANDING, f"{chat}:{person}")
    work.stage("ZREM", f"ranking:{chat}", person)
    weeks.remove(work, chat, person)
    if group := await large_groups.load(work, chat):
        standings = {other: rank for other, rank in group.standings.items() if other != person}
        large_groups.save(work, replace(group, standings=standings))
