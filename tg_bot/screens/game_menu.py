"""What lies behind ⋯ on a board or a turn."""

from collections import Counter

from core import Card, View
from core.lobby import LobbyView, MatchView
from tg_bot.actions import settings, table
from tg_bot.actions.buttons import Open
from tg_bot.actions.table import Action
from tg_bot.content import Button, Links, Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.cards import ITEM, ZOMBIE
from tg_bot.screens.layout import Row, bold, dotted, screen
from tg_bot.screens.names import title_of


def urgent(match: MatchView, t: Language) -> Button | None:
    """What a board offers before all else."""
    if match.pause and not match.pause.is_for_want_of_players:
        return table.RESUME.button(match.lobby, t)
    is_anyone_away = any(seat.is_played and seat.is_on_autopilot for seat in match.seats)
    return table.COME_BACK.button(match.lobby, t) if is_anyone_away else None


def join_next_game(lobby: LobbyView, t: Language) -> Button:
    return table.JOIN.press(lobby).button("✋ " + t("Join the next game"))


def game_menu(match: MatchView, links: Links, in_group: bool, t: Language) -> Screen:
    lobby = match.lobby

    def buttons(*actions: Action) -> Row:
        return [action.button(lobby, t) for action in actions]

    if not in_group:
        first = controls.press(lobby, Open.TURN_STYLE).button("📝 " + t("Pictures or text"))
    elif urgent(match, t):  # which has taken its place on the board
        first = join_next_game(lobby, t)
    else:
        first = controls.play_in_chat(links.bot, t)
    return screen(
        dotted(bold(table.GAME_MENU.label(lobby, t)), title_of(lobby, t)),
        rows=[
            [first],
            buttons(table.DISCARDS),
            [controls.helicopter(match, t)],
            buttons(table.COME_BACK if match.pause else table.PAUSE, settings.OPEN),
            buttons(table.TAKE_CROWN),
            buttons(table.ASK_TO_END) if lobby.place else buttons(table.ASK_TO_END, table.LEAVE),
            buttons(table.CLOSE_MENU),
        ],
    )


def discards(game: View, t: Language) -> str:
    """Short enough for a tap's answer, which only the one who tapped sees."""
    counts = Counter(game.discard)
    piles = (
        " ".join(f"{sign}{c.symbol}×{counts[c]}" for c in Card if counts[c] and c.is_zombie == kind)
        for sign, kind in ((ITEM, False), (ZOMBIE, True))
    )
    heading = t("Discard pile") if counts else t("The discard pile is empty.")
    return "\n\n".join((heading, *filter(None, piles)))
