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


def card_as_object(card: Card, t: Language) -> str:
    """For a sentence: in the accusative, with its article."""
    return _objects(t)[card]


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


@cache
def _objects(t: Language) -> dict[Card, str]:
    return {
        Card.BONE: t("the Bone"),
        Card.UMBRELLA: t("the Umbrella"),
        Card.BAT: t("the Bat"),
        Card.FLASHLIGHT: t("the Flashlight"),
        Card.EXTINGUISHER: t("the Extinguisher"),
        Card.TICKET: t("the Ticket"),
        Card.CHEESE: t("the Cheese"),
        Card.HEADPHONES: t("the Headphones"),
        Card.APPLE: t("the Apple"),
        Card.BOUQUET: t("the Bouquet"),
        Card.DOG: t("the Dog"),
        Card.PIGEON: t("the Pigeon"),
        Card.NEIGHBOUR: t("the Neighbour"),
        Card.MINER: t("the Miner"),
        Card.CHEF: t("the Chef"),
        Card.CONDUCTOR: t("the Conductor"),
        Card.RAT: t("the Rat"),
        Card.ROCKER: t("the Rocker"),
        Card.DOCTOR: t("the Doctor"),
        Card.BRIDE: t("the Bride"),
        Card.COCKROACHES: t("the Cockroaches"),
    }
