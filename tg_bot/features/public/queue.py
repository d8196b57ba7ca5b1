"""Who waits for a table. A tap writes here without reading, so no two people's taps race."""

from dataclasses import replace

from core.lobby.public import Ticket
from core.lobby.state import HOUR
from tg_bot.features.public.strangers import STRANGER, Stranger
from tg_bot.service.context import Context
from tg_bot.store.timers import timer_name
from tg_bot.store.unit_of_work import UnitOfWork

MATCH_TIMER, WAKE_TIMER = "match", "wake"
STIRS = "public:stirs"  # counts the reasons to look at the queue again
# People, by when they came. Those who wait for room in chat are apart, so as to hold up nobody.
WAITING, HELD = "public:waiting", "public:held"

_IN_CHAT = "public:in-chat"  # lobbies, by when they were dealt
_LONGEST_GAME = 2 * HOUR  # in case a lobby is lost, and never tells of its end


def enter(work: UnitOfWork, stranger: Stranger, ticket: Ticket) -> None:
    leave(work, ticket.person, stranger)
    work.put(STRANGER, ticket.person, replace(stranger, ticket=ticket, told=None))
    work.stage("ZADD", WAITING, ticket.since.clock, ticket.person)
    stir(work)


def hold(work: UnitOfWork, ticket: Ticket) -> None:
    work.stage("ZREM", WAITING, ticket.person)
    work.stage("ZADD", HELD, ticket.since.clock, ticket.person)


def leave(work: UnitOfWork, person: int, stranger: Stranger | None) -> None:
    work.stage("ZREM", WAITING, person)
    work.stage("ZREM", HELD, person)
    if stranger:
        work.put(STRANGER, person, replace(stranger, ticket=None, told=None))


def stir(work: UnitOfWork) -> None:
    work.stage("INCR", STIRS)
    work.start_timer(timer_name(MATCH_TIMER), 0)


async def room_in_chat(context: Context) -> int:
    """For how many more tables."""
    setup, since = context.setup, context.now.clock - _LONGEST_GAME
    running: int = await context.work.store.call("ZCOUNT", _IN_CHAT, since, "+inf")
    return max(1, int(setup.calls_a_second * setup.limits.public_tables_in_chat)) - running


def take_room(work: UnitOfWork, lobby_id: str) -> None:
    work.stage("ZREMRANGEBYSCORE", _IN_CHAT, "-inf", work.now.clock - _LONGEST_GAME)
    work.stage("ZADD", _IN_CHAT, work.now.clock, lobby_id)


def give_room_back(work: UnitOfWork, lobby_id: str) -> None:
    work.stage("ZREM", _IN_CHAT, lobby_id)
    stir(work)
