"""A person's tries: dealing one, counting the first, and who may see a deal's cards."""

from collections import Counter
from dataclasses import replace

from core.challenges.progress import (
    DailyView,
    FirstTry,
    Progress,
    Score,
    Verdict,
    day_of,
    score_of,
    share_beaten,
)
from core.challenges.terms import PLAYER, Daily
from core.lobby import Actor, Lobby, Refused, Why, intents
from core.lobby.challenges import at_par
from tg_bot.actions import entering
from tg_bot.actions.buttons import Open
from tg_bot.actions.panels import take_away
from tg_bot.features.daily import ranking, reminders, search, storage
from tg_bot.features.daily.storage import DEAL, REMINDER
from tg_bot.locales import Language
from tg_bot.service import door
from tg_bot.service.context import Context
from tg_bot.service.events import Forgotten, GameEnded, ServiceEvent
from tg_bot.service.people import progress_of
from tg_bot.service.reactions import add_to_log
from tg_bot.store.records import PROGRESS, Person
from tg_bot.store.timers import timer_name

CARD_TIMER = "card"  # fills in a card that was sent before the deal was found


async def today(context: Context, person: int) -> DailyView:
    work, progress = context.work, await progress_of(context.work, person)
    day, running = day_of(context.now.wall), await _daily_under_way(context, progress)
    deal = await search.ask_for(work, day)
    await reminders.note_interest(work, person)
    lines = []
    for past in sorted({day - 1, progress.last_try.day if progress.last_try else day}):
        if await _is_par_open(context, person, past) and await work.get(DEAL, past) is not None:
            lines.append(past)
    return DailyView(
        day=day,
        par=deal.par if deal else None,
        terms=deal.terms if deal else None,
        verdict=await _verdict(context, progress, day, running),
        streak=progress.streak_at(context.now.wall),
        under_way=running if running and (running.counts or running.day == day) else None,
        open_lines=tuple(lines),
        is_reminded=await work.get(REMINDER, person) is not None,
        has_tried=await storage.has_tried(work, person, day, context.setup.secret),
    )


async def play(context: Context, person: Person, day: int, on_page: bool = False) -> Lobby | None:
    """Deal that day's game, or find the one to go on with. None if it is not on offer.

    A button names its day, so that yesterday's 🔁 cannot spend today's first try.
    """
    work = context.work
    lobby = await context.catch_up((await progress_of(work, person.id)).daily_lobby)
    progress = await progress_of(work, person.id)  # catching up may have ended a try
    running = await _daily_under_way(context, progress)
    if running and running.day == day:
        return lobby
    if day != day_of(context.now.wall) or (running and running.counts):
        return None
    if not (deal := await search.ask_for(work, day)):
        return None
    if lobby and running:  # practice at a deal that has gone
        await door.perform(context, lobby.id, Actor(person.player), intents.End())
    counts = not await storage.has_tried(work, person.id, day, context.setup.secret)
    work.put(PROGRESS, person.id, progress.with_game(context.now.wall, counts))
    await reminders.note_interest(work, person.id)
    intent = intents.TakeOn(Daily(day, deal.par, counts), deal.terms, deal.seed)
    dealt = await entering.take_on(context, person, intent, on_page)
    take_away(context, person.id, Open.DAILY)
    return dealt


async def _may_see_cards(context: Context, person: int, day: int) -> bool:
    """Of that day's deal, in anybody's game: not while they could yet make a result that counts."""
    work = context.work
    running = await _daily_under_way(context, await progress_of(work, person))
    if running and running.counts and running.day == day:
        return False
    is_over = day < day_of(context.now.wall)
    return is_over or await storage.has_tried(work, person, day, context.setup.secret)


async def par_line(context: Context, person: Person, day: int) -> Lobby:
    """The game that made par, with them in the player's seat. Raises `Refused`."""
    if not await _is_par_open(context, person.id, day):
        raise Refused(Why.PAR_IS_SECRET)
    if not (deal := await context.work.get(DEAL, day)):
        raise Refused(Why.DEAL_IS_GONE)
    return at_par(day, deal, person.player, context.now)


async def why_not_watch(played: Lobby, person: int, t: Language, context: Context) -> str | None:
    deal = played.challenge
    if not isinstance(deal, Daily) or await _may_see_cards(context, person, deal.day):
        return None
    return t(
        "This game would give away the cards of the day's deal. "
        "Tap 📅 and finish your own try first, then open the link again."
    )


async def on_event(context: Context, event: ServiceEvent) -> None:
    match event:
        case GameEnded(Lobby(challenge=Daily() as deal) as lobby):
            await _count(context, lobby, deal)
        case Forgotten(person):
            await _forget(context, person)


async def _count(context: Context, lobby: Lobby, deal: Daily) -> None:
    work, player = context.work, lobby.running.seats[PLAYER].player
    if not player.is_person:  # they have been forgotten
        return
    take_away(context, player.id, Open.DAILY)
    progress, score = await progress_of(work, player.id), score_of(lobby.running.game)
    if deal.counts and progress.last_try == FirstTry(deal.day):
        work.put(PROGRESS, player.id, replace(progress, last_try=FirstTry(deal.day, score)))
        storage.count_result(work, deal.day, score)
        await ranking.enter(work, deal.day, player.id, score)
        beaten = share_beaten(score, await storage.results_of(work, deal.day))
        verdict = Verdict(score, beaten, progress.streak_at(work.now.wall))
        await add_to_log(work, lobby, verdict=verdict)


async def _daily_under_way(context: Context, progress: Progress) -> Daily | None:
    running = await entering.under_way(context, progress.daily_lobby)
    return running if isinstance(running, Daily) else None


async def _forget(context: Context, person: int) -> None:
    """Their last result goes too. They have seen its cards, so they get no new try at them."""
    work = context.work
    last = (await progress_of(work, person)).last_try
    if last and last.day >= day_of(context.now.wall):
        storage.mark_tried(work, person, last.day, context.setup.secret)
    if last and last.score:
        storage.count_result(work, last.day, last.score, by=-1)
    storage.set_reminder(work, person, None)
    work.set_timer(timer_name(CARD_TIMER, person), None)


async def _verdict(
    context: Context, progress: Progress, day: int, running: Daily | None
) -> Verdict | None:
    streak = progress.streak_at(context.now.wall)
    if score := progress.score_on(day):
        others = Counter(await storage.results_of(context.work, day)) - Counter([score.rank])
        return Verdict(score, share_beaten(score, others), streak)
    is_lost = progress.has_tried(day) and not (running and running.counts)  # with its record
    return Verdict(Score(0, won=False), None, streak) if is_lost else None


async def _is_par_open(context: Context, person: int, day: int) -> bool:
    return await _may_see_cards(context, person, day) and day < day_of(context.now.wall)
