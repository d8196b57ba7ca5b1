"""A game's events in words: present tense, so that no language has to guess a gender."""

from collections.abc import Iterable, Sequence

from core import Card, Event, Victory
from core.events import Discarded, HandShown, HelicopterCircles, Passed, Played, Turned, Won
from tg_bot.locales import Language
from tg_bot.screens.cards import card_label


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
            label = card_label(card, t)
            return t("{name} draws {card}, which fits no table", name=names[seat], card=label)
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


def card_list(cards: Iterable[Card], t: Language) -> str:
    return ", ".join(card_label(card, t) for card in cards)


def _tell_move(move: Played, names: Sequence[str], t: Language, me: int | None) -> str:
    card = card_label(move.card, t)
    if move.target != move.seat:
        sender = t("You") if move.seat == me else names[move.seat]
        line = f"{sender} → {t('you') if move.target == me else names[move.target]}: {card}"
    elif move.seat == me:
        line = t("You take {card}", card=card)
    else:
        line = t("{name} takes {card}", name=names[move.seat], card=card)
    if move.cancelled and move.card.opposite:
        return f"{line} 💥 " + t("cancels {card}", card=card_label(move.card.opposite, t))
    return line
