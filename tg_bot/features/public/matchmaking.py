"""The timer that seats those who wait. One replica has it at a time."""

from collections.abc import Sequence
from dataclasses import replace

from core.lobby import Lobby, public
from core.lobby.public import SEATS, Matching, Ticket
from tg_bot.features.public import panels, queue
from tg_bot.features.public.strangers import HELD, STRANGER, Stranger, Wait
from tg_bot.locales import language
from tg_bot.service import expiry, founding, pages
from tg_bot.service.context import Context
from tg_bot.store.pubsub import ANY_LOBBY, Seated
from tg_bot.store.records import PERSON, Person
from tg_bot.store.timers import timer_name

PEOPLE_A_COMMIT = 12 * SEATS

_Known = dict[int, tuple[Person, Stranger]]


async def match(context: Context, _: str) -> None:
    """It runs again at once after any change, and rests only when it finds nothing to do."""
    work, rest = context.work, context.work.beside()
    await rest.fetch(queue.STIRS)  # so that whoever comes meanwhile calls the rest off
    await work.fetch()
    room = await queue.room_in_chat(context)
    ids, is_whole = await _head_of_the_queue(context, room)
    known = await _still_waiting(context, ids)
    tickets = [stranger.ticket for _, stranger in known.values() if stranger.ticket]
    matching = public.match_up(tickets, room, context.now, is_whole)
    _tell(context, matching, known)
    await _deal(context, matching.tables, known)
    if work.has_staged:
        work.set_timer(timer_name(queue.MATCH_TIMER), 0)
        return
    times = [one.filled_at for one in matching.waiting]
    times += (one.since.clock + public.LONGEST_WAIT for one in matching.held)
    rest.set_timer(timer_name(queue.WAKE_TIMER), min(times, default=None))
    rest.set_timer(timer_name(queue.MATCH_TIMER), None)
    await rest.commit()


async def wake(context: Context, _: str) -> None:
    context.work.set_timer(timer_name(queue.WAKE_TIMER), None)
    queue.stir(context.work)


async def _head_of_the_queue(context: Context, room: int) -> tuple[list[int], bool]:
    """With whether that is all who could be seated now."""
    held = await context.work.store.first(queue.HELD, PEOPLE_A_COMMIT if room > 0 else SEATS)
    if len(held) == PEOPLE_A_COMMIT:
        return list(held), False
    waiting = await context.work.store.first(queue.WAITING, PEOPLE_A_COMMIT)
    both = held | waiting
    return sorted(both, key=both.__getitem__), len(waiting) < PEOPLE_A_COMMIT


async def _still_waiting(context: Context, ids: Sequence[int]) -> _Known:
    """The others leave the queue."""
    work, links, known = context.work, context.setup.links, _Known()
    await work.fetch(*(kind.key(id) for id in ids for kind in (PERSON, STRANGER)))
    for id in ids:
        person, stranger = await work.get(PERSON, id), await work.get(STRANGER, id)
        if not (person and person.can_play and stranger and stranger.ticket):
            queue.leave(work, id, stranger)
        elif stranger.ticket.has_lapsed(context.now) or not links.has_public_tables:
            queue.leave(work, id, stranger)
            if stranger.told:
                over = panels.no_table(links, language(person.language))
                panels.show_wait(work, id, over, anew=True, in_bulk=True)
        else:
            known[id] = person, stranger
    return known


def _tell(context: Context, matching: Matching, known: _Known) -> None:
    work, waiting = context.work, matching.waiting
    waits = [(ticket, Wait(len(waiting), waiting[0].filled_at)) for ticket in waiting]
    for ticket, wait in (*waits, *((ticket, HELD) for ticket in matching.held)):
        person, stranger = known[ticket.person]
        if ticket.in_app or stranger.told == wait:  # a page asks by itself
            continue
        if wait.is_held:
            queue.hold(work, ticket)
        work.put(STRANGER, person.id, replace(stranger, told=wait))
        t, links = language(person.language), context.setup.links
        screen = panels.waiting(stranger.alias, wait, context.now, links, t)
        panels.show_wait(work, person.id, screen, anew=not stranger.told, in_bulk=wait.is_held)


async def _deal(context: Context, tables: Sequence[Sequence[Ticket]], known: _Known) -> None:
    lobbies = [founding.empty_lobby(context, None, context.setup.new_lobby) for _ in tables]
    await context.work.fetch(*(key for lobby in lobbies for key in context.keys_of(lobby.id)))
    for lobby, tickets in zip(lobbies, tables, strict=True):
        await _seat(context, await context.save(replace(lobby, is_public=True)), tickets, known)


async def _seat(context: Context, lobby: Lobby, tickets: Sequence[Ticket], known: _Known) -> None:
    work, players = context.work, []
    for ticket in tickets:
        person, stranger = known[ticket.person]
        players.append(person.player.known_as(stranger.alias))
        queue.leave(work, person.id, replace(stranger, table=lobby.id))
        if ticket.in_app:
            await pages.expect(context, lobby, person.id)
            work.publish(ANY_LOBBY, Seated(person.id, lobby.id))
    if not all(ticket.in_app for ticket in tickets):
        queue.take_room(work, lobby.id)
    dealt = await context.save(public.deal(lobby, players, context.setup.new_seed(), context.now))
    expiry.schedule(context, dealt)
    for ticket in tickets:
        panels.take_wait_away(work, ticket.person)
