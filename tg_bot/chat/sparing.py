"""Pages come, confirm what they show, and go. What they spare a chat is `announce.withholding`."""

from dataclasses import replace

from core.lobby import Lobby, deadlines
from tg_bot.chat.announce import withholding
from tg_bot.chat.announce.turns import turn_post
from tg_bot.service import door
from tg_bot.service.context import Context
from tg_bot.store.outgoing import Act
from tg_bot.store.page_presence import ATTENDANCE, Attendee

UPLOAD_SECONDS = 2.5  # a guess, which saves the timer a second look at the board


async def attend(
    context: Context, lobby_id: str, person: int, stamp: int | None = None, was_led: bool = False
) -> None:
    """Their page is visible and alive, and has shown the state with that stamp, if any.

    One that `was_led` here by a deal or a rematch does not show that anybody is holding it.
    """
    if not (lobby := await context.catch_up(lobby_id)):
        return
    attendance, now = await context.attendance(lobby), context.now.clock
    if attendee := attendance.of(person):
        attendance = attendance.with_attendee(_heard(attendee, stamp, now))
    elif lobby.member(person):
        if not was_led:
            await door.note_activity(context, lobby, person)
            lobby = await context.catch_up(lobby_id) or lobby
        attendance = attendance.with_attendee(Attendee(person, since=now, heard_at=now))
    else:
        return
    on_turn = withholding.on_the_clock(lobby, attendance)
    if on_turn and on_turn.person == person and lobby.running.turn.shown is None:
        if not attendee:
            attendance = attendance.asking(on_turn, now)
        elif on_turn.stamp is None:
            lobby, on_turn = await _start_clock(context, lobby, on_turn)
            attendance = attendance.with_attendee(on_turn)
    await context.keep(lobby, attendance)


async def expect(context: Context, lobby: Lobby, person: int) -> None:
    """Their page is about to go to a game that it deals, so their chat is spared that too."""
    attendance, now = await context.attendance(lobby), context.now.clock
    if not attendance.of(person):
        expected = attendance.with_attendee(Attendee(person, since=now, heard_at=now))
        context.work.put(ATTENDANCE, lobby.id, expected)


async def depart(context: Context, lobby_id: str, person: int, silently: bool = False) -> None:
    """Their page is hidden or closed, or has not been heard from."""
    lobby = await context.catch_up(lobby_id)
    if not (lobby and (attendee := (await context.attendance(lobby)).of(person))):
        return
    is_back_on_another_line = context.now.clock - attendee.heard_at < withholding.SILENCE_ON_TURN
    if not (silently and is_back_on_another_line):
        await context.save(await _send_to_chat(context, lobby, attendee, silently))


async def review(context: Context, lobby: Lobby) -> Lobby:
    """At its timer: give up on pages that do not answer, and let a waiting board go."""
    attendance = await context.attendance(lobby)
    for attendee in attendance.attendees:
        lapses_at = withholding.lapses_at(lobby, attendance, attendee)
        if lapses_at is not None and lapses_at <= context.now.clock:
            lobby = await _send_to_chat(context, lobby, attendee, silently=True)
    await _update_board(context, lobby)
    return lobby


async def has_answered(context: Context, lobby: Lobby, attendee: Attendee) -> bool:
    """Whether their page has spoken since the deadline. If not, it is asked to.

    A move that it sent in time comes before that answer.
    """
    if attendee.heard_at >= deadlines.turn_ends_at(lobby):
        return True
    attendance = await context.attendance(lobby)
    await context.note(lobby, attendance.asking(attendee, context.now.clock))
    return False


def _heard(attendee: Attendee, stamp: int | None, now: float) -> Attendee:
    if attendee.stamp is None or stamp == attendee.stamp:
        return replace(attendee, heard_at=now, stamp=None, unseen=())
    is_catching_up = stamp is not None and stamp < attendee.stamp
    return replace(attendee, heard_at=now, asked_at=now if is_catching_up else attendee.asked_at)


async def _start_clock(
    context: Context, lobby: Lobby, attendee: Attendee
) -> tuple[Lobby, Attendee]:
    """From now, unless their turn came to the chat before they came to the page."""
    began, shown_at, post = lobby.running.turn.began, context.now.clock, turn_post(lobby)
    if post and attendee.since >= began:
        slot, still_to_send = await context.work.delivery_of(post.chat, post.slot)
        if slot.message is not None:
            shown_at = slot.first_sent_at
        elif still_to_send:
            context.work.post(replace(post, act=Act.REFRESH))
            attendee = replace(attendee, chat_is_behind=True)
        context.tell_pages(lobby)  # they count from `began`, which may be long ago
    return deadlines.start_clock(lobby, shown_at), attendee


async def _send_to_chat(
    context: Context, lobby: Lobby, attendee: Attendee, silently: bool
) -> Lobby:
    attendance = await context.attendance(lobby)
    on_turn = withholding.on_the_clock(lobby, attendance)
    if on_turn and on_turn.person == attendee.person and (turn := turn_post(lobby)):
        if silently:
            lobby = deadlines.give_back(lobby, attendee.heard_at, context.now)
        if (await context.work.slot(turn.chat, turn.slot)).message is None:
            lobby = deadlines.stop_clock(lobby, context.now)
    context.post(withholding.catching_up(await context.scene(lobby), attendee, context.setup.bot))
    if attendance.board_is_behind and (board := withholding.late_board(lobby)):
        context.work.post(board)
        attendance = replace(attendance, board_at=context.now.clock, board_is_behind=False)
    await context.note(lobby, attendance.without(attendee.person))
    return lobby


async def _update_board(context: Context, lobby: Lobby) -> None:
    """The pause counts from when Telegram took the last edit, which may have waited in line."""
    attendance, now = await context.attendance(lobby), context.now.clock
    if not attendance.board_is_behind or now < attendance.board_at + withholding.BOARD_EVERY:
        return
    if board := withholding.late_board(lobby):
        slot, still_to_send = await context.work.delivery_of(board.chat, board.slot)
        changed_at = now if still_to_send else slot.changed_at
        if now < changed_at + withholding.BOARD_EVERY:
            await context.note(lobby, replace(attendance, board_at=changed_at))
            return
        context.work.post(board)
    sent_by = now + UPLOAD_SECONDS
    await context.note(lobby, replace(attendance, board_at=sent_by, board_is_behind=False))
