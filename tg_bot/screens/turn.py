"""A player's turn in their private chat: all that is needed to decide, as a picture or in words.

Against computers the same message stays for the whole game, so it also shows their turns.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from core import Card, View
from core.challenges.terms import Daily
from core.events import Turned
from core.lobby import MatchView, Stage
from tg_bot.actions import table
from tg_bot.content import Attachment, Rendered, Screen, fingerprint
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.cards import card_label
from tg_bot.screens.durations import ends_in
from tg_bot.screens.events import helicopter_line, life_as_a_zombie, tell, tie_rule
from tg_bot.screens.hand import too_late_line, who_is_next, your_hand
from tg_bot.screens.hints import hint
from tg_bot.screens.layout import (
    MAX_CAPTION,
    Line,
    Row,
    bold,
    dotted,
    italic,
    length,
    screen,
    spaced,
)
from tg_bot.screens.moves import card_rows, target_rows
from tg_bot.screens.names import title_of
from tg_bot.screens.pictures import draw_turn
from tg_bot.screens.tables import nameplates, seat_names, short_names, table_lines

# One for each of six rivals, and one more thing that happened.
EVENTS_IN_CAPTION = 7


@dataclass(frozen=True, slots=True)
class Look:
    """What a turn's message depends on besides the game."""

    as_picture: bool = False
    board: int | None = None  # the message that shows it in the group


def turn(match: MatchView, t: Language) -> Screen:
    """In words."""
    return turn_message(match, t, Look()).screen


def turn_message(match: MatchView, t: Language, look: Look) -> Rendered:
    game, names = match.game, (short_names if look.as_picture else seat_names)(match, t)
    news = [tell(e, names, t, game.seat) for e in game.since_my_move()]
    if not look.as_picture:
        return Rendered(_words(match, news, names, t, look))
    news = news[-EVENTS_IN_CAPTION:]
    while length(caption := _words(match, news, names, t, look)) > MAX_CAPTION and news:
        del news[0]
    # Who is away may change during a turn, and must not cost a second upload.
    plates = [replace(plate, away=False, gone=None) for plate in nameplates(match, t)]
    shown = fingerprint(game.turns_taken, game.tables, game.hand, plates, t.code)
    return Rendered(caption, Attachment(partial(draw_turn, game, plates, t), fingerprint=shown))


def _words(
    match: MatchView, news: list[str], names: Sequence[str], t: Language, look: Look
) -> Screen:
    game, title, in_words = match.game, title_of(match.lobby, t), not look.as_picture
    is_mine = game.turn == game.seat and match.seats[game.turn].is_attended
    lobby, menu = match.lobby, table.GAME_MENU.button(match.lobby, t)
    if match.pause:
        return screen(
            dotted(bold("⏸ " + t("The game is paused")), title),
            is_mine and t("It is your turn when it goes on."),
            in_words and bool(game.hand) and your_hand(game, t),
            rows=[[controls.pause_or_resume(match, t) if is_mine else None], [menu]],
        )
    clock = dotted(_round_to_par(match, t), _time_left(match, t))
    heading = dotted(bold(t("Your turn")), title, clock) if is_mine else bold(title)
    prompt, rows = _decision(match, t, in_words) if is_mine else _watching(game, names, t, in_words)
    top = [heading, *_own_move(match, names, t)]
    remarks = [_just_turned(match, t), _helicopter(match, t)]
    since = italic(t("Since your last turn") if game.round > 1 else t("So far"))
    text = (top, news and [since, *news], table_lines(match, names, t), remarks, prompt)
    return screen(
        *(text if in_words else [[*top, *news, *remarks, *prompt]]),
        rows=[
            *rows,
            [controls.helicopter(match, t) if is_mine else None],
            [table.SKIP_TO_RESULT.button(lobby, t) if lobby.solo else None],
            [controls.to_the_group(lobby, t, look.board), menu],
        ],
    )


def _decision(match: MatchView, t: Language, in_words: bool) -> tuple[list[Line], list[Row]]:
    game = match.game
    is_zombie = game.tables[game.turn] is None
    aimed: Card | None = game.hand[0] if is_zombie else match.chosen
    if not aimed:
        about = _about_the_hand(game, t) if in_words else []
        return [*about, hint(match, None, t)], list(card_rows(match, t))
    back = None if is_zombie else table.BACK.button(match.lobby, t, turn=game.turns_taken)
    question = bold(t("Who gets {card}?", card=card_label(aimed, t)))
    return [question, hint(match, aimed, t)], [*target_rows(match, aimed, t), [back]]


def _watching(
    game: View, names: Sequence[str], t: Language, in_words: bool
) -> tuple[list[Line], list[Row]]:
    return [in_words and bool(game.hand) and your_hand(game, t), who_is_next(game, names, t)], []


def _about_the_hand(game: View, t: Language) -> list[Line]:
    stuck = [
        f"{card_label(card, t)} "
        + (t("(all the others have one)") if card.is_zombie else t("(you have one)"))
        for card in dict.fromkeys(game.hand)
        if not game.targets(card)
    ]
    return [
        game.drawn and t("You draw {card}.", card=card_label(game.drawn, t)),
        bool(stuck) and t("Can't be played now: {cards}.", cards=", ".join(stuck)),
    ]


def _round_to_par(match: MatchView, t: Language) -> Line:
    return isinstance(match.lobby.challenge, Daily) and t("Round {n}", n=match.game.round)


def _time_left(match: MatchView, t: Language) -> Line:
    if match.countdown:
        return spaced("⏳", ends_in(match.countdown, t))
    return match.stage is not Stage.ON_TIME and "⌛"


def _own_move(match: MatchView, names: Sequence[str], t: Language) -> list[Line]:
    """Among people, the spent turn tells it."""
    game = match.game
    if not (match.lobby.solo and (move := game.my_last_move)):
        return []
    was_late = match.seats[move.seat].missed > 0
    return [was_late and too_late_line(t), tell(move, names, t, game.seat)]


def _just_turned(match: MatchView, t: Language) -> Line:
    """Among people, a notice says so."""
    game = match.game
    return (
        match.lobby.solo and Turned(game.seat or 0) in game.since_my_move() and life_as_a_zombie(t)
    )


def _helicopter(match: MatchView, t: Language) -> Line:
    if match.asks_for_helicopter:
        call = t(
            "A long game? Call the helicopter, and whoever has the most items when it lands wins."
        )
        return f"🚁 {call} {tie_rule(t)}"
    return match.game.helicopter_circling and helicopter_line(t)
