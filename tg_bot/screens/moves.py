"""A turn's cards and targets as buttons, each of which says what it would do."""

from collections.abc import Iterator, Sequence

from core import Card, Move, View
from core.lobby import MatchView
from core.moves import Effect
from core.stakes import Stake, stakes, stakes_of_card
from tg_bot.actions.buttons import Press
from tg_bot.actions.table import CARD, MOVE, Action
from tg_bot.locales import Language
from tg_bot.screens.cards import ITEM, STAKE_SIGNS, ZOMBIE, card_label, card_name
from tg_bot.screens.layout import Row
from tg_bot.screens.tables import short_names

# About what a button shows on a narrow phone.
ONE_LINE = 40


def card_rows(match: MatchView, t: Language) -> Iterator[Row]:
    """In the order of the cards in the picture. With one target, a button plays at once."""
    game, names = match.game, short_names(match, t)
    for card in dict.fromkeys(game.sorted_hand):
        copies, targets = game.hand.count(card), game.targets(card)
        label = card_label(card, t) + (f" ×{copies}" if copies > 1 else "")
        said = list(_at_stake(game, card, names, t))
        at_stake = [f"{sign} {words}" for sign, words, _ in said]
        if len(_dotted(label, *at_stake)) > ONE_LINE:
            at_stake = [" ".join(f"{sign} {in_brief}" for sign, _, in_brief in said)]
        if len(targets) > 1:
            yield [_press(match, CARD, card).button(_dotted(label, *at_stake).rstrip("…") + "…")]
        elif targets:
            move = Move(card, targets[0])
            if not at_stake and card.is_zombie:
                label += f" → {names[move.target]}"
            yield _move_row(match, move, label, *(at_stake or [effect_words(game, move, t)]))


def target_rows(match: MatchView, card: Card, t: Language) -> Iterator[Row]:
    game, names = match.game, short_names(match, t)
    for target in game.targets(card):
        move = Move(card, target)
        weights = stakes(game, move)
        signs = "".join(STAKE_SIGNS[stake] for stake in weights if stake is not Stake.WINS)
        effect = f"{signs} {effect_words(game, move, t)}".strip()
        yield _move_row(
            match, move, f"🎯 {names[target]}", effect, t("you win!") * (Stake.WINS in weights)
        )


def _press(match: MatchView, action: Action, choice: str) -> Press:
    return action.press(match.lobby, choice, match.game.turns_taken)


def _move_row(match: MatchView, move: Move, *words: str) -> Row:
    wins = Stake.WINS in stakes(match.game, move)
    press = _press(match, MOVE, f"{move.card}.{move.target}")
    return [press.button(_dotted(*words), "success" if wins else None)]


def _at_stake(
    game: View, card: Card, names: Sequence[str], t: Language
) -> Iterator[tuple[str, str, str]]:
    """Each with its sign, its words, and fewer words."""
    found = stakes_of_card(game, card)
    turned, stopped = found.get(Stake.TURNS, []), found.get(Stake.STOPS, [])
    only_stopped = [seat for seat in stopped if seat not in turned]
    if who := " / ".join(names[seat] for seat in only_stopped):
        yield STAKE_SIGNS[Stake.STOPS], t("stops {name}", name=who), who
    if who := " / ".join(names[seat] for seat in turned):
        signs = STAKE_SIGNS[Stake.STOPS] * (stopped != only_stopped) + STAKE_SIGNS[Stake.TURNS]
        yield signs, t("turns {name}", name=who), who
    if Stake.SAVES in found and card.opposite:
        saves = t("saves you from the {zombie}", zombie=card_name(card.opposite, t))
        yield STAKE_SIGNS[Stake.SAVES], saves, t("saves you")
    if Stake.WINS in found:
        wins = t("you win!") if turned else t("you escape!")
        yield STAKE_SIGNS[Stake.WINS], wins, wins


def effect_words(game: View, move: Move, t: Language) -> str:
    """On the target's table. An item that only joins one's own needs no words."""
    card, table = move.card, game.tables[move.target]
    assert table is not None
    items, zombies = len(table.items), len(table.zombies)
    match game.effect(move):
        case Effect.CANCELS if card.is_zombie:
            return _dotted(t("loses {symbol}", symbol=card.symbol), f"{items}→{items - 1}")
        case Effect.CANCELS if card.opposite:
            return t("drives off the {zombie}", zombie=card_name(card.opposite, t))
        case Effect.TURNS:
            return t("turns into a zombie")
        case Effect.ESCAPES:
            return t("escapes and wins")
    if card.is_zombie:
        return f"{ZOMBIE} {zombies}→{zombies + 1}"
    return "" if move.target == game.seat else f"{ITEM} {items}→{items + 1}"


def _dotted(*parts: str) -> str:
    """A button's text is plain, so nothing is escaped."""
    return " · ".join(filter(None, parts))
