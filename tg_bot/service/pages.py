"""Who has a lobby on a page: keeping that beside it, telling its pages, and waiting for them."""

from dataclasses import replace

from core.lobby import Lobby, deadlines
from core.lobby.changes import of_the_game
from tg_bot.service.context import Context
from tg_bot.service.events import Saved
from tg_bot.store.codes import CODE, lobby_half
from tg_bot.store.page_presence import NOBODY, PAGE_PRESENCE, OpenPage, PagePresence

CONFIRM_WITHIN = 5
SILENCE_ON_TURN = 12  # a page beats every 4 s, and every other beat is written down


async def publish(context: Context, saved: Saved) -> None:
    if context.setup.app and saved.before != saved.after:
        context.work.publish_change(saved.after, of_the_game(saved.events))


async def keep(context: Context, lobby: Lobby, presence: PagePresence) -> None:
    """Stage a lobby with its timer and its pages. No reaction runs, so no chat shows it."""
    presence = await note(context, lobby, presence)
    if is_on_trust(lobby, presence):
        lobby = deadlines.start_clock(lobby, lobby.running.turn.began)
    context.work.put_lobby(lobby, due_at(lobby, presence, context.setup.delay_in(lobby)))
    await give_code(context, lobby)


async def note(context: Context, lobby: Lobby, presence: PagePresence) -> PagePresence:
    """Stage its pages, without those that have no seat and nothing left to confirm."""
    old = await context.page_presence(lobby)
    staying = (one for one in presence.pages if one.stamp is not None or lobby.member(one.person))
    new = replace(presence, pages=tuple(staying))
    if new.pages:
        context.work.put(PAGE_PRESENCE, lobby.id, new)
    elif old.pages:
        context.work.delete(PAGE_PRESENCE, lobby.id)
    if (new.people, new.stamps) != (old.people, old.stamps):
        context.work.publish_change(lobby)
    return new if new.pages else NOBODY


async def expect(context: Context, lobby: Lobby, person: int) -> None:
    """Their page is about to go to a game that is dealt now, so their chat is spared that too."""
    presence, now = await context.page_presence(lobby), context.now.clock
    if not presence.of(person):
        expected = presence.with_page(OpenPage(person, since=now, heard_at=now))
        context.work.put(PAGE_PRESENCE, lobby.id, expected)


async def give_code(context: Context, lobby: Lobby) -> None:
    """So that its games' links lead to it."""
    if context.setup.app and not await context.work.get(CODE, half := lobby_half(lobby.id)):
        context.work.put(CODE, half, lobby.id)


def on_the_clock(lobby: Lobby, presence: PagePresence) -> OpenPage | None:
    """The page whom the game waits for."""
    is_running = lobby.match and not lobby.match.pause
    return presence.of(lobby.awaited) if is_running else None


def is_on_trust(lobby: Lobby, presence: PagePresence) -> bool:
    """Whether the awaited page counts as having had its turn at once, and has not been heard since.

    Most do confirm it at once, and that then needs no commit.
    """
    page = on_the_clock(lobby, presence)
    return page is not None and page.stamp is None and page.heard_at == lobby.running.turn.began


def lapses_at(lobby: Lobby, presence: PagePresence, page: OpenPage) -> float | None:
    """When their page counts as dead, unless it is heard. None while nothing hangs on it."""
    times = [] if page.stamp is None else [page.asked_at + CONFIRM_WITHIN]
    is_on_turn = page is on_the_clock(lobby, presence)
    if is_on_turn and (lobby.running.turn.shown is not None or not times):
        times.append(page.heard_at + SILENCE_ON_TURN)
    return min(times, default=None)


def due_at(lobby: Lobby, presence: PagePresence, computer_delay: float) -> float | None:
    """`deadlines.due_at`, with what hangs on the pages."""
    times = [lapses_at(lobby, presence, page) for page in presence.pages]
    on_turn = on_the_clock(lobby, presence)
    if not on_turn or on_turn.stamp is None:  # or else the turn waits for that answer
        times.append(deadlines.due_at(lobby, computer_delay))
    return min((time for time in times if time is not None), default=None)
