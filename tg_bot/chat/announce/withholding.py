"""A chat is spared what its person sees in the Mini App, and catches up when they leave it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from core.lobby import Lobby, deadlines
from tg_bot.chat.announce.boards import board_post
from tg_bot.chat.announce.destinations import group
from tg_bot.chat.announce.live import live_messages
from tg_bot.chat.announce.turns import awaited_person, playing_post
from tg_bot.chat.announce.windows import Scene, under_way
from tg_bot.store.outgoing import Act, Post
from tg_bot.store.page_presence import Attendance, Attendee

CONFIRM_WITHIN = 5
SILENCE_ON_TURN = 12  # a page beats every 4 s, and every other beat is written down
BOARD_EVERY = 30

# Reminders are for someone who is not looking, and a page does not tell of the other two.
_ALWAYS_SENT = frozenset({"reminder", "late", "seat", "cut_off"})


def withhold(
    posts: Iterable[Post], before: Lobby, after: Lobby, attendance: Attendance, now: float
) -> tuple[list[Post], Attendance]:
    """The posts that still go, and who has yet to confirm that they saw the rest."""
    going: list[Post] = []
    if after.games > before.games:  # no later state shows the last game, so none can confirm it
        for one in attendance.attendees:
            going += _outlasting_their_game(one.unseen)
            attendance = attendance.with_attendee(replace(one, unseen=()))
    board = late_board(after)
    for post in posts:
        if attendee := attendance.of(post.chat):
            if _can_be_withheld(post) and after.member(post.chat):
                attendance = attendance.asking(_noting(attendee, post), now)
                post = _in_place_of(post, before, after)
            going.append(replace(post, if_shown=_only_changes(post)))
        elif board and (post.chat, post.slot) == (board.chat, board.slot):
            waits = post.calm and all_attend(after, attendance)
            board_at = attendance.board_at if waits else now
            attendance = replace(attendance, board_at=board_at, board_is_behind=waits)
            going += [] if waits else [post]
        else:
            going.append(post)
    on_turn = on_the_clock(after, attendance)
    if on_turn and on_turn.stamp is None and after.running.turn.shown is None:
        attendance = attendance.asking(on_turn, now)
    return going, attendance


def catching_up(scene: Scene, attendee: Attendee, bot: str) -> Iterator[Post]:
    """What their chat lacks, now that they no longer look at the page."""
    if not attendee.chat_is_behind:
        return
    lobby = scene.lobby
    yield from attendee.unseen if under_way(lobby) else _outlasting_their_game(attendee.unseen)
    for (chat, purpose), live in live_messages(scene, bot).items():
        if chat == attendee.person and live.unasked and purpose not in _ALWAYS_SENT:
            yield live.post(lobby)
    if (turn := playing_post(lobby)) and turn.chat == attendee.person:
        yield turn


def late_board(lobby: Lobby) -> Post | None:
    there = group(lobby)
    return replace(board_post(lobby, there), calm=True) if there and under_way(lobby) else None


def all_attend(lobby: Lobby, attendance: Attendance) -> bool:
    return {person.id for person in lobby.running.people} <= attendance.people


def on_the_clock(lobby: Lobby, attendance: Attendance) -> Attendee | None:
    """The attendee whom the game waits for."""
    is_running = lobby.match and not lobby.match.pause
    return attendance.of(awaited_person(lobby)) if is_running else None


def lapses_at(lobby: Lobby, attendance: Attendance, attendee: Attendee) -> float | None:
    """When their page counts as dead, unless it is heard. None while nothing hangs on it."""
    times = [] if attendee.stamp is None else [attendee.asked_at + CONFIRM_WITHIN]
    is_on_turn = attendee is on_the_clock(lobby, attendance)
    if is_on_turn and (lobby.running.turn.shown is not None or not times):
        times.append(attendee.heard_at + SILENCE_ON_TURN)
    return min(times, default=None)


def due_at(lobby: Lobby, attendance: Attendance, computer_delay: float) -> float | None:
    """`deadlines.due_at`, with what hangs on the pages."""
    times = [lapses_at(lobby, attendance, attendee) for attendee in attendance.attendees]
    if attendance.board_is_behind:
        times.append(attendance.board_at + BOARD_EVERY)
    on_turn = on_the_clock(lobby, attendance)
    if not on_turn or on_turn.stamp is None:  # or else the turn waits for that answer
        times.append(deadlines.due_at(lobby, computer_delay))
    return min((time for time in times if time is not None), default=None)


def _outlasting_their_game(notices: Iterable[Post]) -> Iterator[Post]:
    """The passing ones are swept at its end, which would miss one that came later."""
    return (post for post in notices if not post.trace)


def _can_be_withheld(post: Post) -> bool:
    """One that names its message answers a tap in the chat."""
    is_new = post.act in (Act.SHOW, Act.NOTIFY) and post.message is None
    return is_new and post.slot.split(":")[1] not in _ALWAYS_SENT


def _noting(attendee: Attendee, post: Post) -> Attendee:
    notice = (post,) if post.act is Act.NOTIFY else ()
    return replace(attendee, unseen=attendee.unseen + notice, chat_is_behind=True)


def _in_place_of(post: Post, before: Lobby, after: Lobby) -> Post:
    """A message that is there already must not go stale.

    A solo game's goes with the first move, which costs one call and not one for each move.
    """
    old, new = before.match, after.match
    moved_alone = after.solo and old and new and old.game.record != new.game.record
    if post.act is Act.NOTIFY or post.repost or moved_alone:
        return Post(post.chat, post.slot, Act.REMOVE, lobby=post.lobby)
    return replace(post, act=Act.REFRESH)


def _only_changes(post: Post) -> bool:
    changes = post.act in (Act.REFRESH, Act.CLOSE, Act.REMOVE)
    return changes and post.message is None and not post.repost
