"""The messages that stay on screen, as a function of state. Turns and boards have their own files.

Nothing sends one by hand: `follow` sends, edits and deletes whatever differs between two scenes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from core.lobby import Lobby, Match, Presence, Stage, lobby_view, match_view
from tg_bot.chat.announce.destinations import (
    Destination,
    anew,
    audience,
    chat_of,
    game_audience,
    group,
    own_group,
    private,
)
from tg_bot.chat.announce.windows import Scene
from tg_bot.content import DeferredRender, Links, Screen, Subject
from tg_bot.locales import Language
from tg_bot.screens import hand, notices, panes
from tg_bot.screens import lobby as lobby_screens
from tg_bot.screens.game_menu import game_menu
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.windows import Pane, Window

Draw = Callable[[Language], Screen]


@dataclass(frozen=True, slots=True)
class Live:
    to: Destination
    purpose: str
    draw: Draw
    unasked: bool = True  # otherwise it is edited if it is on screen, and never sent
    occasion: object = None  # a new one is worth a new message, since an edit makes no sound
    last_words: Draw | None = None  # what it becomes if the game's end takes it away
    deferred: DeferredRender | None = None  # sent in its place. `draw` tells when it has changed
    calm: bool = False

    def screen(self, lobby: Lobby) -> Screen:
        return self.to.offer(self.draw(self.to.t), lobby)

    def outgoing(self, lobby: Lobby) -> Outgoing:
        act = Act.SHOW if self.unasked else Act.REFRESH
        outgoing = self.to.outgoing(lobby, self.purpose, act, self.deferred or self.screen(lobby))
        return replace(outgoing, calm=self.calm or self.purpose == Pane.HAND.purpose)


def live_messages(scene: Scene, links: Links) -> dict[tuple[int, str], Live]:
    """By chat and purpose."""
    lobby = scene.lobby
    found = list[Live]()
    if match := lobby.under_way:
        found += _during_a_game(lobby, match, links)
    elif not lobby.match and (lobby.is_open or not (lobby.side_games or lobby.parent)):
        found += _between_games(lobby, links)
    if lobby.place and (lobby.is_open or (match and lobby.waiting)):
        found += _rematch_calls(lobby)
    if lobby.cut_off and (match or lobby.is_open):
        draw = partial(notices.cut_off, lobby_view(lobby))
        found += (Live(private(person), "cut_off", draw) for person in lobby.queue)
    windows = filter(None, (_in_window(window, lobby, links) for window in scene.windows))
    by_spot = {(live.to.chat, live.purpose): live for live in windows}
    for live in found:
        key = live.to.chat, live.purpose
        # Where a window shows it as well, that still knows more of its reader.
        by_spot[key] = replace(live, to=by_spot.get(key, live).to)
    return by_spot


def follow(before: Scene, after: Scene, links: Links) -> tuple[list[Outgoing], list[Outgoing]]:
    """What to show, and what to take away."""
    had, has, lobby = live_messages(before, links), live_messages(after, links), after.lobby
    shown = []
    for key, live in has.items():
        old = had.get(key)
        if live.occasion and not (old and old.occasion == live.occasion):
            shown.append(anew(live.outgoing(lobby)))
        elif old is None:
            shown += [live.outgoing(lobby)] if live.unasked else []
        elif (live.screen(lobby), live.deferred) != (old.screen(before.lobby), old.deferred):
            shown.append(live.outgoing(lobby))
    # A group that has become a supergroup cannot be written to under its old id.
    former = lobby.place.former_chat if lobby.place else None
    gone = (live for key, live in had.items() if key not in has and live.to.chat != former)
    return shown, [_taken_away(live, lobby) for live in gone]


def _taken_away(live: Live, lobby: Lobby) -> Outgoing:
    if live.last_words and not lobby.under_way:
        return live.to.outgoing(lobby, live.purpose, Act.CLOSE, live.last_words(live.to.t))
    return live.to.outgoing(lobby, live.purpose, Act.REMOVE)


def _between_games(lobby: Lobby, links: Links) -> Iterator[Live]:
    seen = lobby_view(lobby)
    for to in audience(lobby):
        draw = partial(lobby_screens.lobby_screen, seen, links, to.reader_of(lobby))
        is_open, shares = lobby.is_open, bool(lobby.side_games)
        yield Live(to, "lobby", draw, unasked=is_open, occasion=is_open, calm=shares)
        if lobby.is_open and lobby.has_waited:
            yield Live(to, "waiting", partial(lobby_screens.still_waiting, seen))


def _rematch_calls(lobby: Lobby) -> Iterator[Live]:
    """With no group, the lobby's own message comes to each private chat anyway."""
    call = partial(lobby_screens.rematch_call, lobby_view(lobby))
    for person in lobby.waiting if lobby.match else lobby.queue:
        if lobby.is_unready(person.id):
            yield Live(private(person), "rematch", partial(call, person in lobby.waiting))


