"""A line of teaching in someone's first three turns. Each is true of the cards before them."""

from core import Card, Move, View
from core.lobby import MatchView
from core.moves import Effect
from tg_bot.locales import Language

HINTED_ROUNDS = 3


def hint(match: MatchView, aimed: Card | None, t: Language) -> str | None:
    game = match.game
    if not match.seats[game.turn].player.novice or game.round > HINTED_ROUNDS:
        return None
    return "💡 " + (_for_aiming(game, aimed, t) if aimed else _for_choosing(game, t))


def _for_choosing(game: View, t: Language) -> str:
    goal = game.rules.goal
    return (
        t("Tap a card to play it. A 🎒 item goes on your table: collect {n} and you win.", n=goal),
        t("A 🧟 zombie goes to another player. Anyone with {n} turns into a zombie.", n=goal),
        t("An item and a zombie with the same symbol cancel each other."),
    )[game.round - 1]


def _for_aiming(game: View, card: Card, t: Language) -> str:
    if not card.is_zombie:
        return t("An item helps whoever gets it, so choose with care.")
    if not card.opposite:
        return t("Nothing drives off the 🪳 Cockroaches.")
    if any(game.effect(Move(card, target)) is Effect.CANCELS for target in game.targets(card)):
        return t("Send it to whoever has {symbol}, and they lose that item.", symbol=card.symbol)
    return t("Only {symbol} can drive this zombie off.", symbol=card.symbol)
