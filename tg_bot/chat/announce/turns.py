"""The message of the awaited turn. Against computers, one such message serves the whole game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.events import Played
from core.lobby import Actor, Ending, Lobby, Player, match_view
from core.lobby.changes import LobbyEvent
from tg_bot.actions.offers import as_offered
from tg_bot.chat.announce.destinations import anew, private
from tg_bot.content import Subject
from tg_bot.screens import hand
from tg_bot.screens.turn import turn
from tg_bot.store.outgoing import Act, Outgoing, Trace


def outgoing_turn(lobby: Lobby) -> Outgoing | None:
    """None while nobody is awaited."""
    return outgoing_game(lobby) if lobby.awaited else None


def outgoing_game(lobby: Lobby) -> Outgoing | None:
    """The awaited turn, or a solo game's message whoever's turn it is."""
    reader = _reader(lobby)
    if not reader:
        return None
    to, number = private(reader), None if lobby.solo else lobby.running.turn_number
    deferred = replace(to.deferred(lobby, Subject.TURN), turn=number)
    outgoing = to.outgoing(lobby, _purpose(lobby), Act.SHOW, deferred)
    return outgoing if lobby.solo else replace(outgoing, trace=Trace.TURN)


def close_turn(
    before: Lobby, after: Lobby, events: Sequence[LobbyEvent], tapped: int | None
) -> Iterator[Outgoing]:
    """The last turn of a game is left to the sweep, which saves a call."""
    outgoing = None if before.solo else outgoing_turn(before)
    if not outgoing or after.running.ending or _is_same_message(before, after):
        return
    seat, t = before.running.game.turn, private(before.running.on_turn.player).t
    seen = match_view(after, seat)
    if move := next((event for event in events if isinstance(event, Played)), None):
        screen = hand.played(seen, move, after.running.seats[seat].missed > 0, t)
    else:
        screen = hand.withdrawn(seen, t)
    # The group's board costs a call a move, and shows the move too. This keeps the sum within four.
    may_vanish = bool(tapped and after.place and not after.cut_off)
    yield replace(outgoing, act=Act.CLOSE, content=screen, message=tapped, may_vanish=may_vanish)


def drop_turn(before: Lobby) -> Iterator[Outgoing]:
    """Of someone who has a page open, and so seldom has this message at all."""
    yield private(before.running.on_turn.player).outgoing(before, _purpose(before), Act.REMOVE)


def open_turn(before: Lobby, after: Lobby, tapped: int | None) -> Iterator[Outgoing]:
    if not (outgoing := outgoing_game(after)):
        return
    if not _is_same_message(before, after):
        yield outgoing
    elif before.running.pause and not after.running.pause:
        yield anew(outgoing)  # an edit would make no sound
    elif _has_changed(before, after):
        yield replace(outgoing, message=tapped)


def in_place_of_the_game(
    ending: Outgoing, before: Lobby, after: Lobby, tapped: int | None
) -> Outgoing:
    """A solo game's message becomes its ending. One that was cut short may be far up the chat."""
    outgoing = outgoing_game(before)
    is_cut_short = after.running.ending is not Ending.WON
    return (
        replace(ending, slot=outgoing.slot, message=tapped, repost=is_cut_short)
        if outgoing
        else ending
    )


def sweeps(before: Lobby, after: Lobby, tapped: int | None) -> Iterator[Outgoing]:
    """Clear away what a game has left in a private chat, once it is over or they are forgotten."""
    if not (before.match and after.match):
        return
    for was, seat in zip(before.match.seats, after.match.seats, strict=True):
        if not was.player.is_person or (seat.player.is_person and not after.match.ending):
            continue
        sweep, last = private(was.player).outgoing(after, "sweep", Act.SWEEP), outgoing_game(before)
        has_become_the_ending = before.solo and seat.player.is_person
        if last and last.chat == sweep.chat and not has_become_the_ending:
            sweep = replace(sweep, slot=last.slot, message=tapped)
        yield sweep


def _reader(lobby: Lobby) -> Player | None:
    if lobby.solo and lobby.under_way:
        return next(iter(lobby.running.people), None)
    return lobby.running.on_turn.player if lobby.awaited else None


def _purpose(lobby: Lobby) -> str:
    game = f"turn:{lobby.games}"
    return game if lobby.solo else f"{game}:{lobby.running.turn_number}"


def _is_same_message(before: Lobby, after: Lobby) -> bool:
    return bool(_reader(before) and _reader(after)) and _purpose(before) == _purpose(after)


def _has_changed(before: Lobby, after: Lobby) -> bool:
    old, new = before.running, after.running
    if (old.game.record, old.turn.chosen) != (new.game.record, new.turn.chosen):
        return True
    # The message has counted from the moment that it was sent, so learning that is no change.
    if old.turn.shown is None:
        before = replace(before, match=replace(old, turn=replace(old.turn, shown=new.turn.shown)))
    return _on_it(before) != _on_it(after)


def _on_it(lobby: Lobby) -> object:
    """A turn is drawn only when it is sent, so its words stand for it in a comparison."""
    reader = _reader(lobby)
    assert reader
    seen = match_view(lobby, lobby.running.seat_of(reader.id))
    return as_offered(turn(seen, private(reader).t), lobby, Actor(reader)), lobby.settings.pictures
