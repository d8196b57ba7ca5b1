"""Today's deal and the ladder, as both front ends ask for them."""

from core.challenges.ladder import STEPS
from core.challenges.progress import DailyView, Progress, day_of
from core.challenges.results import Score, Verdict
from core.challenges.terms import Climb, Daily
from core.lobby import Actor, Lobby, Membership, Refused, Why, intents
from core.lobby.challenges import at_par
from tg_bot.chat import sparing
from tg_bot.chat.announce import challenges as cards
from tg_bot.features.daily import ranking, reminders, search, storage
from tg_bot.features.daily.storage import DEAL, PROGRESS, REMINDER, progress_of
from tg_bot.service import door, founding
from tg_bot.service.context import Context
from tg_bot.store.records import GROUP, PERSON, Person

LOOK_AGAIN_SECONDS = 1
_TIMER = "card:"  # no lobby's id has a colon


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


async def play_daily(
    context: Context, person: Person, day: int, on_page: bool = False
) -> Lobby | None:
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
    return await _take_on(context, person, intent, on_page)


async def count_for_group(context: Context, person: int, lobby_id: str | None) -> None:
    """They play from this lobby's page. Anyone may hold its link, so only a member counts."""
    lobby = await context.load(lobby_id)
    if not (lobby and lobby.place and (group := await context.work.get(GROUP, lobby.place.chat))):
        return
    members = (Membership.MEMBER, Membership.ADMIN)
    if lobby.takes_part(person) or await context.setup.membership(group.id, person) in members:
        await ranking.join_ranking(context.work, group, person)


async def may_see_cards(context: Context, person: int, day: int) -> bool:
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


async def ladder(context: Context, person: int) -> tuple[Progress, Climb | None]:
    """With the step that is under way."""
    progress = await progress_of(context.work, person)
    lobby = await context.load(progress.ladder_lobby)
    running = lobby.challenge if lobby and lobby.match else None
    return progress, running if isinstance(running, Climb) else None


async def climb(context: Context, person: Person, step: int, on_page: bool = False) -> Lobby:
    """Deal that step, or find the game to go on with. Raises `Refused`."""
    progress = await progress_of(context.work, person.id)
    if not 1 <= step <= progress.highest_open:
        raise Refused(Why.STEP_IS_LOCKED)
    if (lobby := await context.catch_up(progress.ladder_lobby)) and lobby.match:
        return lobby
    intent = intents.TakeOn(Climb(step), STEPS[step], context.setup.new_seed())
    return await _take_on(context, person, intent, on_page)


async def forget(context: Context, person: int) -> None:
    """Their last result goes too. They have seen its cards, so they get no new try at them."""
    work = context.work
    last = (await progress_of(work, person)).last_try
    if last and last.day >= day_of(context.now.wall):
        storage.mark_tried(work, person, last.day, context.setup.secret)
    if last and last.score:
        storage.count_result(work, last.day, last.score, by=-1)
    work.delete(PROGRESS, person)
    storage.set_reminder(work, person, None)
    work.set_timer(f"{_TIMER}{person}", None)


def refresh_card_soon(context: Context, person: int) -> None:
    """Their chat says that the deal is being looked for."""
    context.work.set_timer(f"{_TIMER}{person}", context.now.clock + LOOK_AGAIN_SECONDS)


def is_their_timer(timer: str) -> bool:
    return timer.startswith(_TIMER)


async def refresh_card(context: Context, timer: str) -> None:
    person, setup = await context.work.get(PERSON, timer.removeprefix(_TIMER)), context.setup
    context.work.set_timer(timer, None)
    if person and (seen := await today(context, person.id)).par:
        context.work.enqueue(cards.refreshed_card(person.player, seen, setup.bot, setup.app))
    elif person:
        refresh_card_soon(context, person.id)


async def _take_on(
    context: Context, person: Person, intent: intents.TakeOn, on_page: bool
) -> Lobby:
    lobby = await founding.lobby_for_challenge(context, person, intent.challenge)
    if on_page:
        await sparing.expect(context, lobby, person.id)
    dealt = await door.perform(context, lobby.id, Actor(person.player), intent)
    context.work.enqueue(cards.card_goes(person.id, intent.challenge))
    return dealt


async def _daily_under_way(context: Context, progress: Progress) -> Daily | None:
    lobby = await context.load(progress.daily_lobby)
    return lobby.challenge if lobby and lobby.match and isinstance(lobby.challenge, Daily) else None


async def _verdict(
    context: Context, progress: Progress, day: int, running: Daily | None
) -> Verdict | None:
    streak = progress.streak_at(context.now.wall)
    if score := progress.score_on(day):
        return await ranking.verdict_by_now(context.work, day, score, streak)
    is_lost = progress.has_tried(day) and not (running and running.counts)  # with its record
    return Verdict(Score(0, won=False), None, streak) if is_lost else None


async def _is_par_open(context: Context, person: int, day: int) -> bool:
    return await may_see_cards(context, person, day) and day < day_of(context.now.wall)
