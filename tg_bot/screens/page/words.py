"""The words that a page needs of its own. All others come in its frames."""

from typing import TypedDict

from core import Card
from tg_bot.locales import Language
from tg_bot.screens.cards import card_name
from tg_bot.screens.greetings import why_write


class CardFacts(TypedDict):
    name: str
    is_zombie: bool
    opposite: Card | None


class Phrasebook(TypedDict):
    language: str
    words: dict[str, str]
    cards: dict[Card, CardFacts]


def phrasebook(t: Language) -> Phrasebook:
    cards = {
        card: CardFacts(name=card_name(card, t), is_zombie=card.is_zombie, opposite=card.opposite)
        for card in Card
    }
    return Phrasebook(language=t.code, words=_words(t), cards=cards)


def notices(t: Language) -> dict[str, str]:
    """For a page that cannot run, or has yet to load. They come inside it, in every language."""
    return {
        "connecting": t("Connecting…"),
        "cannotShow": t("The game cannot be shown here. You can play it in the chat."),
        "backToChat": t("Back to the chat"),
    }


def _words(t: Language) -> dict[str, str]:
    """The page fills in what stands in braces."""
    return {
        "title": t("Zombie!"),
        "motto": t("Run for your lives!"),
        "connecting": t("Connecting…"),
        "signInAgain": t("Please open the game from Telegram again."),
        "orInChat": t("If that does not help, play in the chat: your turns come there."),
        "backToChat": t("Back to the chat"),
        "openElsewhere": t("The game is open in too many windows."),
        "playHere": t("Play here"),
        "round": t("Round {number}", number="{number}"),
        "deck": t("Deck: {cards}", cards="{cards}"),
        "circling": t("The helicopter is circling!"),
        "paused": t("Paused"),
        "timeLeft": t("Time left"),
        "startsIn": t(
            "Starts by itself {when}, if there are enough players",
            when=t("in {time}", time="{time}"),
        ),
        "hours": t("{n} h", n="{n}"),
        "minutes": t("{n} min", n="{n}"),
        "board": t("Board"),
        "you": t("You"),
        "theirTurn": t("Their turn"),
        "yourTurn": t("Your turn"),
        "winner": t("Winner!"),
        "almostSafe": t("Almost safe!"),
        "inDanger": t("In danger!"),
        "givesCards": t("Gives cards to the survivors"),
        "host": t("Host: {name}", name="{name}"),
        "inApp": t("In the app"),
        "autopilot": t("On autopilot"),
        "items": t("Items"),
        "zombies": t("Zombies"),
        "hand": t("Your hand"),
        "new": t("New"),
        "whoGets": t("Who gets {card}?", card="{card}"),
        "watching": t("Watching: {names}", names="{names}"),
        "menu": t("Menu"),
        "react": t("Send a reaction"),
        "back": t("Back"),
        "no": t("No"),
        "rules": t("How to play"),
        "pairsCancel": t("The same symbols cancel out"),
        "houseRules": t("House rules here"),
        "home": t("Home"),
        "close": t("Close"),
        "discards": t("Discard pile"),
        "noDiscards": t("The discard pile is empty."),
        "soundOn": t("Sound: on"),
        "soundOff": t("Sound: off"),
        "whyWrite": why_write(t),
        "allow": t("Allow"),
        "letWrite": t("Let the bot write to me"),
        "notNow": t("Not now"),
        "copyInvitation": t("Copy the invitation"),
        "games": t("Your games"),
        "lobbies": t("Between games"),
        "news": t("So far"),
        "copyLink": t("Copy the link for watching"),
        "copied": t("The link is copied."),
        "score": t("Score"),
        "replay": t("Watch the replay"),
        "turningPoint": t("Turning point"),
        "noReplay": t("That game's log is no longer kept."),
        "begins": t("The game begins"),
        "step": t("Move {number} of {total}", number="{number}", total="{total}"),
        "previous": t("Previous move"),
        "next": t("Next move"),
        "play": t("Play the moves"),
        "pause": t("Pause"),
    }
