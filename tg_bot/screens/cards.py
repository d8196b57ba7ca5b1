"""Cards in words."""

from functools import cache

from core import Card
from core.stakes import Stake
from tg_bot.locales import Language

ITEM, ZOMBIE = "🎒", "🧟"
# On a key card in the picture, and on its button.
STAKE_SIGNS = {Stake.WINS: "🏁", Stake.STOPS: "🛑", Stake.TURNS: "☠️", Stake.SAVES: "🛡"}


def card_name(card: Card, t: Language) -> str:
    return _names(t)[card][0]


def card_as_object(card: Card, t: Language) -> str:
    """For a sentence: in the accusative, with its article."""
    return _names(t)[card][1]


@cache
def card_label(card: Card, t: Language) -> str:
    """`🎒🦴 Bone`: the kind, the symbol that shows what it cancels, and the name."""
    return f"{ZOMBIE if card.is_zombie else ITEM}{card.symbol} {card_name(card, t)}"


@cache
def _names(t: Language) -> dict[Card, tuple[str, str]]:
    return {
        Card.BONE: (t("Bone"), t("the Bone")),
        Card.UMBRELLA: (t("Umbrella"), t("the Umbrella")),
        Card.BAT: (t("Bat"), t("the Bat")),
        Card.FLASHLIGHT: (t("Flashlight"), t("the Flashlight")),
        Card.EXTINGUISHER: (t("Extinguisher"), t("the Extinguisher")),
        Card.TICKET: (t("Ticket"), t("the Ticket")),
        Card.CHEESE: (t("Cheese"), t("the Cheese")),
        Card.HEADPHONES: (t("Headphones"), t("the Headphones")),
        Card.APPLE: (t("Apple"), t("the Apple")),
        Card.BOUQUET: (t("Bouquet"), t("the Bouquet")),
        Card.DOG: (t("Dog"), t("the Dog")),
        Card.PIGEON: (t("Pigeon"), t("the Pigeon")),
        Card.NEIGHBOUR: (t("Neighbour"), t("the Neighbour")),
        Card.MINER: (t("Miner"), t("the Miner")),
        Card.CHEF: (t("Chef"), t("the Chef")),
        Card.CONDUCTOR: (t("Conductor"), t("the Conductor")),
        Card.RAT: (t("Rat"), t("the Rat")),
        Card.ROCKER: (t("Rocker"), t("the Rocker")),
        Card.DOCTOR: (t("Doctor"), t("the Doctor")),
        Card.BRIDE: (t("Bride"), t("the Bride")),
        Card.COCKROACHES: (t("Cockroaches"), t("the Cockroaches")),
    }
