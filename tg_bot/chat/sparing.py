"""Pages come, confirm what they show, and go. What they spare a chat is `announce.withholding`."""

from dataclasses import replace

from core.lobby import Lobby, deadlines
from tg_bot.chat.announce import withholding
from tg_bot.chat.announce.turns import outgoing_turn
from tg_bot.chat.showing import scene_of
from tg_bot.service import door, pages
from tg_bot.service.context import Context
from tg_bot.store.outgoing import Act
from tg_bot.store.page_presence import OpenPage, PagePresence


async def attend(
    context: Context, lobby_id: str, person: int, stamp: int | None = None, was_led: bool = False
) -> None:
    """Their page is visible and alive, and has shown the state with that stamp, if any.

    One that `was_led` here by a deal or a rematch does not show that anybody is holding it.
    """
    if not (lobby := await context.catch_up(lobby_id)):
        return
    presence, now = await context.page_presence(lobby), context.now.clock
    if page := presence.of(person):
        if _is_trusted(lobby, presence, person) and stamp != presence.stamps:
            lobby = deadlines.unstart_clock(lobby)
            presence = presence.asking(page, page.heard_at)
        presence = presence.with_page(_heard(presence.of(person) or page, stamp, now))
    elif member := lobby.member(person):
        if not was_led:
            await door.note_activity(context, lobby, person)
            lobby = await context.catch_up(lobby_id) or lobby
        presence = presence.with_page(
            OpenPage(person, since=now, heard_at=now, chat_is_behind=not member.has_chat)
        )
    else:
        return
    on_turn = pages.on_the_clock(lobby, presence)
    if on_turn and on_turn.person == person and lobby.running.turn.shown is None:
        if not page:
            presence = presence.asking(on_turn, now)
        elif on_turn.stamp is None:
            lobby, on_turn = await _start_clock(context, lobby, on_turn)
            presence = presence.with_page(on_turn)
    await pages.keep(context, lobby, presence)


async def depart(context: Context, lobby_id: str, person: int, silently: bool = False) -> None:
    """Their page is hidden or closed, or has not been heard from."""
    lobby = await context.catch_up(lobby_id)
    if not (lobby and (page := (presence := await context.page_presence(lobby)).of(person))):
        return
    is_heard = context.now.clock - page.heard_at < pages.SILENCE_ON_TURN
    is_back_on_another_line = is_heard and not _is_trusted(lobby, presence, person)
    if not (silently and is_back_on_another_line):
        await context.save(await _send_to_chat(context, lobby, page, silently))


async def review(context: Context, lobby: Lobby) -> Lobby:
    """At its timer: give up on pages that do not answer."""
    presence = await context.page_presence(lobby)
    for page in presence.pages:
        lapses_at = pages.lapses_at(lobby, presence, page)
        if lapses_at is not None and lapses_at <= context.now.clock:
            lobby = await _send_to_chat(context, lobby, page, silently=True)
    return lobby


async def has_answered(context: Context, lobby: Lobby, page: OpenPage) -> bool:
    """Whether their page has spoken since the deadline. If not, it is asked to.

    A move that it sent in time comes before that answer.
    """
    if page.heard_at >= deadlines.turn_ends_at(lobby):
        return True
    presence = await context.page_presence(lobby)
    await pages.note(context, lobby, presence.asking(page, context.now.clock))
    return False


def _is_trusted(lobby: Lobby, presence: PagePresence, person: int) -> bool:
    return lobby.awaited == person and pages.is_on_trust(lobby, presence)


def _heard(page: OpenPage, stamp: int | None, now: float) -> OpenPage:
    if page.stamp is None or stamp == page.stamp:
        return replace(page, heard_at=now, stamp=None, unseen=())
    is_catching_up = stamp is not None and stamp < page.stamp
    return replace(page, heard_at=now, asked_at=now if is_catching_up else page.asked_at)


async def _start_clock(context: Context, lobby: Lobby, page: OpenPage) -> tuple[Lobby, OpenPage]:
    """From now, unless their turn came to the chat before they came to the page."""
    began, shown_at, outgoing = lobby.running.turn.began, context.now.clock, outgoing_turn(lobby)
    if outgoing and page.since >= began:
        slot, still_to_send = await context.work.delivery_of(outgoing.chat, outgoing.slot)
        if slot.message is not None:
            shown_at = slot.first_sent_at
        elif still_to_send:
            context.work.enqueue(replace(outgoing, act=Act.REFRESH))
            page = replace(page, chat_is_behind=True)
        context.work.publish_change(lobby)  # they have counted from `began`
    return deadlines.start_clock(lobby, shown_at), page


async def _send_to_chat(context: Context, lobby: Lobby, page: OpenPage, silently: bool) -> Lobby:
    presence = await context.page_presence(lobby)
    on_turn = pages.on_the_clock(lobby, presence)
    if on_turn and on_turn.person == page.person and (turn := outgoing_turn(lobby)):
        if silently:
            lobby = deadlines.give_back(lobby, page.heard_at, context.now)
        if (await context.work.slot(turn.chat, turn.slot)).message is None:
            lobby = deadlines.stop_clock(lobby, context.now)
    context.work.enqueue(
        *withholding.catching_up(await scene_of(context, lobby), page, context.setup.links)
    )
    if presence.board_is_parked and (board := withholding.late_board(lobby)):
        context.work.enqueue(board)
        presence = replace(presence, board_is_parked=False)
    await pages.note(context, lobby, presence.without(page.person))
    return lobby
