"""The people beyond a game's seats, and how they can get to play."""

from core.lobby import LobbyView
from tg_bot.locales import Language
from tg_bot.screens.layout import Line, bold, listed, spaced
from tg_bot.screens.names import short_names_of


def in_line(lobby: LobbyView, t: Language) -> list[Line]:
    names = short_names_of(lobby.waiting, t)
    marked = (
        spaced(name, ready_mark(lobby, person.id))
        for person, name in zip(lobby.waiting, names, strict=True)
    )
    return [bold("🧍 " + t("In line: {n}", n=len(names))), listed(marked)] if names else []


def ready_mark(lobby: LobbyView, person: int) -> Line:
    """Only a rematch has people in it who may not be."""
    is_asked = lobby.holdovers is not None and lobby.is_open and person > 0
    return is_asked and not lobby.is_unready(person) and "👍"


def prospects(lobby: LobbyView, t: Language) -> list[Line]:
    """What the line can hope for, and what 👥 and 🏆 would do."""
    if not lobby.waiting:
        return []
    rules = lobby.settings.rules
    lines: list[Line] = [t("The line gets the next game's seats first.")]
    if not lobby.has_room_for_a_game:
        lines.append(t("Seven games are on, which is the most at once."))
    elif lobby.is_playing and not rules.duel and len(lobby.waiting) < rules.min_players:
        lines.append(t("With {n} in line, another game can start.", n=rules.min_players))
    if lobby.split:
        games = t.plural("{n} game side by side.", "{n} games side by side.", len(lobby.split))
        lines.append("👥 " + games)
    if lobby.split and not lobby.is_playing_for_a_cup:
        lines.append("🏆 " + t("The same, and then the winners meet in a final."))
    return lines
