"""A game's events in words: present tense, so that no language has to guess a gender."""

from collections.abc import Iterable, Sequence
from functools import cache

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
    card = card_label(move.card, t)
    if move.target != move.seat:
        sender = t("You") if move.seat == me else names[move.seat]
        target = t("you") if move.target == me else names[move.target]
        line = f"{sender} → {target}: {card}"
    elif move.seat == me:
        line = t("You play {card}", card=card)
    else:
        line = t("{name} plays {card}", name=names[move.seat], card=card)
    if move.cancelled and move.card.opposite:
        return f"{line} 💥 " + _cancellings(t)[move.card.opposite]
    return line


@cache
def _cancellings(t: Language) -> dict[Card, str]:
    """By the card that goes. Each is a message of its own, so that a language can decline it."""
    return {
        Card.BONE: t("cancels 🎒🦴 Bone"),
        Card.UMBRELLA: t("cancels 🎒🌂 Umbrella"),
        Card.BAT: t("cancels 🎒🏏 Bat"),
        Card.FLASHLIGHT: t("cancels 🎒🔦 Flashlight"),
        Card.EXTINGUISHER: t("cancels 🎒🧯 Extinguisher"),
        Card.TICKET: t("cancels 🎒🎫 Ticket"),
        Card.CHEESE: t("cancels 🎒🧀 Cheese"),
        Card.HEADPHONES: t("cancels 🎒🎧 Headphones"),
        Card.APPLE: t("cancels 🎒🍏 Apple"),
        Card.BOUQUET: t("cancels 🎒💐 Bouquet"),
        Card.DOG: t("cancels 🧟🦴 Dog"),
        Card.PIGEON: t("cancels 🧟🌂 Pigeon"),
        Card.NEIGHBOUR: t("cancels 🧟🏏 Neighbour"),
        Card.MINER: t("cancels 🧟🔦 Miner"),
        Card.CHEF: t("cancels 🧟🧯 Chef"),
        Card.CONDUCTOR: t("cancels 🧟🎫 Conductor"),
        Card.RAT: t("cancels 🧟🧀 Rat"),
        Card.ROCKER: t("cancels 🧟🎧 Rocker"),
        Card.DOCTOR: t("cancels 🧟🍏 Doctor"),
        Card.BRIDE: t("cancels 🧟💐 Bride"),
    }
