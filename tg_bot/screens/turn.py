"""A player's turn in their private chat: all that is needed to decide, and then what they did."""

from collections.abc import Iterator, Sequence

from core import Card, Move, View
from core.events import Played
from core.lobby import MatchView, Stage
from core.lobby.deadlines import seconds_left
from core.moves import Effect
from tg_bot.content import Keyboard, Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.buttons import Action, Press
from tg_bot.screens.cards import card_label, card_name
from tg_bot.screens.durations import duration
from tg_bot.screens.events import card_list, tell
from tg_bot.screens.layout import Line, Row, bold, dotted, italic, keyboard, screen
from tg_bot.screens.names import title_of
from tg_bot.screens.tables import seat_names, table_lines


def turn(match: MatchView, t: Language) -> Screen:
    game, names = match.game, seat_names(match, t)
    title = title_of(match.lobby, t)
    if match.pause:
        return screen(
            dotted(bold("⏸ " + t("The game is paused")), title),
            t("It is your turn when it goes on."),
            your_hand(game, t),
            rows=[[controls.pause_or_resume(match, t)]],
        )
    is_zombie = game.tables[game.turn] is None
    aimed = game.hand[0] if is_zombie else match.chosen
    news = [tell(event, names, t, game.seat) for event in game.since_my_move()]
    if aimed:
        prompt: list[Line] = [bold(t("Who gets {card}?", card=card_label(aimed, t)))]
        rows = list(_targets(match, aimed, names, t))
        if not is_zombie:
            rows.append([_press(match, Action.BACK).button("↩️ " + t("Back"))])
    else:
        prompt, rows = _about_the_hand(game, t), list(_cards(match, names, t))
    return screen(
        dotted(bold(t("Your turn")), title, _time_left(match, t)),
        news and [italic(t("Since your last turn") if game.round > 1 else t("So far")), *news],
        table_lines(match, names, t),
        game.helicopter_circling and helicopter_line(t),
        prompt,
        _hint(match, aimed, t),
        rows=[*rows, [controls.helicopter(match, t)]],
    )


def played(match: MatchView, move: Played, too_late: bool, t: Language) -> Screen:
    """What a turn's message becomes after the move."""
    game, names = match.game, seat_names(match, t)
    heading = "⌛ " + t("Time ran out, so I moved for you") if too_late else "✅ " + t("Your move")
    return screen(
        [dotted(bold(heading), title_of(match.lobby, t)), tell(move, names, t, game.seat)],
        not match.ending and [_remaining_hand(game, t), _who_is_next(game, names, t)],
        rows=spent_keyboard(match.lobby.id, match.lobby.games, t),
    )


def withdrawn(match: MatchView, t: Language) -> Screen:
    """What it becomes when there will be no move from its owner."""
    why = t("The game has ended.") if match.ending else t("Autopilot takes this turn.")
    return screen(
        [bold(title_of(match.lobby, t)), why],
        rows=spent_keyboard(match.lobby.id, match.lobby.games, t),
    )


def spent_keyboard(lobby: str, game: int, t: Language) -> Keyboard:
    return keyboard([[controls.board(lobby, game, t)]])


def waiting(match: MatchView, t: Language, dealt: bool = False) -> Screen:
    """A player's hand while it is somebody else's turn."""
    game, names, lobby = match.game, seat_names(match, t), match.lobby
    assert game.seat is not None
    is_away = not match.seats[game.seat].is_attended
    return screen(
        dotted(
            bold("🃏 " + (t("The game begins") if dealt else t("Your hand"))), title_of(lobby, t)
        ),
        hand_lines(game, t),
        is_away and "💤 " + t("Autopilot is playing for you."),
        "⏸ " + t("The game is paused") if match.pause else _who_is_next(game, names, t),
        rows=[
            [controls.come_back(lobby, t) if is_away else None],
            [controls.pause_or_resume(match, t) if match.pause else None],
            *spent_keyboard(lobby.id, lobby.games, t),
        ],
    )


