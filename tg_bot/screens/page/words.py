"""The words that a page needs of its own. All others come in its frames."""

import re

from core import Card
from tg_bot.locales import Language
from tg_bot.screens.cards import card_name

_MESSAGE = re.compile(r'\bt\("([^"]+)"')


def phrasebook(scripts: str, t: Language) -> dict[str, object]:
    """The cards, and the messages that those scripts say. The page fills in their braces."""
    cards = {
        card: {"name": card_name(card, t), "is_zombie": card.is_zombie, "opposite": card.opposite}
        for card in Card
    }
    words = {message: t.catalogue.gettext(message) for message in _MESSAGE.findall(scripts)}
    return {"language": t.code, "words": words, "cards": cards}


def notices(t: Language) -> dict[str, str]:
    """For a page that cannot run, or has yet to load. They come inside it, in every language."""
    return {
        "connecting": t("Connecting…"),
        "cannotShow": t("The game cannot be shown here. You can play it in the chat."),
        "backToChat": t("Back to the chat"),
    }
