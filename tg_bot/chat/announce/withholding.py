"""A chat is spared what its person sees in the Mini App, and catches up when they leave it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from core.lobby import Lobby, is_just_a_move
from tg_bot.chat.announce.boards import outgoing_board
from tg_bot.chat.announce.destinations import group
from tg_bot.chat.announce.live import live_messages
from tg_bot.chat.announce.turns import outgoing_game
from tg_bot.chat.announce.windows import Scene
from tg_bot.content import Links
from tg_bot.service.pages import on_the_clock
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.page_presence import OpenPage, PagePresence

# Reminders are for someone who is not looking, and a page does not tell of the other two.
_ALWAYS_SENT = frozenset({"reminder", "late", "seat", "cut_off"})


def spared_chats(before: Lobby, after: Lobby, presence: PagePresence) -> frozenset[int]:
    """Those for which this change's turn or board need not even be made."""
    if not presence.pages or after.solo or not is_just_a_move(before, after):
        return frozenset()
    parked = [after.place.chat] if after.place and presence.board_is_parked else []
    return presence.people.union(parked)


def withhold(
    messages: Iterable[Outgoing], before: Lobby, after: Lobby, presence: PagePresence, now: float
) -> tuple[list[Outgoing], PagePresence]:
    """The messages that still go, and who has yet to confirm that they saw the rest."""
    going: list[Outgoing] = []
    if after.games > before.games:  # no later state shows the last game, so none can confirm it
        for one in presence.pages:
            going += _outlasting_their_game(one.unseen)
            presence = presence.with_page(replace(one, unseen=()))
    for outgoing in messages:
        if page := presence.of(outgoing.chat):
            if _can_be_withheld(outgoing) and after.member(outgoing.chat):
                presence = presence.asking(_noting(page, outgoing), now)
                outgoing = _in_place_of(outgoing, before, after)
            outgoing = replace(outgoing, if_shown=outgoing.if_shown or _only_changes(outgoing))
        elif outgoing.chat < 0 and _purpose(outgoing) == "board":
            parks = _all_attend(after, presence)
            is_over = presence.board_is_parked and outgoing.act is Act.CLOSE
            outgoing = replace(outgoing, stays_text=parks or is_over)
            presence = replace(presence, board_is_parked=parks)
        going.append(outgoing)
    return going, _awaiting_the_turn(before, after, presence, now)


def _awaiting_the_turn(
    before: Lobby, after: Lobby, presence: PagePresence, now: float
) -> PagePresence:
    page = on_the_clock(after, presence)
    if not page or after.running.turn.shown is not None:
        return presence
    if not before.match or before.match.turn_number == after.running.turn_number:
        return presence.asking(page, now) if page.stamp is None else presence
    page = replace(page, chat_is_behind=True)
    return presence.trusting(page, now) if page.stamp is None else presence.asking(page, now)


def catching_up(scene: Scene, page: OpenPage, links: Links) -> Iterator[Outgoing]:
    """What their chat lacks, now that they no longer look at the page."""
    if not page.chat_is_behind:
        return
    lobby = scene.lobby
    yield from page.unseen if lobby.under_way else _outlasting_their_game(page.unseen)
    for (chat, purpose), live in live_messages(scene, links).items():
        if chat == page.person and live.unasked and purpose not in _ALWAYS_SENT:
            yield live.outgoing(lobby)
    if (turn := outgoing_game(lobby)) and turn.chat == page.person:
        yield turn


def late_board(lobby: Lobby) -> Outgoing | None:
    there = group(lobby)
    return replace(outgoing_board(lobby, there), calm=True) if there and lobby.under_way else None


def _all_attend(lobby: Lobby, presence: PagePresence) -> bool:
    match = lobby.under_way
    return match is not None and {person.id for person in match.people} <= presence.people


def _purpose(outgoing: Outgoing) -> str:
    return outgoing.slot.split(":")[1]


def _outlasting_their_game(notices: Iterable[Outgoing]) -> Iterator[Outgoing]:
    """The passing ones are swept at its end, which would miss one that came later."""
    return (outgoing for outgoing in notices if not outgoing.trace)


def _can_be_withheld(outgoing: Outgoing) -> bool:
    """One that names its message answers a tap in the chat."""
    is_new = outgoing.act in (Act.SHOW, Act.NOTIFY) and outgoing.message is None
    return is_new and _purpose(outgoing) not in _ALWAYS_SENT


def _noting(page: OpenPage, outgoing: Outgoing) -> OpenPage:
    notice = (outgoing,) if outgoing.act is Act.NOTIFY else ()
    return replace(page, unseen=page.unseen + notice, chat_is_behind=True)


def _in_place_of(outgoing: Outgoing, before: Lobby, after: Lobby) -> Outgoing:
    """A message that is there already must not go stale.

    A solo game's goes with the first move, which costs one call and not one for each move.
    """
    old, new = before.match, after.match
    moved_alone = after.solo and old and new and old.game.record != new.game.record
    if outgoing.act is Act.NOTIFY or outgoing.repost or moved_alone:
        removal = Outgoing(outgoing.chat, outgoing.slot, Act.REMOVE, lobby=outgoing.lobby)
        return replace(removal, is_public=outgoing.is_public)
    return replace(outgoing, act=Act.REFRESH)


def _only_changes(outgoing: Outgoing) -> bool:
    changes = outgoing.act in (Act.REFRESH, Act.CLOSE, Act.REMOVE)
    return changes and outgoing.message is None and not outgoing.repost
