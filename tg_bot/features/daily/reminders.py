"""The daily reminder. It comes at the time of day when it was asked for, since that suited."""

from dataclasses import replace

from core.challenges.progress import day_of
from core.lobby.state import DAY, MINUTE
from tg_bot.actions.buttons import Open
from tg_bot.features.daily import panels, search, storage
from tg_bot.features.daily.storage import REMINDER, Reminder, set_reminder
from tg_bot.locales import language
from tg_bot.service.context import Context
from tg_bot.service.people import progress_of
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.records import PERSON, PROGRESS
from tg_bot.store.timers import timer_name
from tg_bot.store.unit_of_work import UnitOfWork

TIMER = "reminders"
IGNORED_AT_MOST = 7
A_COMMIT = 50
# No more are queued while so many chats wait for bulk messages, so that 🔔 soon has a turn.
QUEUED_AT_MOST = 100
PAUSE_SECONDS = 1
LOOK_EVERY = 10 * MINUTE  # the timer's clock stands still while the bot is down, and theirs runs


async def switch(work: UnitOfWork, person: int, wanted: bool) -> None:
    is_on = await work.get(REMINDER, person) is not None
    if wanted != is_on:
        set_reminder(work, person, Reminder(work.now.wall + DAY) if wanted else None)
    await note_interest(work, person)


async def note_interest(work: UnitOfWork, person: int) -> None:
    if reminder := await work.get(REMINDER, person):
        work.put(REMINDER, person, replace(reminder, unanswered=0))
        work.start_timer(timer_name(TIMER), work.now.clock + LOOK_EVERY)


async def send_due(context: Context, _: str) -> None:
    """The timer is never deleted, which could lose a race with somebody who opts in."""
    work = context.work
    await work.fetch()
    now, wait = work.now, float(PAUSE_SECONDS)
    if await work.store.call("ZCARD", "ready:bulk") < QUEUED_AT_MOST:
        first = await work.store.first(storage.DUE, A_COMMIT)
        if due := [person for person, due_at in first.items() if due_at <= now.wall]:
            await work.fetch(*(kind.key(id) for id in due for kind in (PERSON, PROGRESS, REMINDER)))
            await search.ask_for(work, day_of(now.wall))
            with work.in_bulk():
                for person in due:
                    await _remind(work, person)
        else:
            wait = max(wait, min([LOOK_EVERY, *(at - now.wall for at in first.values())]))
    work.set_timer(timer_name(TIMER), now.clock + wait)


async def _remind(work: UnitOfWork, id: int) -> None:
    person, reminder, now = await work.get(PERSON, id), await work.get(REMINDER, id), work.now.wall
    if not (person and person.reachable and reminder):
        set_reminder(work, id, None)
        return
    if reminder.due_at > now:  # another replica has just sent it
        set_reminder(work, id, reminder)
        return
    progress, today, unanswered = await progress_of(work, id), day_of(now), reminder.unanswered
    if not progress.has_tried(today):
        unanswered += 1
        is_last = unanswered >= IGNORED_AT_MOST
        call = panels.reminder(today, progress.streak_at(now), is_last, language(person.language))
        work.enqueue(Outgoing(id, Open.DAILY, Act.SHOW, call, repost=True))  # in place of the card
    # Tomorrow's, even if this one is late: nobody gets two for one deal.
    following = Reminder((today + 1) * DAY + reminder.due_at % DAY, unanswered)
    set_reminder(work, id, following if unanswered < IGNORED_AT_MOST else None)