def hand_lines(game: View, t: Language) -> list[str]:
    lines = [card_label(card, t) for card in game.hand]
    return lines or [t("Zombies hold no cards: you draw one each turn.")]


def your_hand(game: View, t: Language) -> str:
    return t("Your hand: {cards}", cards=card_list(game.hand, t))


def helicopter_line(t: Language) -> str:
    return "🚁 " + t("The helicopter may land after any turn and take whoever has the most items.")


def _remaining_hand(game: View, t: Language) -> Line:
    # If the turn has come straight back, the card just drawn belongs to the next message.
    return bool(game.hand) and game.turn != game.seat and your_hand(game, t)


def _who_is_next(game: View, names: Sequence[str], t: Language) -> str:
    return "👉 " + t("Next: {name}", name=t("You") if game.turn == game.seat else names[game.turn])


def _time_left(match: MatchView, t: Language) -> Line:
    seconds = match.lobby.settings.turn_seconds
    if seconds is None:
        return match.stage is not Stage.ON_TIME and "⌛"
    return "⏳ " + duration(seconds_left(seconds, match.stage), t)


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


def _cards(match: MatchView, names: Sequence[str], t: Language) -> Iterator[Row]:
    game = match.game
    for card in sorted(dict.fromkeys(game.hand), key=lambda card: card.is_zombie):
        copies, targets = game.hand.count(card), game.targets(card)
        label = card_label(card, t) + (f" ×{copies}" if copies > 1 else "")
        if len(targets) > 1:
            yield [_press(match, Action.CARD, card).button(f"{label}…")]
        elif targets:
            move = Move(card, targets[0])
            label += f" → {names[move.target]}" if card.is_zombie else ""
            yield _move_row(match, move, label, t)


def _targets(match: MatchView, card: Card, names: Sequence[str], t: Language) -> Iterator[Row]:
    for target in match.game.targets(card):
        yield _move_row(match, Move(card, target), f"🎯 {names[target]}", t)


def _move_row(match: MatchView, move: Move, label: str, t: Language) -> Row:
    effect = match.game.effect(move)
    wins = effect is Effect.ESCAPES and move.target == match.game.seat
    text = " · ".join(filter(None, (label, _consequence(match.game, move, t))))
    press = _press(match, Action.MOVE, f"{move.card}.{move.target}")
    return [press.button(text, "success" if wins else None)]


def _consequence(game: View, move: Move, t: Language) -> str:
    card, table, mine = move.card, game.tables[move.target], move.target == game.seat
    assert table is not None
    match game.effect(move):
        case Effect.CANCELS if card.is_zombie:
            return t("loses {symbol}", symbol=card.symbol)
        case Effect.CANCELS if card.opposite:
            return t("drives off the {zombie}", zombie=card_name(card.opposite, t))
        case Effect.TURNS:
            return t("turns into a zombie")
        case Effect.ESCAPES:
            return t("you escape!") if mine else t("escapes and wins")
    kind, count = ("🧟", len(table.zombies)) if card.is_zombie else ("🎒", len(table.items))
    return "" if mine else f"{kind} {count + 1}/{game.rules.goal}"


def _hint(match: MatchView, aimed: Card | None, t: Language) -> Line:
    game, goal = match.game, match.game.rules.goal
    hints = (
        t("Tap a card to play it. A 🎒 item goes on your table: collect {n} and you win.", n=goal),
        t("A 🧟 zombie goes to another player. Anyone with {n} turns into a zombie.", n=goal),
        t("An item and a zombie with the same symbol cancel each other."),
    )
    if not match.seats[game.turn].player.novice or game.round > len(hints):
        return None
    aiming = t("A zombie takes away the item with its symbol, so aim at the leader.")
    return "💡 " + (aiming if aimed else hints[game.round - 1])


def _press(match: MatchView, action: Action, choice: str = "") -> Press:
    return controls.press(match.lobby, action, choice, match.game.turns_taken)