def _line(lobby: Lobby, links: Links) -> Iterator[Live]:
    seen = lobby_view(lobby)
    for to in [there] if (there := group(lobby)) else map(private, lobby.waiting):
        draw = partial(lobby_screens.lobby_screen, seen, links, to.reader_of(lobby))
        yield Live(to, "lobby", draw, calm=True)


def _during_a_game(lobby: Lobby, match: Match, links: Links) -> Iterator[Live]:
    if lobby.waiting:
        yield from _line(lobby, links)
    if match.turn.stage is not Stage.ON_TIME:
        yield from _lateness(lobby, match, links)
    if match.end_votes or match.helicopter_votes:
        yield from _votes(lobby, match)
    for seat in match.seats:
        if seat.is_on_autopilot and seat.player.is_person:
            yield _autopilot(lobby, private(seat.player), seat.presence)
        elif match.pause and not lobby.place and seat.is_attended and seat is not match.on_turn:
            yield Live(private(seat.player), "pause", partial(notices.paused, match_view(lobby)))


def _lateness(lobby: Lobby, match: Match, links: Links) -> Iterator[Live]:
    seen, late = match_view(lobby), match.on_turn.player
    is_last_call = match.turn.stage is Stage.MENTIONED
    stands_for_a_mention = is_last_call and lobby.is_one_of_several
    reminder = partial(notices.reminder, seen)
    yield Live(private(late), "reminder", reminder, occasion=stands_for_a_mention)
    # Outside a group, the others are told only if there is something that they can do.
    if is_last_call and (own_group(lobby) or lobby.settings.turn_seconds is None):
        for to in game_audience(lobby):
            if to.chat < 0 or (to.chat != late.id and match.is_attended_by(to.chat)):
                yield Live(to, "late", partial(notices.late, seen, links))


def _votes(lobby: Lobby, match: Match) -> Iterator[Live]:
    seen = match_view(lobby)
    to_end, helicopter = (
        partial(notices.ask_to_end, seen),
        partial(notices.ask_for_helicopter, seen),
    )
    if match.end_votes and (there := own_group(lobby)):
        yield Live(there, "question", to_end)
    for number, seat in enumerate(match.seats):
        to = private(seat.player)
        if seat.is_attended and match.end_votes:
            yield Live(to, "question", to_end, unasked=number not in match.end_votes)
        if seat.is_attended and match.helicopter_votes:
            yield Live(to, "helicopter?", helicopter, unasked=number not in match.helicopter_votes)


def _autopilot(lobby: Lobby, to: Destination, presence: Presence) -> Live:
    seen, can_be_told = lobby_view(lobby), presence is not Presence.UNREACHABLE
    return Live(
        to,
        "autopilot",
        partial(notices.on_autopilot, seen, presence),
        unasked=can_be_told,
        occasion=can_be_told and presence,
        last_words=partial(notices.was_removed, seen) if presence is Presence.REMOVED else None,
    )


def _in_window(window: Window, lobby: Lobby, links: Links) -> Live | None:
    to = chat_of(window, lobby)
    draw = _drawer(window, lobby, links, to)
    is_picture = window.pane is Pane.HAND and lobby.settings.pictures
    deferred = to.deferred(lobby, Subject.HAND) if is_picture else None
    return Live(to, window.pane.purpose, draw, unasked=False, deferred=deferred) if draw else None


def _drawer(window: Window, lobby: Lobby, links: Links, to: Destination) -> Draw | None:
    seen = lobby_view(lobby)
    match window.pane:
        case pane if pane in panes.SHARED:
            return partial(panes.pane_screen, window, seen)
        case Pane.LOBBY:
            return partial(lobby_screens.lobby_screen, seen, links, to.reader_of(lobby))
        case Pane.LOBBY_MENU:
            return partial(lobby_screens.lobby_menu, seen, links, to.reader_of(lobby))
        case Pane.GAME_MENU:
            return partial(game_menu, match_view(lobby), links, to.chat < 0)
        case Pane.JOIN_PROMPT if player := lobby.newcomer(window.about):
            return partial(lobby_screens.finish_joining, seen, player, links.bot)
        case Pane.END_QUESTION:
            return partial(notices.ask_to_end, match_view(lobby))
        case Pane.PAUSE:
            return partial(notices.paused, match_view(lobby))
        case Pane.HAND:
            mine = match_view(lobby, lobby.running.seat_of(window.reader))
            return lambda t: hand.waiting(mine, t).screen
    return None
