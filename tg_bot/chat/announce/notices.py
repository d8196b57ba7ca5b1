"""Messages that tell of one thing that happened. They are history, and are never edited."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.events import HelicopterCircles, Played, Turned
from core.lobby import Lobby, Player, Presence, deadlines, lobby_view, match_view
from core.lobby.changes import LeftTheGroup, LobbyEvent, LostTouch, Removed, TookCharge
from tg_bot.chat.announce.destinations import (
    Destination,
    audience,
    game_audience,
    group,
    own_group,
    private,
)
from tg_bot.chat.announce.turns import in_place_of_the_game
from tg_bot.content import Subject
from tg_bot.locales import language
from tg_bot.screens import greetings, notices, rules
from tg_bot.screens import lobby as lobby_screens
from tg_bot.store.outgoing import Act, Outgoing

GREETING = "greeting"  # its slot
_LISTENING = (Presence.HERE, Presence.AWAY)


def news(before: Lobby, after: Lobby, events: Sequence[LobbyEvent]) -> Iterator[Outgoing]:
    if after.solo:
        return  # its one message tells it all
    if after.match and not before.match:
        yield from _deal(after)
    elif before.is_open and not after.is_in_use and deadlines.is_idle(before, after.touched):
        yield from _idle_seats(before, after)
    for event in events:
        match event:
            case Turned(seat) if after.under_way:
                move = next(one for one in events if isinstance(one, Played))
                yield from _turning(after, seat, move)
            case HelicopterCircles() if after.under_way:
                for to in game_audience(after):
                    yield to.tell(after, "helicopter", notices.helicopter_circles(to.t))
            case TookCharge(host):
                for to in audience(after) + _playing_beside(after):
                    notice = lobby_screens.new_host(lobby_view(after), host, to.t)
                    yield to.tell(after, "host", notice)
            case Removed() | LeftTheGroup():
                yield from _lost_seat(before, after, event)
            case LostTouch() if not after.is_public:  # that is no stranger's business
                yield from _lost_touch(before, after, event)


def endings(before: Lobby, after: Lobby, tapped: int | None) -> Iterator[Outgoing]:
    if not (before.match and after.match and after.match.ending):
        return
    purpose = f"end:{after.games}"
    for number, (was, seat) in enumerate(zip(before.match.seats, after.match.seats, strict=True)):
        if seat.player.is_person and was.presence in _LISTENING:
            to = private(seat.player)
            outgoing = to.notify(after, purpose, to.deferred(after, Subject.WINNER, number))
            yield in_place_of_the_game(outgoing, before, after, tapped) if after.solo else outgoing
    if there := group(after):
        yield there.notify(after, purpose, there.deferred(after, Subject.WINNER))


def greeting(chat: int, topic: int | None, code: str) -> Outgoing:
    return Outgoing(chat, GREETING, Act.NOTIFY, greetings.group_greeting(language(code)), topic)


def introduction(lobby: Lobby, player: Player) -> Outgoing:
    to = private(player)
    return to.notify(lobby, "introduction", rules.introduction(lobby.settings.rules.goal, to.t))


def record_is_lost(chat: int, topic: int | None, record: str, code: str) -> Outgoing:
    notice = notices.lobby_is_lost(chat < 0, language(code))
    return Outgoing(chat, f"lost:{record}", Act.NOTIFY, notice, topic)


def _deal(lobby: Lobby) -> Iterator[Outgoing]:
    match = lobby.running
    for number, seat in enumerate(match.seats):
        # The first player's cards come with their turn.
        if seat.is_attended and number != match.game.turn:
            to = private(seat.player)
            yield to.tell(lobby, "deal", to.deferred(lobby, Subject.DEAL))


def _turning(lobby: Lobby, number: int, move: Played) -> Iterator[Outgoing]:
    purpose, seen = f"turned:{lobby.games}:{number}", match_view(lobby)
    seat = seen.seats[number]
    if seat.player.is_person and seat.presence in _LISTENING:
        to = private(seat.player)
        yield to.tell(lobby, purpose, notices.you_turned(seen, move, to.t))
    if there := own_group(lobby):
        yield there.notify(lobby, purpose, notices.someone_turned(seen, number, there.t))


def _playing_beside(lobby: Lobby) -> list[Destination]:
    """With no group to hear it in."""
    people = () if lobby.place else lobby.playing_beside
    return [private(Player(id, language=lobby.settings.language)) for id in people]


def _idle_seats(before: Lobby, after: Lobby) -> Iterator[Outgoing]:
    for to in map(private, before.queue):
        notice = lobby_screens.closed_for_idleness(lobby_view(before), to.t)
        yield replace(to.notify(after, "seat", notice), silent=True)  # it may well be night


def _lost_seat(before: Lobby, after: Lobby, event: Removed | LeftTheGroup) -> Iterator[Outgoing]:
    player, seen = event.player, lobby_view(after)
    if not player.is_person:
        return
    to = private(player)
    # Then the live message about their seat says so.
    autopilot_takes_over = after.under_way and before.running.is_played_by(player.id)
    if isinstance(event, Removed) and (event.for_good or not autopilot_takes_over):
        yield to.notify(after, "seat", lobby_screens.removed(seen, event.for_good, to.t))
    elif not autopilot_takes_over and before.is_in_use:
        yield to.notify(after, "seat", lobby_screens.left_the_group(seen, to.t))


def _lost_touch(before: Lobby, after: Lobby, event: LostTouch) -> Iterator[Outgoing]:
    player = event.player
    was_playing = before.match is not None and before.match.is_played_by(player.id)
    for to in audience(after) if after.under_way or before.is_open else ():
        if to.chat != player.id:
            notice = notices.cannot_reach(player, was_playing, event.deleted, to.t)
            yield to.tell(after, f"unreachable:{player.id}", notice)
