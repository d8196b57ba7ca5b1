"""Which windows stay open when a lobby changes."""

from dataclasses import dataclass, replace

from core.lobby import Lobby
from tg_bot.actions.panes import has_something_to_show, still_shown
from tg_bot.store.windows import LOBBY_SETTINGS, THE_GROUP, Pane, Window, Windows

# Enough for all of a lobby's people. Beyond it the oldest close, so spectators cannot pile them up.
MAX_WINDOWS = 48


@dataclass(frozen=True, slots=True)
class Scene:
    """All that a lobby's live messages follow from."""

    lobby: Lobby
    windows: Windows = ()

    def with_window(self, window: Window) -> "Scene":
        others = self.without(window).windows
        return replace(self, windows=(*others, window)[-MAX_WINDOWS:])

    def without(self, window: Window) -> "Scene":
        """Without whatever is open in this window's spot."""
        return replace(self, windows=tuple(w for w in self.windows if w.spot != window.spot))

    def fills_spot_of(self, window: Window) -> bool:
        return any(other.spot == window.spot for other in self.windows)

    def changed_to(self, after: Lobby) -> "Scene":
        before = self.lobby
        kept = (_kept(window, before, after) for window in self.windows)
        scene = Scene(after, tuple(window for window in kept if window))
        for person in who_came_back(before, after):
            if has_something_to_show(window := Window(person, Pane.HAND), after):
                scene = scene.with_window(window)
        return scene


def guessed_scene(lobby: Lobby) -> Scene:
    """For a lobby stored with no windows: all that format 1 could have had on screen.

    A window only edits a message that is there, so a wrong guess shows nothing.
    """
    people = [one.id for one in lobby.members if one.is_person]
    everyone = [THE_GROUP, *people] if lobby.place else people
    question = Pane.END_QUESTION if lobby.match else Pane.START_QUESTION
    windows = [Window(reader, pane) for reader in everyone for pane in (Pane.SETTINGS, question)]
    windows += [Window(reader, pane) for reader in people for pane in (Pane.BOARD, Pane.PAUSE)]
    return Scene(lobby, tuple(window for window in windows if has_something_to_show(window, lobby)))


def _kept(window: Window, before: Lobby, after: Lobby) -> Window | None:
    return None if _is_spent(window, before, after) else still_shown(window, after)


def _is_spent(window: Window, before: Lobby, after: Lobby) -> bool:
    old, new, reader = before.under_way, after.under_way, window.reader
    if bool(old) != bool(new) or (before.is_open and not after.is_open):
        return True
    if reader == THE_GROUP:
        if before.place and after.place and before.place.chat != after.place.chat:
            return True
    elif before.takes_part(reader) and not after.takes_part(reader):
        return True
    match window.pane:
        case pane if pane in LOBBY_SETTINGS:
            return reader == before.host != after.host
        case Pane.END_QUESTION if old and new:
            has_no_say = reader not in (THE_GROUP, after.host) and not new.is_attended_by(reader)
            return has_no_say or (bool(old.end_votes) and not new.end_votes)
        case Pane.CHOICE if old and new:
            return bool(old.pause) != bool(new.pause)
    return False


def who_came_back(before: Lobby, after: Lobby) -> list[int]:
    """Those of them who get no turn at once, and so would not see their cards."""
    old, new = before.under_way, after.under_way
    return [
        seat.player.id
        for was, seat in zip(old.seats if old else (), new.seats if new else (), strict=False)
        if seat.is_attended and not was.is_attended and seat.player.id != after.awaited
    ]
