"""Cards in words."""

from functools import cache

from core import Card
from core.stakes import Stake
from tg_bot.locales import Language

ITEM, ZOMBIE = "🎒", "🧟"
# On a key card in the picture, and on its button.
STAKE_SIGNS = {Stake.WINS: "🏁", Stake.STOPS: "🛑", Stake.TURNS: "☠️", Stake.SAVES: "🛡"}


def card_name(card: Card, t: Language) -> str:
    return _names(t)[card]


@cache
def card_label(card: Card, t: Language) -> str:
    """`🎒🦴 Bone`: the kind, the symbol that shows what it cancels, and the name."""
    return f"{ZOMBIE if card.is_zombie else ITEM}{card.symbol} {card_name(card, t)}"


@cache
def _names(t: Language) -> dict[Card, str]:
    return {
        Card.BONE: t("Bone"),
        Card.UMBRELLA: t("Umbrella"),
        Card.BAT: t("Bat"),
        Card.FLASHLIGHT: t("Flashlight"),
        Card.EXTINGUISHER: t("Extinguisher"),
        Card.TICKET: t("Ticket"),
        Card.CHEESE: t("Cheese"),
        Card.HEADPHONES: t("Headphones"),
        Card.APPLE: t("Apple"),
        Card.BOUQUET: t("Bouquet"),
        Card.DOG: t("Dog"),
        Card.PIGEON: t("Pigeon"),
        Card.NEIGHBOUR: t("Neighbour"),
        Card.MINER: t("Miner"),
        Card.CHEF: t("Chef"),
        Card.CONDUCTOR: t("Conductor"),
        Card.RAT: t("Rat"),
        Card.ROCKER: t("Rocker"),
        Card.DOCTOR: t("Doctor"),
        Card.BRIDE: t("Bride"),
        Card.COCKROACHES: t("Cockroaches"),
    }
