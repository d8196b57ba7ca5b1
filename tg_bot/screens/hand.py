"""A player's cards while it is somebody else's turn, and what their own turn leaves behind."""

from collections.abc import Sequence
from functools import partial

from core import View
from core.events import Played
from core.lobby import MatchView
from tg_bot.actions import table
from tg_bot.content import Attachment, Keyboard, Rendered, Screen, fingerprint
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.cards import card_label
from tg_bot.screens.events import card_list, tell
from tg_bot.screens.layout import Row, bold, dotted, keyboard, screen
from tg_bot.screens.names import title_of
from tg_bot.screens.pictures import draw_hand
from tg_bot.screens.tables import seat_names


def waiting(
    match: MatchView, t: Language, dealt: bool = False, as_picture: bool = False
) -> Rendered:
    game, names, lobby = match.game, seat_names(match, t), match.lobby
    assert game.seat is not None
    is_away, as_picture = not match.seats[game.seat].is_attended, as_picture and bool(game.hand)
    message = screen(
        dotted(
            bold("🃏 " + (t("The game begins") if dealt else t("Your hand"))), title_of(lobby, t)
        ),
        not as_picture and hand_lines(game, t),
        is_away and "💤 " + t("Autopilot is playing for you."),
        "⏸ " + t("The game is paused")
        if match.pause and not dealt
        else who_is_next(game, names, t),
        rows=[
            [table.COME_BACK.button(lobby, t) if not dealt else None],
            [controls.pause_or_resume(match, t) if match.pause and not dealt else None],
            _ways_to_look(match, t),
        ],
    )
    if not as_picture:
        return Rendered(message)
    shown = fingerprint(game.sorted_hand, t.code)
    return Rendered(message, Attachment(partial(draw_hand, game, t), fingerprint=shown))


def played(match: MatchView, move: Played, too_late: bool, t: Language) -> Screen:
    """What a turn's message becomes after the move."""
    game, names = match.game, seat_names(match, t)
    heading = too_late_line(t) if too_late else "✅ " + t("Your move")
    # If the turn has come straight back, the card just drawn belongs to the next message.
    shows_hand = bool(game.hand) and game.turn != game.seat
    return screen(
        [dotted(bold(heading), title_of(match.lobby, t)), tell(move, names, t, game.seat)],
        [shows_hand and your_hand(game, t), who_is_next(game, names, t)],
        rows=[_ways_to_look(match, t)],
    )


def withdrawn(match: MatchView, t: Language) -> Screen:
    """What it becomes when there will be no move from its owner."""
    heading = bold(title_of(match.lobby, t))
    return screen([heading, t("Autopilot takes this turn.")], rows=[_ways_to_look(match, t)])


def spent_keyboard(lobby: str, game: int, t: Language) -> Keyboard:
    return keyboard([[controls.board(lobby, game, t)]])


def hand_lines(game: View, t: Language) -> list[str]:
    lines = [card_label(card, t) for card in game.hand]
    return lines or [t("Zombies hold no cards: you draw one each turn.")]


def your_hand(game: View, t: Language) -> str:
    return t("Your hand: {cards}", cards=card_list(game.hand, t))


def too_late_line(t: Language) -> str:
    return "⌛ " + t("Time ran out, so I moved for you")


def who_is_next(game: View, names: Sequence[str], t: Language) -> str:
    return "👉 " + t("Next: {name}", name=t("You") if game.turn == game.seat else names[game.turn])


def _ways_to_look(match: MatchView, t: Language) -> Row:
    lobby = match.lobby
    return [controls.board(lobby.id, lobby.games, t), controls.to_the_group(lobby, t)]
