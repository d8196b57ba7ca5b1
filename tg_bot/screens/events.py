"""A game's events in words: present tense, so that no language has to guess a gender."""

from collections.abc import Iterable, Sequence

from core import Card, Event, Victory
from core.events import Discarded, HandShown, HelicopterCircles, Passed, Played, Turned, Won
from tg_bot.locales import Language
from tg_bot.screens.cards import card_as_object, card_label


def tell(event: Event, names: Sequence[str], t: Language, me: int | None = None) -> str:
    """One line of plain text, for the seat `me` or for anyone."""
    match event:
        case Played():
            return _tell_move(event, names, t, me)
        case HandShown(seat, cards):
            line = (
                t("You can play nothing, so you show and swap your hand:")
                if seat == me
                else t("{name} can play nothing, shows and swaps the hand:", name=names[seat])
            )
            return f"🔄 {line} {card_list(cards, t)}"
        case Passed(seat):
            return t("{name} has nothing to play and passes", name=names[seat])
        case Discarded(seat, card):
            drawn = card_as_object(card, t)
            return t("{name} draws {card}, but no table has room", name=names[seat], card=drawn)
        case Turned(seat) if seat == me:
            return "🧟 " + t("You turn into a zombie!")
        case Turned(seat):
            return "🧟 " + t("{name} turns into a zombie!", name=names[seat])
        case HelicopterCircles():
            return "🚁 " + t("The helicopter is circling!")
        case Won(outcome):
            return "🏆 " + tell_victory(outcome.victory, names[outcome.winner], t)


def tell_victory(victory: Victory, name: str, t: Language) -> str:
    match victory:
        case Victory.ESCAPED:
            return t("{name} packs a full bag, escapes and wins!", name=name)
        case Victory.LAST_SURVIVOR:
            return t("{name} is the last survivor and wins!", name=name)
        case Victory.HELICOPTER:
            return t("{name} flies away in the helicopter and wins!", name=name)


def helicopter_line(t: Language) -> str:
    lands = t("The helicopter may land after any turn and take whoever has the most items.")
    return f"🚁 {lands} {tie_rule(t)}"


def tie_rule(t: Language) -> str:
    return t("On a tie, fewer zombies win.")


def life_as_a_zombie(t: Language) -> str:
    return t(
        "You can't win now, but you play on: each turn you draw a card and choose who gets it."
    )


def card_list(cards: Iterable[Card], t: Language) -> str:
    return ", ".join(card_label(card, t) for card in cards)


def _tell_move(move: Played, names: Sequence[str], t: Language, me: int | None) -> str:
    """A name is always a subject, so no language has to decline it."""
    card, is_mine = move.card, move.seat == me
    parts = {"name": names[move.seat], "card": card_as_object(card, t)}
    if move.cancelled and card.opposite:
        parts["other"] = card_as_object(card.opposite, t)
    if move.target == move.seat:
        return _laying(move.cancelled, is_mine, parts, t)
    parts["target"] = names[move.target]
    tell_it = _sending if card.is_zombie else _giving
    return tell_it(move.cancelled, is_mine, move.target == me, parts, t)


def _laying(cancels: bool, by_me: bool, parts: dict[str, str], t: Language) -> str:
    if cancels and by_me:
        return t("You lay down {card} and drive off {other}", **parts)
    if cancels:
        return t("{name} lays down {card} and drives off {other}", **parts)
    return t("You lay down {card}", **parts) if by_me else t("{name} lays down {card}", **parts)


def _sending(cancels: bool, by_me: bool, to_me: bool, parts: dict[str, str], t: Language) -> str:
    if cancels and by_me:
        return t("You send {card}, and {target} loses {other}", **parts)
    if cancels and to_me:
        return t("{name} sends {card}, and you lose {other}", **parts)
    if cancels:
        return t("{name} sends {card}, and {target} loses {other}", **parts)
    if by_me:
        return t("You send {card} to {target}", **parts)
    if to_me:
        return t("{name} sends you {card}", **parts)
    return t("{name} sends {card} to {target}", **parts)


def _giving(cancels: bool, by_me: bool, to_me: bool, parts: dict[str, str], t: Language) -> str:
    """Only a zombie player gives an item away."""
    if cancels and by_me:
        return t("You give {card}, and {target} drives off {other}", **parts)
    if cancels and to_me:
        return t("{name} gives you {card}, and you drive off {other}", **parts)
    if cancels:
        return t("{name} gives {card}, and {target} drives off {other}", **parts)
    if by_me:
        return t("You give {card} to {target}", **parts)
    if to_me:
        return t("{name} gives you {card}", **parts)
    return t("{name} gives {card} to {target}", **parts)
